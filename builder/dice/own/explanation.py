"""A throw of a designer's roll, step by step."""

from builder.dice.mechanic import Words
from builder.dice.notation.arithmetic import TESTS
from builder.dice.notation.tree import Operation
from builder.dice.own.throwing import Die, Throw


def explain(throw: Throw, t: Words) -> list[str]:
    steps = []
    if throw.brought:
        steps.append(t("own_brought", values=t.join(f"{name} {value}" for name, value in throw.brought.items())))
    steps += _dice_steps(throw, t)
    steps += _value_steps(throw, t)
    if throw.points is not None:
        steps.append(t("own_points", n=throw.points))
    if throw.result:
        steps.append(t("own_result", what=throw.result.name))
    return steps


def _dice_steps(throw: Throw, t: Words) -> list[str]:
    steps = []
    needs_labels = len({pool.key for pool in throw.pools}) > 1
    for pool in throw.pools:
        name = f"{len(pool.dice)}{t('die_letter')}{pool.sides}"
        label = throw.definition.labels.get(pool.key)
        if needs_labels and label:
            name = f"{name} ({label})"
        faces = t.join(map(die_in_words, pool.dice))
        steps.append(t("own_shows", notation=name, faces=faces or t("nothing")))
        if not all(die.kept for die in pool.dice):
            kept = t.join(sum(die.rolls) for die in pool.dice if die.kept)
            steps.append(t("own_keeps", faces=kept or t("nothing")))
    return steps


def _value_steps(throw: Throw, t: Words) -> list[str]:
    definition = throw.definition
    steps = []
    for at, key in enumerate(throw.values):
        value = throw.total if at == 0 and definition.shows_total else throw.values[key]
        if not isinstance(value, int):
            continue
        node = definition.names[key]
        shown = str(value)
        if isinstance(node, Operation) and node.sign in TESTS:
            shown = t("yes" if value else "no")
        label = definition.labels[key]
        steps.append(t("own_value" if label else "own_total", what=label, value=shown))
    return steps


def die_in_words(die: Die) -> str:
    rolls = "+".join(map(str, die.rolls))
    return rolls if die.rerolled is None else f"{die.rerolled}→{rolls}"
