"""What the site, the book and the cards say about balance."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from builder.model.edition import Rating, Ratings
from builder.model.game import Game
from builder.systems.harmony.balance.adventures.rating import rate_adventure
from builder.systems.harmony.balance.levers import round_budget
from builder.systems.harmony.balance.results import AdventureResult, Rated, Result, Weight, rated_as
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.worth.weigher import Weigher
from builder.systems.harmony.balance.worth.weights import weigh, weighables_in, with_costs_explained
from builder.systems.harmony.model.entries import Adventure, Affliction, Emotion, Encounter
from builder.systems.harmony.model.game import all_adventures, all_encounters, all_powers
from builder.systems.harmony.rules.sizes import for_party
from builder.systems.harmony.sim.scenario import is_counted

SIZES = range(2, 7)


@dataclass(frozen=True, kw_only=True)
class Survey:
    """The figures behind a game's ratings."""

    encounters: Mapping[str, Rated] = field(default_factory=dict)  # by id
    adventures: Mapping[str, AdventureResult] = field(default_factory=dict)
    weights: tuple[Weight, ...] = ()  # of the abilities, for the balance page
    classes: tuple[Weight, ...] = ()  # likewise, with those that cannot be counted


def survey_of(ratings: Ratings) -> Survey:
    return ratings.figures if isinstance(ratings.figures, Survey) else Survey()


def rate_game(simulator: Simulator, game: Game, in_detail: bool) -> Ratings:
    """Rate each encounter and adventure of `game`. `in_detail` adds all that the balance page shows."""
    found = Survey(
        encounters=_survey_encounters(simulator, all_encounters(game), by_size=in_detail),
        adventures=_survey_adventures(simulator, all_adventures(game)),
        weights=_ability_weights(simulator) if in_detail else (),
        classes=_class_weights(simulator) if in_detail else (),
    )
    ratings = {}
    for id_, rated in found.encounters.items():
        ratings[f"encounters/{id_}"] = Rating(rated.goals[0].rating, rated_as(rated.goals))
    for id_, result in found.adventures.items():
        ratings[f"adventures/{id_}"] = Rating(result.rating, result.ratings)
    return Ratings(ratings, found)


def survey_for(found: Survey, shown: Game, in_detail: bool) -> Survey:
    """Keep the figures of the entries that an edition shows. Unless it is `in_detail`, it shows none."""
    if not in_detail:
        return Survey()
    return Survey(
        encounters={id_: one for id_, one in found.encounters.items() if f"encounters/{id_}" in shown.entries},
        adventures={id_: one for id_, one in found.adventures.items() if f"adventures/{id_}" in shown.entries},
        weights=tuple(weight for weight in found.weights if weight.entry in shown.entries),
        classes=tuple(weight for weight in found.classes if weight.entry in shown.entries),
    )


def _survey_encounters(simulator: Simulator, encounters: list[Encounter], by_size: bool) -> dict[str, Rated]:
    sizes = set(SIZES)
    for encounter in encounters:
        sizes |= {encounter.party, *encounter.sizes}

    def rated(encounter: Encounter) -> Rated:
        goals = simulator.goals(encounter)
        if not by_size:
            return Rated(tuple(goals))

        def easiest_for(size: int) -> Result:
            return goals[0] if size == encounter.party else _easiest_goal(simulator, for_party(encounter, size))

        return Rated(
            goals=tuple(goals),
            plain=tuple(simulator.result(encounter, result.goal, tactics="plain") for result in goals),
            sizes=tuple(easiest_for(size) for size in sorted(sizes)),
            spread=tuple(simulator.spread(encounter, goals[0])),
            purse=round_budget(simulator, encounter),
        )

    return {found.goals[0].encounter: found for found in simulator.each("Rating", rated, encounters)}


def _easiest_goal(simulator: Simulator, encounter: Encounter) -> Result:
    """Find the easiest Goal, with only as many fights as settle its rating."""
    return simulator.roughly(encounter, is_enough=lambda goals: len(rated_as(goals)) == 1)[0]


def _survey_adventures(simulator: Simulator, adventures: list[Adventure]) -> dict[str, AdventureResult]:
    playable = [one for one in adventures if one.encounters]
    results = simulator.each("Rating adventures", lambda one: rate_adventure(simulator, one), playable)
    return {result.adventure: result for result in results}


def _ability_weights(simulator: Simulator) -> tuple[Weight, ...]:
    """Weigh the abilities for the balance page, as `weigh` does."""
    things = weighables_in(simulator.game, ("abilities", "assists")) if all_encounters(simulator.game) else []
    weigher = Weigher(simulator)
    weights = with_costs_explained(weigher, things, weigh(weigher, things, simulator.fights))
    return tuple(weight for weight in weights if weight.worth)


def _class_weights(simulator: Simulator) -> tuple[Weight, ...]:
    things = weighables_in(simulator.game, ("classes",)) if all_encounters(simulator.game) else []
    has_rivals = len(things) > 1
    return tuple(weigh(Weigher(simulator), things, simulator.fights)) if has_rivals else ()


def uncounted(game: Game) -> list[str]:
    """Name the powers that the simulator cannot count."""
    names = []
    for _, _, power in all_powers(game):
        is_meant_as_prose = isinstance(power, Emotion | Affliction) and not power.effects
        if not is_meant_as_prose and not is_counted(power):
            names.append(power.name)
    return names
