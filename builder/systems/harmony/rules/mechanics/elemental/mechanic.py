"""Elemental dice as a game uses them."""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from random import Random
from typing import Any

from builder.diagnostics import WrongCall
from builder.dice.chances import percent
from builder.dice.mechanic import ExactOdds, Example, Inputs, Words
from builder.model.names import fold
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.settings import ElementalRules
from builder.systems.harmony.rules.mechanics.elemental.odds_tables import exact_odds, on_elements
from builder.systems.harmony.rules.mechanics.elemental.roll import (
    NUMBERINGS,
    QI_RULES,
    ElementEffects,
    QiRule,
    explain,
    odds,
    outcomes,
    resolve,
)
from builder.systems.harmony.rules.mechanics.elemental.throwing import thrown_on
from builder.systems.harmony.rules.mechanics.flags import RollFlags, faces_of, flags_of, need_number_of_dice
from builder.systems.harmony.rules.mechanics.hands import limit_dice
from builder.systems.harmony.rules.mechanics.mechanic import Outcome, Twist
from builder.systems.harmony.rules.mechanics.roll_effects import NO_ROLL_EFFECTS, RollEffects
from builder.systems.harmony.rules.mechanics.with_elements import DiceWithElements, Endings, Faces, Throw, ToldFaces

_USUAL_YANG = 3
_USUAL_YIN = 2
_EXAMPLES = ((("fire", "water", "earth"), ("metal", "metal")), (("metal", "water"), ("wood", "qi")))
_COLOURS = {
    "wood": "#2f6b3a",
    "fire": "#b3321f",
    "earth": "#86610f",
    "metal": "#5d6670",
    "water": "#1f5489",
    "qi": "#5b3f8c",
}


def element_effects(twist: Twist) -> ElementEffects:
    return ElementEffects(attuned=twist.attuned, weak_to=twist.weak_to, resists=twist.resists)


class Elemental(DiceWithElements):
    name = "elemental"
    called = "elemental dice"
    diagram = "elements"
    face_colours = _COLOURS
    usual_surplus = "bank"
    usual_advancement = "abilities"
    usual_facet_max = 3
    unit = "point"
    units = "points"
    gm_side = "yin"
    gains_on_a_roll = ("extra_dice", "fewer_dice", "extra_successes", "fewer_successes", "reroll", "attuned")

    @property
    def _rules(self) -> ElementalRules:
        return self.settings.elemental

    @property
    def face_names(self) -> tuple[str, ...]:
        return NUMBERINGS[self._rules.numbering]

    @property
    def qi(self) -> QiRule:
        return QI_RULES[self._rules.qi]

    @property
    def scores_points(self) -> bool:
        """Whether the points count: only an encounter has pools to put them in."""
        return self.settings.encounters is not None and self.settings.encounters.dice == self.name

    @property
    def max_dice(self) -> int:
        return self._rules.max_dice

    def skill_dice(self, season: int) -> int:
        return 1 if self.settings.has_skills else 0

    def dice_thrown(self, dice: int, key: bool) -> int:
        return min(dice, self.max_dice)  # a Key word's Qi is not thrown

    def gain_label(self, gain: str) -> str:
        return gain.replace("successes", "points")

    def _adds_qi(self, key: bool) -> bool:
        return key and self.settings.has_key

    def outcomes(self, dice: int, challenge: int, key: bool) -> dict[Outcome, int]:
        yang = self.dice_thrown(dice, key)
        yin = min(challenge, self.max_dice)
        rolls: Counter[Outcome] = Counter()
        for score, ways in outcomes(yang, yin, self._rules, self._adds_qi(key)).items():
            rolls[Outcome(score.advantage, gm_points=score.challenge)] += ways
        return rolls

    def twisted_outcomes(self, dice: int, challenge: int, key: bool, twist: Twist) -> dict[Outcome, float]:
        from builder.systems.harmony.rules.mechanics.elemental.rerolls import chances  # NumPy is slow to import

        yang = self.dice_thrown(dice, key)
        yin = min(challenge, self.max_dice)
        rerolls = twist.for_yang_dice(yang).rerolls
        return chances(yang, yin, self._rules, self._adds_qi(key), rerolls, effects=element_effects(twist))

    def endings(self, throw: Throw) -> Endings:
        from builder.systems.harmony.rules.mechanics.elemental.endings import endings_of

        return endings_of(throw._replace(key=self._adds_qi(throw.key)), self._rules, element_effects(throw.twist))

    def faces_that_end(self, throw: Throw, wanted: Any, random: Random) -> Faces:
        from builder.systems.harmony.rules.mechanics.elemental.endings import draw_faces

        throw = throw._replace(key=self._adds_qi(throw.key))
        return draw_faces(throw, self._rules, element_effects(throw.twist), wanted, random)

    def faces_in_words(self, faces: Faces, throw: Throw, labels: Mapping[str, str]) -> ToldFaces:
        from builder.systems.harmony.rules.mechanics.elemental.endings import in_words

        return in_words(faces, self._rules, self._adds_qi(throw.key), element_effects(throw.twist), labels)

    def _more_yang(self, flags: RollFlags) -> int:
        skill = self.skill_dice(flags.season) if flags.skill else 0
        return skill + int(flags.favourable)

    def _more_yin(self, flags: RollFlags) -> int:
        return int(flags.unfavourable) + int(flags.penalty)

    def _side(self, start: int, more: int, effects: RollEffects = NO_ROLL_EFFECTS) -> int:
        return min(effects.dice_from(limit_dice(start + more)), self.max_dice)

    def _sizes(self, start: int | None, more: int, effects: RollEffects = NO_ROLL_EFFECTS) -> list[int]:
        if start is not None:
            return [self._side(start, more, effects)]
        need_number_of_dice(more > 0)
        return list(dict.fromkeys(self._side(count, 0, effects) for count in range(1, self.max_dice + 1)))

    def odds(self, inputs: Inputs, t: Words) -> ExactOdds:
        flags = flags_of(inputs)
        assert not isinstance(flags.yang, str) and not isinstance(flags.yin, str)
        yang = flags.starting_dice(flags.yang, "--yang")
        yin = flags.yin
        one_roll = yang is not None and yin is not None
        keys = [self._adds_qi(flags.key)]
        if not (one_roll or flags.key) and self.settings.has_key:
            keys.append(True)
        yang_sizes = self._sizes(yang, self._more_yang(flags), flags.effects)
        yin_sizes = self._sizes(yin, self._more_yin(flags))
        return exact_odds(product(keys, yang_sizes, yin_sizes), self._rules, flags.effects, t)

    def roll(self, inputs: Inputs, random: Random, t: Words) -> dict[str, Any]:
        flags = flags_of(inputs)
        if inputs.faces:
            raise WrongCall("elemental dice have two sides; type --yang fire,water,earth --yin metal,metal")
        names = {fold(word): face for face, name in enumerate(self.face_names, 1) for word in (name, t(name))}

        def faces(given: int | str, more: int, effects: RollEffects = NO_ROLL_EFFECTS) -> list[int]:
            found = faces_of(self._side(given, more, effects) if isinstance(given, int) else given, random, names)
            if len(found) > self.max_dice:
                raise WrongCall(f"a side rolls {self.max_dice} dice at most")
            return found

        ours = next(given for given in (flags.yang, flags.facet, _USUAL_YANG) if given is not None)
        yang = faces(ours, self._more_yang(flags), flags.effects)
        yin = faces(_USUAL_YIN if flags.yin is None else flags.yin, self._more_yin(flags))
        key = self._adds_qi(flags.key)
        yang, steps = thrown_on(yang, yin, self._rules, key, flags.effects, random=random, t=t)
        elements = on_elements(flags.effects)
        score = resolve(yang, yin, self._rules, key, elements)
        steps += explain(yang, yin, self._rules, t, key=key, effects=elements)
        advantage = max(0, score.advantage + flags.effects.successes)
        if advantage != score.advantage:
            steps.append(f"With effects: {t('roll_points', advantage=advantage, points=score.challenge)}")
        return {
            "yang": yang,
            "yin": yin,
            "key": key,
            "winner": "yang" if score.yang_wins else "yin",
            "advantage": advantage,
            "challenge": score.challenge,
            "steps": steps,
        }

    def examples(self, t: Words) -> list[Example]:
        found = []
        for sides in _EXAMPLES:
            yang, yin = ([self.face_names.index(name) + 1 for name in side[: self.max_dice]] for side in sides)
            found.append(([yang, yin], explain(yang, yin, self._rules, t, with_points=self.scores_points)))
        return found

    def odds_figure(self) -> dict[str, Any]:
        sizes = range(1, self.max_dice + 1)
        return {"rows": {yang: [odds(yang, yin, self._rules) for yin in sizes] for yang in sizes}}

    def diagram_figure(self) -> dict[str, Any]:
        return {"cycle": CYCLE, "faces": self.face_names}

    def chapter_values(self, t: Words) -> dict[str, Any]:
        return {"cycle": [t(name) for name in CYCLE], "faces": [t(name) for name in self.face_names]}

    def browser_data(self) -> dict[str, Any]:
        def shown(yang: int, yin: int, key: bool) -> list[str]:
            found = odds(yang, yin, self._rules, self._adds_qi(key))
            return [percent(found.success), f"{float(found.advantage):.1f}", f"{float(found.challenge):.1f}"]

        sizes = range(self.max_dice + 1)
        return {
            "faces": self.face_names,
            "cycle": CYCLE,
            "qi": {"points": self.qi.points, "shutsOut": self.qi.shuts_out},
            "keyAddsQi": self._adds_qi(key=True),
            "scoresPoints": self.scores_points,
            "maxDice": self.max_dice,
            "odds": [[[shown(yang, yin, key) for key in (False, True)] for yin in sizes] for yang in sizes],
        }
