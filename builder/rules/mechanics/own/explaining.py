"""A throw of a designer's roll, step by step."""

from builder.rules.mechanics.asking import Words
from builder.rules.mechanics.own.throwing import Die, Throw
from builder.rules.notation.arithmetic import TESTS
from builder.rules.notation.tree import Operation


def explain(throw: Throw, t: Words) -> list[str]:
    steps = []
    if throw.brought:
        steps.append(t("own_brought", values=t.join(f"{name} {value}" for name, value in throw.brought.items())))
    for pool in throw.pools:
        name, faces = f"{len(pool.dice)}{t('die_letter')}{pool.sides}", t.join(map(_shown, pool.dice))
        steps.append(t("own_shows", notation=name, faces=faces or t("nothing")))
        if not all(die.kept for die in pool.dice):
            steps.append(t("own_keeps", faces=t.join(sum(die.rolls) for die in pool.dice if die.kept) or t("nothing")))
    for key, value in throw.values.items():
        label, node = throw.definition.labels[key], throw.definition.names[key]
        if isinstance(node, Operation) and node.sign in TESTS and isinstance(value, int):
            value = t("yes" if value else "no")
        if label and isinstance(value, int | str):
            steps.append(t("own_value", what=label, value=value))
    if throw.definition.shows_total:
        steps.append(t("own_total", value=throw.total))
    if throw.points is not None:
        steps.append(t("own_points", n=throw.points))
    if throw.result:
        steps.append(t("own_result", what=throw.result.name))
    return steps


def _shown(die: Die) -> str:
    rolls = "+".join(map(str, die.rolls))
    return rolls if die.rerolled is None else f"{die.rerolled}→{rolls}"
