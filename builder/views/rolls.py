"""One roll explained step by step, for `hexwright roll` and for the worked examples in the rules."""

from collections.abc import Sequence

from builder.model.entries import Hex
from builder.model.settings import ElementalRules, FlowerRules, PoolRules, RuleSettings
from builder.rules import elemental, pool, resonance
from builder.rules.elemental import ELEMENTS, NUMBERINGS, QI, Side
from builder.rules.flower import give
from builder.views.terms import Terms


def explain_resonance(dice: Sequence[int], rules: FlowerRules, t: Terms) -> list[str]:
    low, middle, high = sorted(dice)
    lonely = low if middle - low > rules.spread else high
    costly = [die for die in dice if resonance.costs(die, rules)]
    surging = sorted({die for die in dice if resonance.surges(die, rules)})
    return [
        t("roll_shows", faces=t.join(dice)),
        t(f"roll_{resonance.result(dice, rules)}", gap=high - low, spread=rules.spread, face=lonely),
        t("roll_costs", n=len(costly), faces=t.join(costly)) if costly else t("roll_no_cost"),
        *([t("roll_surge", faces=t.join(surging, "or"))] if surging else []),
    ]


def explain_gift(hex_: Hex, die: int, rules: FlowerRules, t: Terms) -> str:
    after, change = give(hex_, die, rules)
    return t("gift", face=die, what=t(f"gift_{change}", thing=hex_.name or t("empty_hex"), step=after.name))


def explain_pool(dice: Sequence[int], rules: PoolRules, t: Terms, needed: int | None = None) -> list[str]:
    roll = pool.resolve(dice, rules)
    steps = [t("roll_shows", faces=t.join(dice) or t("nothing")), t("roll_successes", n=roll.successes)]
    steps += [t("roll_edges", n=roll.edges, total=sum(roll))] * bool(roll.edges)
    if needed:
        short = needed - roll.successes
        steps.append(
            t("roll_enough")
            if short <= 0
            else t("roll_with_edges", n=short)
            if short <= roll.edges
            else t("roll_short")
        )
    return steps


def explain_elemental(
    yang: Sequence[int], yin: Sequence[int], rules: ElementalRules, t: Terms, key: bool = False
) -> list[str]:
    ours, theirs = elemental.side(yang, rules, key), elemental.side(yin, rules)
    cancelled, struck, left = elemental.stages(ours, theirs)
    score = elemental.score(left, rules)
    steps = [
        t("roll_side", side=t(side), names=t.join(t(elemental.element(face, rules)) for face in faces))
        for side, faces in (("yang", yang), ("yin", yin))
    ]
    steps += [t("roll_key")] * key
    steps += [t("roll_cancel", names=t(ELEMENTS[at])) for at in _gone(ours, cancelled.yang)]
    for side, gone in (("yang", _gone(cancelled.yin, struck.yin)), ("yin", _gone(struck.yang, left.yang))):
        steps += [
            t("roll_eliminate", side=t(side), element=t(elemental.CYCLE[at - 1]), victim=t(ELEMENTS[at])) for at in gone
        ]
    for side, dice in (("yang", left.yang), ("yin", left.yin)):
        names = t.join(t(ELEMENTS[at]) for at in _gone(dice, [0] * 6)) or t("nothing")
        steps.append(t("roll_left", side=t(side), names=names))
    verdict = "roll_wins_qi" if left.yang[QI] or left.yin[QI] else "roll_wins"
    steps.append(t(verdict, side=t("yang" if score.yang_wins else "yin")))
    return [*steps, t("roll_points", advantage=score.advantage, points=score.challenge)]


def _gone(before: Side, after: Side) -> list[int]:
    return [at for at in range(6) for _ in range(before[at] - after[at])]


def examples(roll: str, rules: RuleSettings, t: Terms) -> list[tuple[list[list[int]], list[str]]]:
    """Each example's faces, by side, and its steps."""
    if roll == "pool":
        return [([[6, 1, 3, 5]], explain_pool([6, 1, 3, 5], rules.pool, t))]
    if roll == "resonance":
        flower = rules.resonance
        candidates = [[3, 4, 5], [2, 4, 5], [1, 2, 6], [4, 4, 4], [2, 3, 4], [1, 3, 6], [1, 4, 6]]
        by_result = {resonance.result(dice, flower): dice for dice in reversed(candidates)}
        chosen = [by_result[name] for name in resonance.RESULTS if name in by_result]
        return [([dice], explain_resonance(dice, flower, t)) for dice in chosen]
    faces = NUMBERINGS[rules.elemental.numbering]
    told = ((("fire", "water", "earth"), ("metal", "metal")), (("metal", "water"), ("wood", "qi")))
    rolled = [
        [[faces.index(name) + 1 for name in side[: rules.elemental.max_dice]] for side in sides] for sides in told
    ]
    return [(sides, explain_elemental(sides[0], sides[1], rules.elemental, t)) for sides in rolled]
