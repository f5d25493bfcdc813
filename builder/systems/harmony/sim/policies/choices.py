"""Every choice in a fight. The script answers while it has answers, and then the plan's tactics do."""

from builder.systems.harmony.sim.codes import ADVANCE, CHOICE, CONTRIBUTE, NO_ELEMENT, has
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.policies import defence, elements, gm, plain, powers, skilled, solved
from builder.systems.harmony.sim.policies.estimates import expected_roll
from builder.systems.harmony.sim.records.fight import Occasion
from builder.systems.harmony.sim.records.plan import Context, Plan
from builder.systems.harmony.sim.records.setup import Action, Power
from builder.systems.harmony.sim.steps.actions import usable_facets
from builder.systems.harmony.sim.steps.gm import attacked


@inlined
def _is_scripted(plan: Plan, choice: int) -> bool:
    return bool(plan.answered[choice] < plan.answer_count[choice])


@compiled
def _next_answer(plan: Plan, choice: int) -> int:
    answer: int = plan.answers[choice, plan.answered[choice]]
    plan.answered[choice] += 1
    return answer


@inlined
def unless_scripted(plan: Plan, choice: int, drawn: int) -> int:
    """Give what chance has drawn, or the script's answer in its place."""
    return _next_answer(plan, choice) if _is_scripted(plan, choice) else drawn


@inlined
def forget_last_fight(plan: Plan) -> None:
    plan.gm_spending = 0


@inlined
def slips(plan: Plan, chance: float) -> bool:
    """Settle how the round that is beginning will be played. Return True if with plain tactics."""
    plan.careful = chance >= plan.slips
    return not plan.careful


@inlined
def facet_for_goal(context: Context, who: int) -> int:
    setup, plan, fight = context.setup, context.plan, context.fight
    plan.facet_settled = _is_scripted(plan, CHOICE.facet)
    if plan.facet_settled:
        return _next_answer(plan, CHOICE.facet)
    among = usable_facets(setup, fight, who) & setup.goal_facets
    return plain.best_facet(setup, fight, who, among, ADVANCE)


@inlined
def facet_to_contribute(context: Context, who: int, for_goal: int) -> int:
    setup, fight = context.setup, context.fight
    if context.plan.facet_settled:
        return for_goal
    return plain.best_facet(setup, fight, who, usable_facets(setup, fight, who), CONTRIBUTE)


@inlined
def casts(context: Context, who: int, facet: int) -> bool:
    """Decide whether to cast a spell rather than roll `facet`, and note its size in the plan."""
    plan = context.plan
    if _is_scripted(plan, CHOICE.spell):
        plan.spell_size = _next_answer(plan, CHOICE.spell)
    elif plan.careful:
        plan.spell_size = skilled.spell_worth_casting(context, who, facet)
    else:
        plan.spell_size = 0
    return plan.spell_size > 0


@inlined
def spell_size(context: Context, who: int) -> int:
    if context.plan.careful:
        return skilled.spell_within_means(context, who)
    return context.plan.spell_size


@inlined
def declares_advance(context: Context, who: int, facet: int, difficulty: int, spell: int) -> bool:
    """Decide whether to try for an advance. `spell` is the successes of a spell that takes the roll's place, or 0."""
    plan = context.plan
    if _is_scripted(plan, CHOICE.advance):
        return _next_answer(plan, CHOICE.advance) != 0
    if plan.solved_advances:
        if spell:
            return solved.advances_with_successes(context, who, difficulty, in_hand=spell)
        return solved.advances_with_roll(context, who, difficulty, facet)
    if plan.careful:
        expected = 0.0 if spell else expected_roll(context.setup, who, facet)
        return skilled.advances(context, difficulty, in_hand=spell, expected=expected)
    return plain.advances(context.setup, context.fight, difficulty)


@inlined
def buys_advance(context: Context, who: int, difficulty: int) -> bool:
    """Decide whether to pay for an advance from the pool, where every roll is banked."""
    plan = context.plan
    if _is_scripted(plan, CHOICE.advance):
        return _next_answer(plan, CHOICE.advance) != 0
    if plan.solved_advances:
        return solved.advances_with_successes(context, who, difficulty, in_hand=0)
    if plan.careful:
        return skilled.advances(context, difficulty, in_hand=0, expected=0.0)
    return plain.advances(context.setup, context.fight, difficulty)


@inlined
def marks_key(context: Context, who: int) -> bool:
    plan = context.plan
    if _is_scripted(plan, CHOICE.key):
        return _next_answer(plan, CHOICE.key) != 0
    if plan.careful:
        return skilled.marks_key(context, who)
    return False


@inlined
def element_to_set(context: Context, who: int, occasion: Occasion, among: int) -> int:
    """Pick the element to which a die of the roll in hand is set, or NO_ELEMENT."""
    plan = context.plan
    if _is_scripted(plan, CHOICE.attune):
        element = _next_answer(plan, CHOICE.attune)
        return element if element != NO_ELEMENT and has(among, element) else NO_ELEMENT
    if plan.careful:
        return elements.best_to_set(context, who, occasion, among)
    return NO_ELEMENT


@inlined
def edges_to_take(context: Context, who: int, declared: int) -> int:
    plan = context.plan
    if _is_scripted(plan, CHOICE.edges):
        return _next_answer(plan, CHOICE.edges)
    if plan.careful:
        return skilled.edges_to_take(context, who, declared)
    return 0


@inlined
def uses_power(context: Context, power: Power, occasion: Occasion, last_chosen: int) -> bool:
    plan = context.plan
    if _is_scripted(plan, CHOICE.power):
        return _next_answer(plan, CHOICE.power) != 0
    if plan.careful:
        return powers.uses_power(context, power, occasion, last_chosen)
    return power.is_free and not power.needs_thought


@inlined
def takes_hit(context: Context, who: int) -> bool:
    plan = context.plan
    if _is_scripted(plan, CHOICE.take_hit):
        return _next_answer(plan, CHOICE.take_hit) != 0
    if plan.careful:
        return defence.worth_of_stepping_in(context, who) > 0
    return False


@inlined
def weigh_blow(context: Context) -> None:
    """Note what it is worth to stop the action in hand, for the choices that follow."""
    plan = context.plan
    if plan.careful:
        plan.defence_worth = defence.defence_worth(context, attacked(context.setup, context.fight))


@inlined
def defends(context: Context, cost: int, turns_left: int) -> bool:
    plan = context.plan
    if _is_scripted(plan, CHOICE.defend):
        return _next_answer(plan, CHOICE.defend) != 0
    if plan.solved_defences:
        return solved.defends(context, cost, turns_left)
    if plan.careful:
        return defence.defends(context, cost)
    return plain.defends(context.setup, context.fight, cost)


@inlined
def gm_action(context: Context, chance: float) -> int:
    if _is_scripted(context.plan, CHOICE.action):
        return _next_answer(context.plan, CHOICE.action)
    return gm.choose_action(context, chance)


@inlined
def gm_target(context: Context, action: Action, chance: float) -> int:
    if _is_scripted(context.plan, CHOICE.target):
        return _next_answer(context.plan, CHOICE.target)
    return gm.choose_target(context, action, chance)
