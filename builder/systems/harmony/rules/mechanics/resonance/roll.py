"""The resonance roll: three dice that are read by how close together they fall."""

from collections.abc import Sequence

from builder.dice.mechanic import Words
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import costs, give, surges

RESULTS = ("success", "partial", "failure")


def result(dice: Sequence[int], rules: FlowerRules) -> str:
    low, middle, high = sorted(dice)
    if high - low <= rules.spread:
        return "success"
    return "failure" if max(middle - low, high - middle) > rules.spread else "partial"


def explain(dice: Sequence[int], rules: FlowerRules, t: Words) -> list[str]:
    """Put a roll into words, step by step."""
    low, middle, high = sorted(dice)
    lonely = low if middle - low > rules.spread else high
    costly = [die for die in dice if costs(die, rules)]
    steps = [
        t("roll_shows", faces=t.join(dice)),
        t(f"roll_{result(dice, rules)}", gap=high - low, spread=rules.spread, face=lonely),
        t("roll_costs", n=len(costly), faces=t.join(costly)) if costly else t("roll_no_cost"),
    ]
    surging = sorted({die for die in dice if surges(die, rules)})
    if surging:
        steps.append(t("roll_surge", faces=t.join(surging, "or")))
    return steps


def explain_gift(hex_: Hex, die: int, rules: FlowerRules, t: Words) -> str:
    """Say what a die does to the hex that it is given to."""
    after, change = give(hex_, die, rules)
    what = t(f"gift_{change}", thing=hex_.name or t("empty_hex"), step=after.name)
    return t("gift", face=die, what=what)
