"""What the site, the book and the cards say about balance."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from builder.model.edition import Rating, Ratings
from builder.model.game import Game
from builder.simulation.job import SimulationJob
from builder.simulation.tactics import Gm, Tactics
from builder.systems.combat.balance.bestiary.ranking import rank
from builder.systems.combat.balance.bestiary.weights import COUNTED_RATINGS, Ranking
from builder.systems.combat.balance.lineups import SIZES, Lineup, lineup_of
from builder.systems.combat.balance.results import Result
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.load.fighters import CannotFight, bestiary_of
from builder.systems.combat.model.game import all_encounters, rules_of
from builder.systems.combat.sim.limits import CannotPlay

_MANNERS: tuple[tuple[Tactics, Gm], ...] = (("plain", "typical"), ("practised", "typical"), ("practised", "ruthless"))


class Rated(NamedTuple):
    """An encounter's `result`, with those for other `sizes` of party and for other `manners` of play."""

    result: Result
    sizes: Mapping[int, Result] = {}
    manners: tuple[Result, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Survey:
    """The figures behind a game's ratings."""

    encounters: Mapping[str, Rated] = field(default_factory=dict)  # by address
    bestiary: Ranking = field(default_factory=Ranking)


def survey_of(ratings: Ratings) -> Survey:
    return ratings.figures if isinstance(ratings.figures, Survey) else Survey()


def rate_game(job: SimulationJob, game: Game, in_detail: bool) -> Ratings:
    """Rate each encounter of `game`. `in_detail` adds all that the balance page shows."""
    simulator = Simulator.for_job(replace(job, game=game))
    encounters = dict(_survey_encounters(simulator, in_detail))
    is_weighed = in_detail or rules_of(game).print_counts
    bestiary = rank(simulator, bestiary_of(game)) if is_weighed else Ranking()
    ratings = {address: Rating(rated.result.rating, rated.result.ratings) for address, rated in encounters.items()}
    return Ratings(ratings, Survey(encounters=encounters, bestiary=bestiary), _printed_counts(game, bestiary))


def survey_for(figures: object, shown: Game, in_detail: bool) -> Survey:
    """Keep the figures of the entries that an edition shows. Unless it is `in_detail`, it shows none."""
    if not (in_detail and isinstance(figures, Survey)):
        return Survey()
    bestiary = replace(
        figures.bestiary,
        foes=tuple(foe for foe in figures.bestiary.foes if foe.address in shown.entries),
        unweighed=tuple(foe for foe in figures.bestiary.unweighed if foe.address in shown.entries),
    )
    encounters = {address: rated for address, rated in figures.encounters.items() if address in shown.entries}
    return Survey(encounters=encounters, bestiary=bestiary)


def _survey_encounters(simulator: Simulator, in_detail: bool) -> Iterator[tuple[str, Rated]]:
    encounters = all_encounters(simulator.game)
    for done, encounter in enumerate(encounters):
        simulator.progress("Rating", done, len(encounters))
        lineup = lineup_of(simulator.game, encounter)
        result = _result(simulator, lineup)
        if result:
            yield encounter.address, _in_detail(simulator, lineup, result) if in_detail else Rated(result)


def _in_detail(simulator: Simulator, lineup: Lineup, result: Result) -> Rated:
    by_size = {size: _result(simulator, lineup.for_size(size)) for size in sorted({*SIZES, result.party})}
    by_manner = [_result(simulator, lineup, tactics, gm) for tactics, gm in _MANNERS]
    sizes = {size: one for size, one in by_size.items() if one}
    return Rated(result, sizes, manners=tuple(filter(None, by_manner)))


def _result(simulator: Simulator, lineup: Lineup, tactics: Tactics | None = None, gm: Gm = "typical") -> Result | None:
    """Rate a fight, if it can be played. `check` reports an encounter that cannot."""
    with suppress(CannotFight, CannotPlay):
        return simulator.result(lineup, tactics, gm)
    return None


def _printed_counts(game: Game, bestiary: Ranking) -> dict[str, dict[str, object]]:
    """Give each foe the value of the field that prints its counts, if its kind has that field."""
    values: dict[str, dict[str, object]] = {}
    for foe in bestiary.foes:
        counts = {word: foe.weight.count(word) for word in COUNTED_RATINGS if foe.weight.band(word)}
        for printed in game.kinds[game.entries[foe.address].kind].simulated if counts else ():
            values[foe.address] = {printed.key: counts}
    return values
