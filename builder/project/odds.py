"""`odds`: the exact chances of each roll, as rows of fractions."""

from typing import Any

from builder.model.settings import FlowerRules, Rules
from builder.rules import elemental, pool, resonance


def odds_of(roll: str, rules: Rules) -> dict[str, Any]:
    if roll == "resonance":
        flower = rules.flower or FlowerRules()
        joint = resonance.joint_odds(flower).items()
        rows = [{"result": result, "costs": costs, "chance": chance} for (result, costs), chance in joint]
        return {"outcomes": resonance.odds(flower), "rows": rows}
    if roll == "pool":
        return {
            "rows": [
                {"dice": dice, "needed": needed, "success": pool.chance(dice, needed, rules.pool)}
                | {"with_edges": pool.chance(dice, needed, rules.pool, edges_taken=True)}
                for dice in range(1, 11)
                for needed in (1, 2, 3)
            ]
        }
    sizes = range(1, rules.elemental.max_dice + 1)
    return {
        "rows": [
            {"yang": yang, "yin": yin, "key": key, **elemental.odds(yang, yin, rules.elemental, key)._asdict()}
            for key in (False, True)
            for yang in sizes
            for yin in sizes
        ]
    }
