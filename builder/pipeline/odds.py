"""`odds`: the exact chances of each roll, as rows of fractions, and how long each flower lasts."""

from typing import Any

from builder.model.entries import Hex
from builder.model.game import Game
from builder.model.settings import RuleSettings
from builder.rules import elemental, pool, resonance

Rows = list[dict[str, Any]]


def resonance_rows(rules: RuleSettings) -> Rows:
    joint = resonance.joint_odds(rules.resonance).items()
    return [{"result": result, "costs": costs, "chance": chance} for (result, costs), chance in joint]


def pool_rows(rules: RuleSettings, dice: int | None, needed: int | None) -> Rows:
    sizes = range(1, 11) if dice is None else [dice]
    wanted = [needed] if needed else range(1, max(3, dice or 0) + 1)
    return [
        {"dice": size, "needed": need, "success": pool.chance(size, need, rules.pool)}
        | {"with_edges": pool.chance(size, need, rules.pool, edges_taken=True)}
        for size in sizes
        for need in wanted
    ]


def elemental_rows(rules: RuleSettings, yang: int | None, yin: int | None, key: bool) -> Rows:
    """All sizes of a side that is not given; and with both given, only that one roll."""
    sizes, dice = range(1, rules.elemental.max_dice + 1), rules.elemental
    keys = [key] if key or (yang is not None and yin is not None) else [False, True]
    return [
        {"yang": ours, "yin": theirs, "key": marked, **elemental.odds(ours, theirs, dice, marked)._asdict()}
        | dict(zip(("advantage_points", "challenge_points"), elemental.points(ours, theirs, dice, marked), strict=True))
        for marked in keys
        for ours in (sizes if yang is None else [yang])
        for theirs in (sizes if yin is None else [yin])
    ]


def flowers_of(game: Game) -> dict[str | None, tuple[Hex, ...]]:
    """By character id, after a blank flower under None."""
    size = game.rules.resonance.hexes
    return {None: (Hex(),) * size} | {who.id: who.hexes for who in game.characters if len(who.hexes) == size}
