"""The numbers behind the odds tables, examples and diagrams that prose can embed."""

from typing import Any

from builder.model.settings import RuleSettings
from builder.rules import elemental, flower, pool, resonance
from builder.views.rolls import examples
from builder.views.terms import Terms


def figure_data(form: str, name: str, rules: RuleSettings, t: Terms) -> dict[str, Any]:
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
