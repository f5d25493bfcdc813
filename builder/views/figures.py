"""The numbers behind the odds tables, examples and diagrams that prose can embed."""

from fractions import Fraction
from typing import Any

from builder.model.balance import Estimate
from builder.model.settings import Rules
from builder.rules import elemental, flower, pool, resonance
from builder.views.rolls import examples
from builder.views.terms import Terms


def percent(chance: Fraction | float, digits: int = 0) -> str:
    """Never rounds a possibility to 0% or to 100%."""
    step, shown = 10**-digits, round(float(chance) * 100, digits)
    if 0 < chance < 1 and shown in (0, 100):
        return f"<{step:.{digits}f}%" if shown == 0 else f">{100 - step:.{digits}f}%"
    return f"{shown:.{digits}f}%"


def with_interval(figure: Estimate, share: bool = False) -> str:
    if share:
        return f"{percent(figure.value, 1)} ({figure.low * 100:.1f}–{figure.high * 100:.1f})"
    return f"{figure.value:.2f} ({figure.low:.2f}–{figure.high:.2f})"


def figure_data(form: str, name: str, rules: Rules, t: Terms) -> dict[str, Any]:
    petals = rules.resonance
    faces = elemental.NUMBERINGS[rules.elemental.numbering]
    sizes = range(1, rules.elemental.max_dice + 1)
    match form, name:
        case "example", _:
            return {"examples": examples(name, rules, t), "faces": faces if name == "elemental" else None}
        case "odds", "resonance":
            joint = resonance.joint_odds(petals)
            return {"rows": [(result, chance, joint[result, 0]) for result, chance in resonance.odds(petals).items()]}
        case "odds", "pool":
            both = (False, True)
            rows = {
                n: [[pool.chance(n, need, rules.pool, edge) for edge in both] for need in (1, 2, 3)]
                for n in range(1, 9)
            }
            return {"rows": rows}
        case "odds", "elemental":
            return {"rows": {yang: [elemental.odds(yang, yin, rules.elemental) for yin in sizes] for yang in sizes}}
        case "diagram", "flower":
            # The least compact triad around the middle hex shows the most about the rule.
            around = [triad for triad in flower.triads(petals) if petals.hexes // 2 in triad]
            return {"count": petals.hexes, "triad": max(around, key=lambda triad: triad[2] - triad[0])}
        case _:
            return {"cycle": elemental.CYCLE, "faces": faces}
