"""What the site, the book and the cards say about balance."""

from builder.balance.lab import Lab
from builder.balance.scenario import is_counted, standard_party
from builder.check.effects import powers_of
from builder.model.balance import Rated
from builder.model.entries import Encounter
from builder.model.game import Game

SIZES = range(2, 7)
_GLANCE = 2400  # fights for the other party sizes, of which only the rating is shown


def survey(lab: Lab, by_size: bool) -> dict[str, Rated]:
    def rated(encounter: Encounter) -> Rated:
        goals = lab.goals(encounter)
        parties = [standard_party(lab.game, size, encounter.season) for size in SIZES if by_size]
        sizes = [
            goals[0] if len(party) == encounter.party else lab.result(encounter, goals[0].goal, party, fights=_GLANCE)
            for party in parties
        ]
        plain = [lab.result(encounter, result.goal, tactics="plain") for result in goals if by_size]
        return Rated(tuple(goals), tuple(plain), tuple(sizes))

    encounters = lab.game.encounters if lab.game.rules.encounters else []
    return {found.goals[0].encounter: found for found in lab.each("Rating", rated, encounters)}


def uncounted(game: Game) -> list[str]:
    """The names of the abilities, Specialties and items that the model cannot count."""
    return [power.name for _, _, power in powers_of(game) if not is_counted(power)]
