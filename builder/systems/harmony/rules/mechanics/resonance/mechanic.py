"""The resonance roll as a game uses it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import structs

from builder.diagnostics import WrongCall
from builder.dice.mechanic import ExactOdds, Example, Inputs, Words
from builder.systems.harmony.model.entries import Character
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import ROWS, Triad, costs, give, legal_triads, surges, triads
from builder.systems.harmony.rules.mechanics.flags import RollFlags, faces_of, flags_of
from builder.systems.harmony.rules.mechanics.hands import FACES, hands
from builder.systems.harmony.rules.mechanics.mechanic import HarmonyMechanic
from builder.systems.harmony.rules.mechanics.resonance.aids import (
    MOST_AIDS,
    Aids,
    costs_to_pay,
    joint_odds,
    odds,
    widened,
)
from builder.systems.harmony.rules.mechanics.resonance.bearers import aids_in
from builder.systems.harmony.rules.mechanics.resonance.odds_tables import odds_of_each_triad, odds_of_one_roll
from builder.systems.harmony.rules.mechanics.resonance.roll import RESULTS, explain, explain_gift, result
from builder.systems.harmony.rules.mechanics.resonance.throwing import aided
from builder.systems.harmony.rules.neighbours import touching

_EXAMPLES = ([3, 4, 5], [2, 4, 5], [1, 2, 6], [4, 4, 4], [2, 3, 4], [1, 3, 6], [1, 4, 6])


def _aids_of(flags: RollFlags, triad: Sequence[int]) -> Aids:
    if flags.bearer:
        return aids_in(flags.bearer, triad, flags.used)
    return Aids(*(getattr(flags.effects, gain) for gain in Aids._fields)).within_reach()


class Resonance(HarmonyMechanic):
    name = "resonance"
    called = "resonance"
    diagram = "flower"
    uses_flower = True
    gains_on_a_roll = Aids._fields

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
        flags = flags_of(inputs)
        if not (flags.character and flags.bearer):
            return odds_of_one_roll(self._rules, _aids_of(flags, triad=()), t)
        self._legal_triads(flags.character)  # which refuses a character who cannot roll
        if flags.hexes:
            return odds_of_one_roll(self._rules, _aids_of(flags, flags.hexes), t)
        return odds_of_each_triad(flags.character.name, flags.bearer, flags.used, self._rules, t)

    def roll(self, inputs: Inputs, random: Random, t: Words) -> dict[str, Any]:
        flags = flags_of(inputs)
        thrown = faces_of(inputs.faces or 3, random)
        if len(thrown) != 3:
            raise WrongCall("a resonance roll has three dice, such as --faces 2,4,5")
        places = self._triad(flags.character, flags.hexes, random) if flags.character else []
        aids = _aids_of(flags, places)
        if inputs.faces:
            aids = aids._replace(reroll=0)
        dice, spared, steps = aided(thrown, self._rules, aids, random)
        rules = widened(self._rules, aids)
        found = {"faces": dice, "result": result(dice, rules), "costs": costs_to_pay(tuple(dice), rules, aids)}
        steps += explain(dice, rules, t)
        steps += [f"The cost of the {dice[at]} is spared." for at in spared]
        if flags.character:
            changes = []
            for place, at in enumerate(places):
                gift_rules = structs.replace(rules, cost_at=0, surge=False) if place in spared else rules
                steps.append(explain_gift(flags.character.hexes[at], dice[place], gift_rules, t))
                changes.append(give(flags.character.hexes[at], dice[place], gift_rules)[1])
            found["hexes"] = changes
        return found | {"steps": steps}

    def _legal_triads(self, character: Character) -> list[Triad]:
        legal = legal_triads(character.hexes, self._rules) if character.flower else []
        if not legal:
            raise WrongCall(f"{character.name} has no flower, or is spent")
        return legal

    def _triad(self, character: Character, chosen: Sequence[int] | None, random: Random) -> list[int]:
        legal = self._legal_triads(character)
        return list(chosen or random.choice(legal))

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
        spreads = [widened(self._rules, Aids(wider=wider)) for wider in range(MOST_AIDS.wider + 1)]
        return {
            "rows": ROWS[self._rules.hexes],
            "triads": triads(self._rules),
            "touching": [touching(self._rules.hexes, at) for at in range(self._rules.hexes)],
            "results": [{"".join(map(str, hand)): result(hand, wide) for hand, _ in hands(3)} for wide in spreads],
            "spread": self._rules.spread,
            "costFaces": self.cost_faces,
            "surgeFaces": self.surge_faces,
            "dots": self._rules.dots,
        }
