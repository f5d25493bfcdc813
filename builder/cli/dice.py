"""`odds` and `roll`."""

from enum import StrEnum
from random import Random
from typing import Annotated

import typer

from builder.cli.options import Csv, GameFolder, Json, Overrides, Seed, game_for_dice
from builder.diagnostics import WrongCall


class Roll(StrEnum):
    resonance = "resonance"
    pool = "pool"
    elemental = "elemental"


Which = Annotated[Roll, typer.Argument(help="Which roll.")]
Dice = Annotated[int | None, typer.Option(min=0, help="Pool: how many dice.")]
Needed = Annotated[int | None, typer.Option(min=1, max=30, help="Pool: successes needed.")]
Facet = Annotated[int | None, typer.Option(min=0, help="Count the dice from this Facet score.")]
Skill = Annotated[bool, typer.Option("--skill", help="With --facet: a fitting Skill.")]
Season = Annotated[int, typer.Option(min=1, max=20, help="Pool, with --skill: the Season.")]
Key = Annotated[bool, typer.Option("--key", help="Mark a Key word.")]
Favourable = Annotated[bool, typer.Option("--favourable", help="Elemental: one more Yang die.")]
Unfavourable = Annotated[bool, typer.Option("--unfavourable", help="Elemental: one more Yin die.")]
Penalty = Annotated[bool, typer.Option("--penalty", help="Elemental: one more Yin die.")]


def odds(
    roll: Which,
    game: GameFolder = None,
    dice: Dice = None,
    needed: Needed = None,
    yang: Annotated[int | None, typer.Option(min=0, help="Elemental: how many Yang dice.")] = None,
    yin: Annotated[int | None, typer.Option("--yin", "--challenge", min=0, help="Elemental: Yin dice.")] = None,
    facet: Facet = None,
    skill: Skill = False,
    season: Season = 1,
    key: Key = False,
    favourable: Favourable = False,
    unfavourable: Unfavourable = False,
    penalty: Penalty = False,
    seed: Seed = 1,
    overrides: Overrides = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show the exact odds of a roll, and how long each character's flower lasts."""
    from builder.cli import odds_report
    from builder.pipeline import odds as tables
    from builder.rules.handfuls import Circumstances

    loaded = game_for_dice(game, overrides, as_json)
    how = Circumstances(loaded.rules, skill, season, key, favourable, unfavourable, penalty)
    if roll == "resonance":
        rows = tables.resonance_rows(loaded.rules)
    elif roll == "pool":
        rows = tables.pool_rows(loaded.rules, how.pool(_either(dice, facet, "--dice")), needed)
    else:
        rows = tables.elemental_rows(loaded.rules, how.yang(_either(yang, facet, "--yang")), how.yin(yin), key)
    odds_report.show(roll, rows, loaded, seed, as_json, as_csv)


def _either(count: int | None, facet: int | None, flag: str) -> int | None:
    if count is not None and facet is not None:
        raise WrongCall(f"give {flag} or --facet, and not both")
    return facet if count is None else count


def roll(
    roll: Which,
    game: GameFolder = None,
    faces: Annotated[str | None, typer.Option(help="Resonance, pool: explain these faces, such as 2,4,5.")] = None,
    dice: Dice = None,
    needed: Needed = None,
    yang: Annotated[str | None, typer.Option(help="Elemental: a number of dice, or faces: fire,water.")] = None,
    yin: Annotated[str, typer.Option("--yin", "--challenge", help="Elemental: like --yang.")] = "2",
    facet: Facet = None,
    skill: Skill = False,
    season: Season = 1,
    key: Key = False,
    favourable: Favourable = False,
    unfavourable: Unfavourable = False,
    penalty: Penalty = False,
    character: Annotated[str | None, typer.Option(help="Resonance: give the dice to this one's flower.")] = None,
    hexes: Annotated[str | None, typer.Option(help="With --character: the triad, in the dice's order.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same roll.")] = None,
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Roll the dice, or take the faces that you rolled, and explain each step."""
    from builder.cli.printing import print_json
    from builder.model.entries import Character
    from builder.pipeline.choosing import choose
    from builder.pipeline.rolling import Roller
    from builder.rules.handfuls import Circumstances

    roller = Roller(game_for_dice(game, overrides, as_json), Random(seed))
    how = Circumstances(roller.game.rules, skill, season, key, favourable, unfavourable, penalty)
    if hexes and not character:
        raise WrongCall("--hexes needs --character")
    counted = dice is not None or facet is not None or skill or favourable
    if (faces and (counted or key)) or (yang and (facet is not None or (counted and not yang.isdecimal()))):
        raise WrongCall("these flags set the dice twice; give the faces or their number, or what to count them from")
    if (unfavourable or penalty) and not yin.isdecimal():
        raise WrongCall("--unfavourable and --penalty add to a number of dice, and not to faces")
    if roll == "resonance":
        who = choose(roller.game, "characters", character, Character) if character else None
        found = roller.resonance(faces or 3, who, hexes)
    elif roll == "pool":
        count = _either(dice, facet, "--dice")
        found = roller.pool(faces or how.pool(3 if count is None else count) or 0, needed)
    elif faces:
        raise WrongCall("elemental dice have two sides; type --yang fire,water,earth --yin metal,metal")
    else:
        yang = yang or str(3 if facet is None else facet)
        ours = how.yang(int(yang[:9])) or 0 if yang.isdecimal() else yang
        found = roller.elemental(ours, how.yin(int(yin[:9])) or 0 if yin.isdecimal() else yin, key)
    print_json(found) if as_json else print("\n".join(found["steps"]))
