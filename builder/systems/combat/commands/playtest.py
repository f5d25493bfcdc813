"""`playtest`: tells one fight, with its dice."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec

from builder.diagnostics import WrongCall, counted
from builder.dice.chances import percent
from builder.model.answers import Answer, Json
from builder.model.game import Game
from builder.simulation.tactics import each_gm
from builder.simulation.wording import in_figures
from builder.systems.combat.balance.lineups import Lineup, foes_in_words, party_in_words
from builder.systems.combat.balance.narration.narrator import Narration, narrate
from builder.systems.combat.balance.refusals import refusals_explained
from builder.systems.combat.balance.results import Result
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.balance.wording import fighter_names
from builder.systems.combat.commands.flags import PlayFlags, choose_lineup, with_parties
from builder.systems.combat.commands.result_forms import result_keys
from builder.systems.combat.commands.uncounted import uncounted, uncounted_in_words
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.results import Story
from builder.systems.interface import Question


def answer_playtest(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    game = simulator.game
    flags = PlayFlags.read(question.flags)
    lineup, *others = with_parties(game, choose_lineup(game, flags.encounter or ""), flags.party)
    if others:
        raise WrongCall(f"playtest tells of one party, so give --party one size, such as {len(lineup.party)}")
    (tactics,) = flags.each_tactics(simulator.table)
    (gm,) = each_gm(flags.gm)
    with refusals_explained(game, lineup):
        result = simulator.result(lineup, tactics, gm)
        matchup = simulator.matchup(lineup)
        story = simulator.story(matchup, tactics, gm, seed=question.flags["seed"])
    told = narrate(matchup, story)
    if question.form == "json":
        return Answer([Json(_as_data(result, matchup, story, told))])
    left_out = uncounted(game, [*lineup.party, *lineup.foes])
    return Answer([*_for_the_screen(game, lineup, result, story, told), *uncounted_in_words(left_out)])


def _as_data(result: Result, matchup: Matchup, story: Story, told: Narration) -> dict[str, Any]:
    return result_keys(result) | {
        "rounds": told.rounds,
        "ending": story.result,
        "toll": round(story.toll, 6),
        "fighters": fighter_names(matchup),
        "tracks": [track.name for track in matchup.rules.tracks],
        "events": msgspec.to_builtins(story.events),
    }


def _for_the_screen(game: Game, lineup: Lineup, result: Result, story: Story, told: Narration) -> Iterator[str]:
    foes = foes_in_words(game, lineup.foes)
    title = "" if lineup.name == foes else f"{lineup.name}: "
    yield f"{title}{party_in_words(game, lineup.party)} against {foes}."
    yield f"The players are {result.tactics}, and the GM is {result.gm}. Values and dice are shown in [brackets]."
    start, *rounds = told.rounds
    yield "\n  ".join(["\nAt the start", *start])
    for lines, alike in groupby(range(1, len(told.rounds)), key=lambda number: rounds[number - 1]):
        first, *later = alike
        heading = f"Each of rounds {first} to {later[-1]}" if later else f"Round {first}"
        yield "\n  ".join([f"\n{heading}", *lines])
    yield "\n  ".join(["\nAt the end", *told.standing])
    ending = "a stalemate" if story.result == "stalemate" else story.result
    yield f"\nThe fight is {ending} after {counted(story.rounds, 'round')}, at a toll of {percent(story.toll)}."
    yield f"Over {result.figures.fights:,} such fights: {in_figures(result.figures)}."
