"""Explains a fight that does not end, from one that did not."""

from collections import Counter

from builder.diagnostics import listing
from builder.systems.combat.balance.lineups import Lineup
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.balance.wording import fighter_names
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.results import Story

_FIGHTS_TO_SEARCH = 200  # of which at least a tenth are expected to be stalemates


def why_endless(simulator: Simulator, lineup: Lineup) -> tuple[str, ...]:
    """Give hints: who is left standing, what keeps them so, and a way to read a fight."""
    from builder.systems.combat.sim.fights import outcomes  # NumPy is slow to import

    matchup = simulator.matchup(lineup)
    tactics = simulator.table
    slips = simulator.slips(tactics)
    ended = outcomes(matchup, tactics=tactics, gm="typical", fights=_FIGHTS_TO_SEARCH, seed=simulator.seed, slips=slips)
    story = simulator.story(matchup, tactics, "typical", simulator.seed, number=int(ended.stalemate.argmax()))
    names = fighter_names(matchup)
    out = {event.fighter for event in story.events if event.what == "out" and event.holds}
    standing = [number for number in range(len(names)) if number not in out]
    ours = listing((names[number] for number in standing if number < len(matchup.party)), most=4)
    theirs = listing((names[number] for number in standing if number >= len(matchup.party)), most=4)
    return (
        f"one such fight ends with {ours} against {theirs}",
        _cause(matchup, story, standing, names),
        f"to read a fight, run: hexwright playtest {lineup.encounter}",
    )


def _cause(matchup: Matchup, story: Story, standing: list[int], names: list[str]) -> str:
    rules = matchup.rules
    changes = [
        (event.round, change)
        for event in story.events
        for change in event.changes
        if change.fighter in standing and change.track in rules.toll
    ]
    values = {(change.fighter, change.track): change.after for _, change in changes}
    harm = listing((rules.tracks[track].name for track in rules.toll), "or")
    for number in standing:
        if not any(values.get((number, track)) for track in rules.toll):
            return f'{names[number]} has no {harm} left and is not out, so look at "out" in game.yaml'
    late = Counter[str]()
    for round_, change in changes:
        if round_ > story.rounds // 2:
            late["lost"] += max(0, change.before - change.after)
            late["regained"] += max(0, change.after - change.before)
    if not late["lost"]:
        return f"none of them loses any {harm} in its second half, so give one side a way to harm the other"
    if late["regained"]:
        return f"in its second half they lose {late['lost']} {harm} and regain {late['regained']}, so limit the healing"
    return f'they lose {harm} too slowly: raise the harm, or allow more "rounds" under "balance" in game.yaml'
