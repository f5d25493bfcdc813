"""The work of `odds` and `roll`: which roll is named, what the flags bring to it, and what is shown."""

import re
import sys
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

from builder.cli.options import game_for_dice, valid_game
from builder.diagnostics import Report, WrongCall, suggest
from builder.dice.mechanic import Inputs, Mechanic
from builder.dice.notation.reader import MAX_LENGTH
from builder.dice.notation.tree import Mistake
from builder.dice.own.definition import UnknownName
from builder.dice.own.mechanic import TableRoll
from builder.dice.own.odds import can_be_rolled, odds_of
from builder.load.folder import settings_files
from builder.load.game import default_game
from builder.lookup.rolls import is_ours, looks_like_a_name, our_roll_names, own_roll
from builder.lookup.terms import Terms
from builder.model.answers import Csv, Form, Json, Part
from builder.model.entries import Roll, Table
from builder.model.game import Game
from builder.model.names import fold
from builder.model.rolls import RollInput, RollRules, bare_roll
from builder.pipeline.rating import simulation_job
from builder.systems.listed import mechanic_for, mechanic_named, readers, systems_of

Brought = tuple[tuple[str, int], ...]


def odds_answer(mechanic: Mechanic, inputs: Inputs, game: Game, seed: int, form: Form) -> list[Part]:
    inputs = _as_read_by_systems(mechanic, inputs, game, is_thrown=False)
    odds = mechanic.odds(inputs, Terms(game))
    data, parts = _about_inputs(inputs, game)
    if form == "csv":
        for part in parts:
            print(part, file=sys.stderr)
        rows = odds.lines or odds.rows
        return [Csv([{key: cell for key, cell in row.items() if not isinstance(cell, dict)} for row in rows])]
    data = {**odds.summary, "rows": odds.rows, **data}
    parts += odds.tables
    job = partial(simulation_job, game, seed=seed)
    for system in systems_of(game):
        more_data, more_parts = system.roller.beside_odds(game, mechanic, inputs, job)
        data |= more_data
        parts += more_parts
    return [Json(data)] if form == "json" else parts


def roll_answer(mechanic: Mechanic, inputs: Inputs, game: Game, seed: int | None, form: Form) -> list[Part]:
    inputs = _as_read_by_systems(mechanic, inputs, game, is_thrown=True)
    found = mechanic.roll(inputs, Random(seed), Terms(game))
    data, parts = _about_inputs(inputs, game)
    return [Json(found | data)] if form == "json" else [*parts, *found["steps"]]


def _about_inputs(inputs: Inputs, game: Game) -> tuple[dict[str, Any], list[Part]]:
    data: dict[str, Any] = {}
    parts: list[Part] = []
    for system in systems_of(game):
        more_data, more_parts = system.roller.about_inputs(inputs)
        data |= more_data
        parts += more_parts
    return data, parts


def _as_read_by_systems(mechanic: Mechanic, inputs: Inputs, game: Game, is_thrown: bool) -> Inputs:
    for system in systems_of(game):
        inputs, remarks = system.roller.read_flags(game, mechanic, inputs, is_thrown)
        for remark in remarks:
            print(remark, file=sys.stderr)
    return inputs


def brought_by(flags: list[str] | None) -> Brought:
    pairs = []
    parts = [part for flag in flags or () for part in flag.split(",")]
    for typed in parts:
        found = re.fullmatch(r"\s*([^=:]+?)\s*[=:]\s*([+-]?[0-9]{1,9})\s*", typed.replace("−", "-"))
        if found is None:
            raise WrongCall(f'--with takes a name and a whole number, like stat=1, and not "{typed}"')
        pairs.append((found[1], int(found[2])))
    return tuple(pairs)


def named_roll(
    typed: str, folder: Path | None, brought: Brought, overrides: list[str] | None, as_json: bool, names_entries: bool
) -> tuple[Mechanic, Game]:
    """Find a roll and its game. Where flags name entries, any mistake in the game could change the answer."""
    may_be_dice = not looks_like_a_name(typed)
    if names_entries:
        game = valid_game(folder, overrides, as_json)
    elif may_be_dice and not (folder or overrides or settings_files(Path())) and _mistake(typed, brought) is None:
        game = default_game(readers(), (), Report())  # bare dice need no game, and so need not wait for one to be read
    else:
        game = game_for_dice(folder, overrides, as_json, typed)
    if is_ours(game, typed) and (ours := mechanic_named(game, fold(typed))):
        if brought:
            raise WrongCall(f"--with is for rolls of your own; {fold(typed)} has flags, which --help lists")
        return ours, game
    entry = own_roll(game, typed) or next(iter(game.names.find(typed, ["tables"])), None)
    if isinstance(entry, Roll):
        return mechanic_for(game, entry.rules), game
    if isinstance(entry, Table) and can_be_rolled(entry.dice):
        return TableRoll(entry), game
    if entry:  # its warning has been silenced
        raise WrongCall(f"the dice of {entry.name} can be read in two ways; type count(…) or sum(…) around them")
    mistake = _mistake(typed, brought)
    if mistake is None:
        return mechanic_for(game, _bare(typed, brought)), game
    if not may_be_dice:
        known = [*our_roll_names(game), *game.names.known(["rolls", "tables"])]
        raise WrongCall(f'no roll is called "{typed}"; {suggest(typed, known)}')
    raise WrongCall(_pointed_out(typed, mistake))


def _bare(typed: str, brought: Brought) -> RollRules:
    return bare_roll(typed, tuple(RollInput(name, (value,)) for name, value in brought))


@cache
def _mistake(typed: str, brought: Brought) -> Mistake | None:
    try:
        odds_of(_bare(typed, brought))
    except Mistake as mistake:
        return mistake
    return None


def _pointed_out(typed: str, mistake: Mistake) -> str:
    start, end, path = mistake.place
    if path != ("dice",) or not end or len(typed) > MAX_LENGTH // 2:
        return f"{mistake.message}\n  hint: {mistake.hint}"
    hint = mistake.hint
    if isinstance(mistake, UnknownName):
        hint += "; give a name its value like --with stat=1"
    return f"column {start + 1}: {mistake.message}\n  {typed}\n  {' ' * start}{'^' * (end - start)}\n  hint: {hint}"
