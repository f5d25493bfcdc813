"""The field in which a foe prints how many of it make a fight of each rating."""

import re
from dataclasses import replace

from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.model.kinds import RECORD, Field, Kind
from builder.simulation.bands import RATINGS
from builder.systems.combat.load.fighters import bestiary_of
from builder.systems.combat.model.game import rules_of

_KEY = "how_many"
_KEY_IF_TAKEN = "simulated_how_many"


def with_count_fields(game: Game) -> Game:
    """Give that field to each kind that has foes, if game.yaml asks for it."""
    if not rules_of(game).print_counts:
        return game
    t = Terms(game)
    kinds = dict(game.kinds)
    for id_ in {entry.kind for entry in bestiary_of(game)}:
        kinds[id_] = replace(kinds[id_], simulated=(_count_field(kinds[id_], t),))
    return replace(game, kinds=kinds)


def _count_field(kind: Kind, t: Terms) -> Field:
    words = RATINGS[1:]
    return Field(
        key=_KEY_IF_TAKEN if kind.declares(_KEY) else _KEY,
        label=t("how_many"),
        type=RECORD,
        fields=tuple(Field(key=word, label=t(word), type="whole number") for word in words),
        audience="all",
        is_simulated=True,
        line=", ".join(f"{_as_plain_words(t(word))}\xa0×{{{word}}}" for word in words),
    )


def _as_plain_words(label: str) -> str:
    """Escape the signs that would mean something in a `line` pattern."""
    return re.sub(r"[^\w\s]|_", r"\\\g<0>", label)
