"""The resonance roll as a game uses it."""

from random import Random
from typing import Any

from builder.diagnostics import WrongCall, listing
from builder.dice.chances import percent
from builder.dice.mechanic import ExactOdds, Example, Inputs, Words, chance_cells
from builder.model.answers import Table
from builder.model.names import fold
from builder.systems.harmony.model.entries import Character
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import ROWS, costs, give, legal_triads, surges, triads
from builder.systems.harmony.rules.mechanics.flags import faces_of, flags_of
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.mechanic import HarmonyMechanic
from builder.systems.harmony.rules.mechanics.resonance.aids import joint_odds, odds
from builder.systems.harmony.rules.mechanics.resonance.roll import RESULTS, explain, explain_gift, result

_EXAMPLES = ([3, 4, 5], [2, 4, 5], [1, 2, 6], [4, 4, 4], [2, 3, 4], [1, 3, 6], [1, 4, 6])


class Resonance(HarmonyMechanic):
    name = "resonance"
    called = "resonance"
    diagram = "flower"
    uses_flower = True

    @property
    def _rules(self) -> FlowerRules:
        return self.settings.resonance

    @property
    def cost_faces(self) -> list[int]:
        return [face for face in FACES if costs(face, self._rules)]

    @property
    def surge_faces(self) -> list[int]:
        return [face for face in FACES if surges(face, self._rules)]

    def odds(self, inputs: Inputs, t: Words) -> ExactOdds:
        joint = joint_odds(self._rules)
        overall = odds(self._rules)
        rows = [{"result": name, "costs": count, "chance": chance} for (name, count), chance in joint.items()]
        cells = [
            [t(name), chance, *chance_cells(chance), *(percent(joint[name, count], 1) for count in range(4))]
            for name, chance in overall.items()
        ]
        headings = ["Result", "Exactly", "Chance", "", "No cost", "1 cost", "2 costs", "3 costs"]
        table = Table("Resonance", headings, cells, left=1)
        return ExactOdds(rows=rows, summary={"outcomes": overall}, tables=[table])

    def roll(self, inputs: Inputs, random: Random, t: Words) -> dict[str, Any]:
        flags = flags_of(inputs)
        rules = self._rules
        dice = faces_of(inputs.faces or 3, random)
        if len(dice) != 3:
            raise WrongCall("a resonance roll has three dice, such as --faces 2,4,5")
        found = {"faces": dice, "result": result(dice, rules), "costs": sum(costs(die, rules) for die in dice)}
        steps = explain(dice, rules, t)
        if flags.character:
            places = self._triad(flags.character, flags.hexes, random)
            gifts = [(flags.character.hexes[at], die) for at, die in zip(places, dice, strict=True)]
            steps += [explain_gift(hex_, die, rules, t) for hex_, die in gifts]
            found["hexes"] = [give(hex_, die, rules)[1] for hex_, die in gifts]
        return found | {"steps": steps}

    def _triad(self, character: Character, typed: str | None, random: Random) -> list[int]:
        legal = legal_triads(character.hexes, self._rules) if character.flower else []
        if not legal:
            raise WrongCall(f"{character.name} has no flower, or is spent")
        if not typed:
            return list(random.choice(legal))
        named = {fold(hex_.name): at for at, hex_ in enumerate(character.hexes) if hex_.name}
        named |= {str(at + 1): at for at in range(len(character.hexes))}
        places = [named.get(fold(word), -1) for word in typed.split(",")]
        if tuple(sorted(places)) not in legal:
            some = listing((",".join(str(at + 1) for at in triad) for triad in legal), "or", most=4)
            raise WrongCall(f'"{typed}" is not a legal triad; hexes count from 1, row by row, so try {some}')
        return places

    def examples(self, t: Words) -> list[Example]:
        """Explain the first of the examples that gives each result."""
        by_result = {result(dice, self._rules): dice for dice in reversed(_EXAMPLES)}
        return [([by_result[name]], explain(by_result[name], self._rules, t)) for name in RESULTS if name in by_result]

    def odds_figure(self) -> dict[str, Any]:
        joint = joint_odds(self._rules)
        return {"rows": [(name, chance, joint[name, 0]) for name, chance in odds(self._rules).items()]}

    def diagram_figure(self) -> dict[str, Any]:
        """Choose the least compact triad around the middle hex, which shows the most about the rule."""
        around = [triad for triad in triads(self._rules) if self._rules.hexes // 2 in triad]
        return {"count": self._rules.hexes, "triad": max(around, key=lambda triad: triad[2] - triad[0])}

    def chapter_values(self, t: Words) -> dict[str, Any]:
        return {"triads": len(triads(self._rules))}

    def browser_data(self) -> dict[str, Any]:
        return {
            "rows": ROWS[self._rules.hexes],
            "triads": triads(self._rules),
            "results": {"".join(map(str, hand)): result(hand, self._rules) for hand, _ in hands(3)},
            "spread": self._rules.spread,
            "costFaces": self.cost_faces,
            "surgeFaces": self.surge_faces,
            "dots": self._rules.dots,
        }
