"""How `odds` prints its rows."""

from typing import Any

import msgspec

from builder.balance.simulator import FLOWER_TRIALS
from builder.balance.wording import give_or_take, percent
from builder.cli.printing import bar, print_csv, print_json, print_table
from builder.model.balance import Wear
from builder.model.game import Game
from builder.pipeline.checking import simulator_for
from builder.pipeline.odds import Rows, flowers_of
from builder.rules import resonance
from builder.views.terms import Terms


def show(roll: str, rows: Rows, game: Game, seed: int, as_json: bool, as_csv: bool) -> None:
    if as_csv:
        print_csv([{key: cell for key, cell in row.items() if not isinstance(cell, dict)} for row in rows])
    elif roll == "resonance":
        _resonance(rows, game, seed, as_json)
    elif as_json:
        print_json({"rows": rows})
    else:
        (_pool if roll == "pool" else _elemental)(rows, Terms(game))


def _resonance(rows: Rows, game: Game, seed: int, as_json: bool) -> None:
    outcomes, t = resonance.odds(game.rules.resonance), Terms(game)
    worn = [
        (id_, "careful" if careful else "careless", simulator_for(game, seed=seed).wear(hexes, careful))
        for id_, hexes in flowers_of(game).items()
        for careful in (False, True)
    ]
    if as_json:
        flowers = [{"character": id_, "play": play, **msgspec.to_builtins(wear)} for id_, play, wear in worn]
        print_json({"outcomes": outcomes, "rows": rows, "flowers": flowers})
        return
    table = [
        [t(name), chance, percent(chance, 1), bar(chance)]
        + [percent(row["chance"], 1) for row in rows if row["result"] == name]
        for name, chance in outcomes.items()
    ]
    print_table("Resonance", ["Result", "Exactly", "Chance", "", "No cost", "1 cost", "2 costs", "3 costs"], table)
    longest = max(wear.rolls.value for *_, wear in worn) or 1
    table = [[id_ or "(blank)", play, *_wear_cells(wear, longest)] for id_, play, wear in worn]
    title = f"Rolls until spent ({FLOWER_TRIALS:,} trials each; ± is the 95% interval)"
    print_table(title, ["Flower", "Play", "Rolls", "", "Goes first"], table, left=2)


def _wear_cells(wear: Wear, longest: float) -> list[str]:
    rolls = f"over {wear.rolls.low:.0f}" if wear.endless else give_or_take(wear.rolls, share=False)
    first = [f"{name} {give_or_take(share)}" for name, share in list(wear.first.items())[:1]]
    return [rolls, bar(wear.rolls.value / longest, 12), "".join(first)]


def _pool(rows: Rows, t: Terms) -> None:
    table = [
        [row["dice"], row["needed"], *(cell for key in ("success", "with_edges") for cell in _chance(row[key]))]
        for row in rows
    ]
    print_table("Pool dice", ["Dice", "Needed", f"{t('edges')} refused", "", f"{t('edges')} taken", ""], table, left=0)


def _elemental(rows: Rows, t: Terms) -> None:
    table = [
        [row["yang"], row["yin"], t("key") * row["key"], *_chance(row["success"])]
        + [f"{float(row[side]):.2f}" for side in ("advantage", "challenge")]
        for row in rows
    ]
    headings = [t("yang"), t("yin"), "", f"{t('yang')} wins", "", t("advantage_pool"), t("challenge_pool")]
    print_table("Elemental dice, with each side's mean points", headings, table, left=0)
    if len(rows) == 1:
        sides = rows[0]["advantage_points"], rows[0]["challenge_points"]
        table = [
            [points, *(cell for side in sides for cell in _chance(side.get(points, 0)))]
            for points in range(max(map(max, sides)) + 1)
        ]
        print_table("Points", ["Points", t("advantage_pool"), "", t("challenge_pool"), ""], table, left=0)


def _chance(chance: Any) -> tuple[str, str]:
    return percent(chance, 1), bar(chance)
