"""A character's rolls and spells, and what is done with their successes."""

from builder.systems.harmony.model.gains import MAX_REROLLS
from builder.systems.harmony.sim.codes import (
    ADVANCE,
    EVENT,
    GAIN,
    NO_FACET,
    NOBODY,
    NOTHING,
    OPENING,
    SPELL,
    has,
    only,
)
from builder.systems.harmony.sim.jit import compiled, inlined
from builder.systems.harmony.sim.records.fight import Fight, Occasion
from builder.systems.harmony.sim.records.setup import Member, Setup
from builder.systems.harmony.sim.records.tables import OddsTables
from builder.systems.harmony.sim.steps.effects import (
    bonus,
    bonus_for_dice_left,
    discount,
    lowest,
    note_aids,
    unblocked_facets,
    use_up_waiting,
)
from builder.systems.harmony.sim.steps.log import log


@inlined
def usable_facets(setup: Setup, fight: Fight, who: int) -> int:
    blocked: int = fight.blocked[who]
    if blocked and has(setup.gains, GAIN.unblock):
        return ~blocked | unblocked_facets(setup, fight, who)
    return ~blocked


@inlined
def difficulty_for(setup: Setup, fight: Fight, who: int, facet: int) -> int:
    lowered_by = bonus(setup, fight, GAIN.lower_difficulty, Occasion(ADVANCE, only(who), facet))
    return max(1, setup.stages[fight.stage].difficulty - lowered_by)


@inlined
def score(member: Member, facet: int) -> int:
    return 0 if facet == NO_FACET else int(member.scores[facet])


@inlined
def dice_due(setup: Setup, fight: Fight, who: int, occasion: Occasion) -> int:
    """Count the dice of a character's roll, before the mechanic's limit."""
    member = setup.members[who]
    skill = member.opening_dice if occasion.moment == OPENING else member.skill_dice
    due = score(member, occasion.facet) + skill + bonus(setup, fight, GAIN.extra_dice, occasion)
    fewer = bonus(setup, fight, GAIN.fewer_dice, occasion)
    if not setup.rules.gm_pays:  # where a roll faces other dice, a penalty adds to those instead
        fewer += fight.penalty[who]
    fewest = min(due, 1)
    return max(fewest, due - fewer)


@inlined
def gather_dice(setup: Setup, tables: OddsTables, fight: Fight, who: int, occasion: Occasion) -> None:
    """Take a roll in hand: its dice, its odds, and what effects add to it."""
    fight.facet = occasion.facet
    fight.key = 0
    fight.dice = min(dice_due(setup, fight, who, occasion), setup.rules.max_dice)
    fight.successes = bonus(setup, fight, GAIN.extra_successes, occasion)
    fight.successes -= bonus(setup, fight, GAIN.fewer_successes, occasion)
    fight.safe_edges = bonus(setup, fight, GAIN.safe_edges, occasion)
    fight.table = table_for(setup, tables, fight, who, occasion)
    if fight.logging:
        fight.aid_count = 0
        note_aids(setup, fight, occasion, for_dice_left=False)


@inlined
def table_for(setup: Setup, tables: OddsTables, fight: Fight, who: int, occasion: Occasion) -> int:
    """Find the odds of a character's roll, if no die is set."""
    opposing = affinities = 0
    if setup.rules.gm_pays:
        stage = setup.stages[fight.stage]
        opposing = min(stage.challenge + fight.penalty[who], setup.rules.max_dice)
        affinities = stage.affinities
    if setup.has_twists:
        return _twisted_table(setup, tables, fight, occasion, opposing)
    return int(tables.numbers[affinities, opposing, 0, 0, 0])


@compiled
def _twisted_table(setup: Setup, tables: OddsTables, fight: Fight, occasion: Occasion, opposing: int) -> int:
    rerolls = min(MAX_REROLLS, bonus(setup, fight, GAIN.reroll, occasion))
    exploding = min(1, bonus(setup, fight, GAIN.exploding, occasion))
    success_on = lowest(setup, fight, GAIN.success_on, occasion)
    return int(tables.numbers[setup.stages[fight.stage].affinities, opposing, rerolls, exploding, success_on])


@inlined
def set_a_die(tables: OddsTables, fight: Fight, element: int) -> None:
    fight.table = tables.attuned[fight.table, element]


@inlined
def count_elements(setup: Setup, fight: Fight, occasion: Occasion, left: int) -> None:
    """Note which Yang dice the roll in hand leaves, and add the points that effects give for them."""
    fight.left = left
    fight.successes += bonus_for_dice_left(setup, fight, GAIN.extra_successes, occasion)
    fight.successes -= bonus_for_dice_left(setup, fight, GAIN.fewer_successes, occasion)
    if fight.logging:
        note_aids(setup, fight, occasion, for_dice_left=True)


@inlined
def difficulty_after_roll(setup: Setup, fight: Fight, who: int, difficulty: int) -> int:
    """Lower a difficulty by what effects give for the Yang dice that are left."""
    if not fight.left:
        return difficulty
    lowered_by = bonus_for_dice_left(setup, fight, GAIN.lower_difficulty, Occasion(ADVANCE, only(who), fight.facet))
    return max(1, difficulty - lowered_by)


@inlined
def put_dice_away(fight: Fight) -> None:
    fight.left = 0


@inlined
def keys_left(setup: Setup, fight: Fight, who: int) -> int:
    return int(setup.rules.key_words - fight.keys_marked[who])


@compiled
def mark_key(setup: Setup, fight: Fight, who: int) -> None:
    fight.key = 1
    fight.keys_marked[who] += 1
    fight.keys_spent[who] += 1
    log(setup, fight, EVENT.key, who, 0)
    if keys_left(setup, fight, who) == 0 and setup.rules.magic:
        fight.magic[who] = setup.rules.magic
        log(setup, fight, EVENT.refill, who, 0)


@inlined
def read_dice(setup: Setup, fight: Fight, who: int, outcome: tuple[int, int, int]) -> None:
    successes, edges, gm_points = outcome
    fight.thrown = successes
    safe = min(fight.safe_edges, edges)
    fight.successes = max(0, fight.successes + successes + safe)
    fight.edges = edges - safe
    fight.gm_points = gm_points
    fight.challenge += gm_points
    log(setup, fight, EVENT.rolled, who, 0)


@inlined
def take_edges(setup: Setup, fight: Fight, who: int, count: int) -> None:
    """Turn Edges into successes. The model's consequence is 1 Health for each."""
    fight.health[who] -= count
    fight.successes += count
    log(setup, fight, EVENT.edges, who, count)


@compiled
def spell_discount(setup: Setup, fight: Fight, who: int, successes: int) -> int:
    return discount(setup, fight, GAIN.cheaper_spell, Occasion(SPELL, only(who), NO_FACET), cost=successes)


@inlined
def spell_cost(setup: Setup, fight: Fight, who: int, successes: int) -> int:
    return max(0, successes - spell_discount(setup, fight, who, successes))


@compiled
def cast(setup: Setup, fight: Fight, who: int, successes: int) -> None:
    cost = spell_cost(setup, fight, who, successes)
    fight.magic[who] -= cost
    fight.magic_spent[who] += cost
    fight.facet = NO_FACET
    fight.successes = successes
    fight.gm_points = 0
    end_action(setup, fight, who, SPELL)
    log(setup, fight, EVENT.cast, who, cost)


@inlined
def contribute(setup: Setup, fight: Fight, who: int) -> None:
    successes = fight.successes
    fight.successes = 0
    fight.pool += successes
    log(setup, fight, EVENT.banked, who, successes)


@inlined
def advance(setup: Setup, fight: Fight, who: int, difficulty: int) -> bool:
    """Try to advance the Goal. Return False if the successes in hand and the pool together fall short."""
    shortfall = max(0, difficulty - fight.successes)
    if shortfall > fight.pool:
        log(setup, fight, EVENT.fell_short, who, 0)
        return False
    fight.pool -= shortfall
    fight.progress += 1
    log(setup, fight, EVENT.advanced, who, shortfall)
    follow_phase(setup, fight)
    return True


@inlined
def follow_phase(setup: Setup, fight: Fight) -> None:
    """Begin the phase that an advance has brought on, if any, even in mid-turn."""
    stage = setup.stage_at[fight.progress]
    if stage != fight.stage:
        fight.stage = stage
        log(setup, fight, EVENT.phase, NOBODY, stage)


@inlined
def end_action(setup: Setup, fight: Fight, who: int, moment: int) -> None:
    if fight.waiter_count:
        use_up_waiting(setup, fight, Occasion(moment, only(who), fight.facet), spared_gain=NOTHING)


@inlined
def end_without_buying(setup: Setup, fight: Fight, who: int, moment: int) -> None:
    """End a banked action that bought no advance. Its dice are spent, but a lower difficulty is not."""
    if fight.waiter_count:
        use_up_waiting(setup, fight, Occasion(moment, only(who), fight.facet), spared_gain=GAIN.lower_difficulty)
