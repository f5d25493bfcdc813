"""Combat's kinds of entry."""

from builder.model.kinds import Kind
from builder.systems.combat.model.entries import Encounter

KINDS = (
    Kind(
        id="encounters",
        one="encounter",
        model=Encounter,
        schema="combat-encounters",
        colour="#922d20",
        sign="M13.8 4.5l-7 8.6h4.2l-1 6.4 7.2-9h-4.4z",
        is_rated=True,
        cards=True,
    ),
)
