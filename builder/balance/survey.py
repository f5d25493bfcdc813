"""What the site, the book and the cards say about balance."""

from builder.balance.simulator import Simulator
from builder.model.balance import Rated
from builder.model.entries import Encounter
from builder.model.game import Game
from builder.sim.scenario import is_counted, standard_party

SIZES = range(2, 7)
_GLANCE = 2400  # fights for the other party sizes, of which only the rating is shown


def survey(simulator: Simulator, encounters: list[Encounter], by_size: bool) -> dict[str, Rated]:
    def rated(encounter: Encounter) -> Rated:
        goals = simulator.goals(encounter)
        parties = [standard_party(simulator.game, size, encounter.season) for size in SIZES if by_size]
        sizes = [
            goals[0]
            if len(party) == encounter.party
            else simulator.result(encounter, goals[0].goal, party, fights=_GLANCE)
            for party in parties
        ]
        plain = [simulator.result(encounter, result.goal, tactics="plain") for result in goals if by_size]
        return Rated(tuple(goals), tuple(plain), tuple(sizes))

    if not simulator.game.rules.encounters:
        return {}
    return {found.goals[0].encounter: found for found in simulator.each("Rating", rated, encounters)}


def uncounted(game: Game) -> list[str]:
    """The names of the abilities, Specialties and items that the model cannot count."""
    return [power.name for _, _, power in game.powers() if not is_counted(power)]
