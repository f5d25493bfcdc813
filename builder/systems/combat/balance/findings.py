"""What `check` finds by simulating: a wrong rating, a fight that nobody can end, and an action that is never taken."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from builder.diagnostics import Diagnostic, Report, counted, listing
from builder.dice.chances import percent
from builder.model.game import Game
from builder.systems.combat.balance.lineups import Lineup, foes_in_words, lineup_of
from builder.systems.combat.balance.refusals import Refused, refusals_explained
from builder.systems.combat.balance.results import Result
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.balance.stalemates import why_endless
from builder.systems.combat.balance.tuning import search_for
from builder.systems.combat.balance.wording import change_in_words, players_in_words, with_rounds
from builder.systems.combat.lint.actions import never_taken
from builder.systems.combat.load.profiles import ProfileReader
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.fighters import Fighter
from builder.systems.combat.model.game import COMBAT, all_encounters, rules_of


def find_imbalance(simulator: Simulator, report: Report) -> None:
    game = simulator.game
    encounters = [one for one in all_encounters(game) if lineup_of(game, one).is_finished_in(game)]
    found = simulator.each("Simulating", partial(_result_or_refusal, simulator), encounters)
    # A broken rule is one mistake, however many fights meet it.
    refusals = {one.span: one for one in reversed(found) if isinstance(one, Diagnostic)}
    report.add(*refusals.values())
    results = [one for one in found if isinstance(one, Result)]
    # Reading the rules may have shown already that no fight can end, or that this one cannot.
    told = [one.span for one in report.diagnostics if one.code == "endless-fight"]
    if all(span.file != game.origin().span().file for span in told):
        untold = [one for one in results if game.origin(_encounter_of(game, one)).span("foes") not in told]
        report.add(*_endless_fights(simulator, untold))
    misrated = [one for one in results if _is_misrated(game, one)]
    report.add(*simulator.each("Tuning", partial(_wrong_rating, simulator), misrated))
    if not refusals:
        report.add(*_unused_actions(game, results))


def _result_or_refusal(simulator: Simulator, encounter: Encounter) -> Result | Diagnostic:
    lineup = lineup_of(simulator.game, encounter)
    try:
        with refusals_explained(simulator.game, lineup):
            return simulator.result(lineup)
    except Refused as refusal:
        return refusal.diagnostic


def _encounter_of(game: Game, result: Result) -> Encounter:
    encounter = game.get("encounters", result.encounter, Encounter)
    assert encounter
    return encounter


def _is_misrated(game: Game, result: Result) -> bool:
    """Tell whether the intervals rule out a stated rating. That of an endless fight follows from another mistake."""
    return _encounter_of(game, result).rating not in (None, *result.ratings) and not result.is_endless


def _wrong_rating(simulator: Simulator, result: Result) -> Diagnostic:
    game = simulator.game
    encounter = _encounter_of(game, result)
    meant = encounter.rating
    assert meant
    lineup = lineup_of(game, encounter)
    try:
        with refusals_explained(game, lineup):
            remedy = _remedy(simulator, lineup, meant)
    except Refused as refusal:
        return refusal.diagnostic
    message = f"{encounter.name} is meant to be {meant}, but is {result.rating} for {players_in_words(result)}"
    hints = (with_rounds(result), remedy, f'or else state "rating: {result.rating}"')
    return Diagnostic("warning", "wrong-rating", game.origin(encounter).span("rating"), message, hints)


def _remedy(simulator: Simulator, lineup: Lineup, meant: str) -> str:
    game = simulator.game
    proposals, nearest = search_for(simulator, lineup, meant)
    if not proposals:
        sides = listing(f'"{foes_in_words(game, one.foes)}" is {one.rating}' for one in nearest)
        reason = f" ({sides})" if sides else ""
        return f"no number of these foes was found to be {meant}{reason}, so try other foes, or change one"
    remedy = f"to make it {meant}, change {change_in_words(game, lineup.foes, proposals[0].foes)}"
    if len(proposals) > 1:
        return f"{remedy}\nfor other ways, run: hexwright tune {lineup.encounter}"
    return remedy


def _endless_fights(simulator: Simulator, results: list[Result]) -> Iterator[Diagnostic]:
    game = simulator.game
    endless = [one for one in results if one.is_endless]
    limit = counted(rules_of(game).balance.rounds, "round")
    if len(results) > 1 and all(one.figures.stalemate.value == 1 for one in results):
        span = game.origin().span(COMBAT, "out")
        message = f"no fight ever ends: in {len(results)} encounters, both sides still stand after {limit}"
        hints = why_endless(simulator, lineup_of(game, _encounter_of(game, results[0])))
        yield Diagnostic("warning", "endless-fight", span, message, hints)
        return
    for result in endless:
        encounter = _encounter_of(game, result)
        share = percent(result.figures.stalemate.value)
        message = f"nobody can end {encounter.name} in {share} of fights: both sides still stand after {limit}"
        hints = why_endless(simulator, lineup_of(game, encounter))
        yield Diagnostic("warning", "endless-fight", game.origin(encounter).span("foes"), message, hints)


def _unused_actions(game: Game, results: list[Result]) -> Iterator[Diagnostic]:
    """Find the actions that are not taken in one fight of any encounter."""
    taken = defaultdict[str, Counter[int]](Counter)
    fights = Counter[str]()
    for result in results:
        foes = [address for address, count in result.foes.items() for _ in range(count)]
        fighters = [*result.members, *foes]
        fights.update(dict.fromkeys(fighters, result.figures.fights))
        for address, counts in zip(fighters, result.figures.actions_taken, strict=True):
            taken[address].update(dict(enumerate(counts)))
    for address, by_place in taken.items():
        entry = game.entries[address]
        fighter = ProfileReader(game).profile(entry).fighter
        told = never_taken(game, entry)  # which the rules show without any simulating
        for place, action in enumerate(fighter.actions):
            if not by_place[place] and place not in told:
                span = game.origin(entry).span(rules_of(game).actions, place, "name")
                message = f"{fighter.name} never uses {action.name}, in {fights[address]:,} simulated fights"
                hints = _why_unused(game, fighter, place, by_place)
                yield Diagnostic("warning", "unused-action", span, message, hints)


def _why_unused(game: Game, fighter: Fighter, place: int, taken: Counter[int]) -> tuple[str, ...]:
    moves = rules_of(game).fighting.moves
    move = moves[fighter.actions[place].move]
    rivals = [action for at, action in enumerate(fighter.actions[:place]) if taken[at]]
    has_chances = any(count for at, count in taken.items() if at > place)
    silence = f'if that is as it should be, give {fighter.name} "silence: unused-action"'
    if rivals and not has_chances:
        names = listing(action.name for action in rivals)
        reason = f'either {names} could be taken first, or no target passed the "when" of {move.name}'
        if move.when is None:
            reason = f"a fighter takes the first action that they can, and {names} never ran out"
        return (reason, "list it earlier, or give the actions before it fewer uses", silence)
    if has_chances:
        return (f'no target ever passes the "when" of the move {move.name}', silence)
    no_turn = f"{fighter.name} is always out, or loses the turn, before acting"
    if move.when is None:
        return (f"the fight always ends first, or else {no_turn}", silence)
    return (f'either no target ever passes the "when" of the move {move.name}, or {no_turn}', silence)
