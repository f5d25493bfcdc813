"""The order of play. It asks the policies what to do and chance how the dice fall, and has the steps apply both."""

from builder.systems.harmony.sim import chance
from builder.systems.harmony.sim.codes import (
    ADVANCE,
    ADVANCED,
    AIMED,
    CHOICE,
    CONTRIBUTE,
    CONTRIBUTED,
    DOWN,
    EVERYONE,
    GAIN,
    HURT,
    NO_ACTION,
    NO_ELEMENT,
    NO_FACET,
    NO_MOMENT,
    NO_POWER,
    NOTHING,
    OPENING,
    SPELL,
    TURN,
    allows_facet,
    has,
    only,
)
from builder.systems.harmony.sim.jit import compiled, first_in, inlined
from builder.systems.harmony.sim.policies import choices
from builder.systems.harmony.sim.records.fight import Occasion, Party
from builder.systems.harmony.sim.records.plan import Context
from builder.systems.harmony.sim.steps import actions, gm, powers, rounds
from builder.systems.harmony.sim.steps.effects import attunements, effect_at, places_in
from builder.systems.harmony.sim.steps.hexes import item_count, slot_of_item

_MOST_ACTIONS = 8  # of one character in one turn


@compiled
def play(context: Context, party: Party) -> None:
    """Play one fight. The party is not changed: its state afterwards is left in `context.fight`."""
    setup, fight = context.setup, context.fight
    rounds.begin(setup, party, fight)
    choices.forget_last_fight(context.plan)
    if setup.rules.has_opening:
        _roll_for_slip(context)
        _opening(context)
    while rounds.is_open(setup, fight) and fight.round_number < setup.rules.max_rounds:
        rounds.start_round(setup, fight)
        _roll_for_slip(context)
        _players_turn(context)
        _gm_turn(context)


@inlined
def _roll_for_slip(context: Context) -> None:
    slips = choices.slips(context.plan, chance.for_slip(context.fight))
    rounds.mind_nearness(context.fight, not slips)
    if slips and context.plan.slips < 1:  # it is no news of a party that always does
        rounds.log_slip(context.setup, context.fight)


@inlined
def _opening(context: Context) -> None:
    setup, fight = context.setup, context.fight
    for who in range(setup.party_size):
        if fight.stands[who]:
            occasion = Occasion(OPENING, only(who), setup.rules.opening_facet)
            _offer_powers(context, occasion)
            _roll(context, who, occasion, lap=0, declared=0)
            actions.contribute(setup, fight, who)
            actions.end_action(setup, fight, who, OPENING)
            actions.put_dice_away(fight)


@inlined
def _players_turn(context: Context) -> None:
    """Have everyone act once, and then take any extra actions, lap after lap."""
    setup, fight = context.setup, context.fight
    laps = _MOST_ACTIONS if has(setup.gains, GAIN.extra_actions) else 1
    for lap in range(laps):
        anyone_acted = False
        for who in range(setup.party_size):
            has_an_action = lap == 0 or fight.extra_actions[who] != 0
            if has_an_action and fight.stands[who] and not rounds.is_won(setup, fight):
                anyone_acted = True
                _character_turn(context, who, lap)
        if not anyone_acted:
            break
    rounds.end_players_turn(setup, fight)


@inlined
def _character_turn(context: Context, who: int, lap: int) -> None:
    setup, fight = context.setup, context.fight
    if lap > 0:
        rounds.take_extra_action(fight, who)
    else:
        power_took_action = _offer_powers(context, Occasion(TURN, only(who), NO_FACET))
        if power_took_action or rounds.is_won(setup, fight):
            return
    moment_after = _act(context, who, lap)
    if not rounds.is_won(setup, fight):
        _offer_powers(context, Occasion(moment_after, only(who), fight.facet))
    actions.put_dice_away(fight)


@inlined
def _act(context: Context, who: int, lap: int) -> int:
    """Play one action, a roll or a spell, and return the moment after it."""
    setup, fight = context.setup, context.fight
    facet = choices.facet_for_goal(context, who)
    spell = 0
    if setup.rules.magic and choices.casts(context, who, facet):
        spell = _cast(context, who)
    if spell:
        facet = NO_FACET
    difficulty = actions.difficulty_for(setup, fight, who, facet)
    must_contribute = lap > 0 and setup.members[who].extras_must_contribute
    if must_contribute or not allows_facet(setup.goal_facets, facet):
        moment = CONTRIBUTE
    elif setup.rules.banks_surplus:
        moment = CONTRIBUTE | ADVANCE  # where every roll is banked, one that could advance does both
    elif choices.declares_advance(context, who, facet, difficulty, spell):
        moment = ADVANCE
    else:
        moment = CONTRIBUTE
    if not spell:
        if moment == CONTRIBUTE:
            facet = choices.facet_to_contribute(context, who, facet)
        occasion = Occasion(moment, only(who), facet)
        _offer_powers(context, occasion)
        difficulty = actions.difficulty_for(setup, fight, who, facet)  # a power may have changed it
        declared = difficulty if moment == ADVANCE else 0
        _roll(context, who, occasion, lap=lap, declared=declared)
        difficulty = actions.difficulty_after_roll(setup, fight, who, difficulty)
    return _spend_successes(context, who, moment, difficulty)


@inlined
def _spend_successes(context: Context, who: int, moment: int, difficulty: int) -> int:
    """Bank the successes in hand, or advance with them, or both. Return the moment after that."""
    setup, fight = context.setup, context.fight
    moment_after = NO_MOMENT
    if moment & CONTRIBUTE:
        actions.contribute(setup, fight, who)
        moment_after = CONTRIBUTED
        can_buy = moment & ADVANCE != 0 and difficulty <= fight.pool
        if not (can_buy and choices.buys_advance(context, who, difficulty)):
            actions.end_without_buying(setup, fight, who, moment)
            return moment_after
    actions.end_action(setup, fight, who, moment)
    if actions.advance(setup, fight, who, difficulty):
        moment_after |= ADVANCED
    return moment_after


@inlined
def _roll(context: Context, who: int, occasion: Occasion, lap: int, declared: int) -> None:
    """Make a roll, with its Key word and Edges. `declared` is the difficulty of a declared advance, or 0."""
    setup, fight = context.setup, context.fight
    actions.gather_dice(setup, context.tables, fight, who, occasion)
    if actions.keys_left(setup, fight, who) > 0 and choices.marks_key(context, who):
        actions.mark_key(setup, fight, who)
    if setup.counts_elements or has(setup.gains, GAIN.attuned):
        _attend_to_elements(context, who, occasion, lap)
    actions.read_dice(setup, fight, who, chance.throw(context, who, lap))
    if setup.rules.takes_edges and fight.edges:
        taken = choices.edges_to_take(context, who, declared)
        if taken:
            actions.take_edges(setup, fight, who, taken)


@compiled
def _attend_to_elements(context: Context, who: int, occasion: Occasion, lap: int) -> None:
    """Let a die of the roll in hand be set, and then count the dice that its throw will leave."""
    setup, fight = context.setup, context.fight
    elements = attunements(setup, fight, occasion) if fight.dice else 0
    if elements:
        element = choices.element_to_set(context, who, occasion, elements)
        if element != NO_ELEMENT:
            actions.set_a_die(context.tables, fight, element)
    if setup.counts_elements:
        actions.count_elements(setup, fight, occasion, chance.dice_left(context, who, lap))


@compiled
def _cast(context: Context, who: int) -> int:
    """Cast a spell. Return its successes, or 0 if no Magic is left for it after all."""
    _offer_powers(context, Occasion(SPELL, only(who), NO_FACET))
    successes = choices.spell_size(context, who)
    if successes:
        actions.cast(context.setup, context.fight, who, successes)
    return successes


@inlined
def _gm_turn(context: Context) -> None:
    setup, fight = context.setup, context.fight
    if fight.any_ongoing and rounds.is_open(setup, fight):
        _ongoing_damage(context)
    turn = 0
    while turn < setup.stages[fight.stage].turns and rounds.is_open(setup, fight):  # a reaction may bring on a phase
        if fight.turns_lost:
            gm.lose_turn(setup, fight)
        else:
            _gm_action(context, turn)
        turn += 1


@compiled
def _ongoing_damage(context: Context) -> None:
    setup, fight = context.setup, context.fight
    for who in range(setup.party_size):
        if fight.ongoing[who]:
            moment = gm.suffer_ongoing(setup, fight, who)
            _offer_powers(context, Occasion(moment, only(who), NO_FACET))


@inlined
def _gm_action(context: Context, turn: int) -> None:
    setup, fight = context.setup, context.fight
    gm.come_to_act(fight)
    number = choices.gm_action(context, chance.for_gm_action(fight, turn))
    if number == NO_ACTION:
        gm.pass_turn(setup, fight)
        return
    action = setup.actions[number]
    if action.hits_all:
        target = EVERYONE
    else:
        target = choices.gm_target(context, action, chance.for_gm_target(fight, turn))
    gm.take_action(setup, fight, number, target)
    if has(setup.gains, GAIN.take_hit) and target != EVERYONE:
        _offer_to_step_in(context)
    choices.weigh_blow(context)
    _offer_powers(context, gm.attack_in_hand(setup, fight))
    cost = gm.defence_cost(setup, fight)
    turns_left = setup.stages[fight.stage].turns - turn - 1
    if cost <= fight.pool and choices.defends(context, cost, turns_left):
        gm.defend(setup, fight, cost)
        gm.end_action(setup, fight)
    else:
        _land_blow(context, turn)


@inlined
def _land_blow(context: Context, turn: int) -> None:
    """Hit all its victims, and then let them react. So a guard that is gained by being hurt is for the next blow."""
    setup, fight = context.setup, context.fight
    action = gm.action_in_hand(setup, fight)
    if action.rolls_harm:
        _roll_harm(context, turn)
    gm.sap(setup, fight)
    victims = range(setup.party_size) if fight.target == EVERYONE else range(fight.target, fight.target + 1)
    hurt = fallen = 0
    for who in victims:
        if fight.stands[who]:
            item_slot = _item_hit(context, who, turn) if action.dots else NOTHING
            moment = gm.hit(setup, fight, who, item_slot)
            if moment == HURT:
                hurt |= only(who)
            elif moment == DOWN:
                fallen |= only(who)
    gm.end_action(setup, fight)
    if setup.moments & (HURT | DOWN):
        _offer_after_blow(context, hurt, fallen)


@compiled
def _roll_harm(context: Context, turn: int) -> None:
    setup, plan, fight = context.setup, context.plan, context.fight
    damage = choices.unless_scripted(plan, CHOICE.damage, chance.harm(setup, fight, turn, 0))
    drain = choices.unless_scripted(plan, CHOICE.drain, chance.harm(setup, fight, turn, 1))
    gm.read_harm(setup, fight, damage, drain)


@compiled
def _item_hit(context: Context, who: int, turn: int) -> int:
    """Pick evenly among a character's items. Return its slot, or NOTHING if they have none."""
    setup, fight = context.setup, context.fight
    count = item_count(setup, fight, who)
    if not count:
        return NOTHING
    place = choices.unless_scripted(context.plan, CHOICE.item, int(chance.for_item(fight, turn, who) * count))
    return slot_of_item(setup, fight, who, place % count)


@compiled
def _offer_after_blow(context: Context, hurt: int, fallen: int) -> None:
    for who in range(context.setup.party_size):
        if has(fallen, who):
            gm.turn_to_fallen(context.fight, who)
            _offer_powers(context, Occasion(DOWN, only(who), NO_FACET))
        elif has(hurt, who):
            _offer_powers(context, Occasion(HURT, only(who), NO_FACET))


@compiled
def _offer_to_step_in(context: Context) -> None:
    setup, fight = context.setup, context.fight
    _offer_powers(context, Occasion(AIMED, only(fight.target), NO_FACET))
    for place in places_in(setup.by_gain, GAIN.take_hit, only(fight.target)):
        effect = effect_at(setup, place)
        if gm.can_step_in(setup, fight, effect) and choices.takes_hit(context, effect.owner):
            gm.step_in(setup, fight, effect)
            return


@inlined
def _offer_powers(context: Context, occasion: Occasion) -> bool:
    """Offer each power that can be used on an occasion. Return True if one took a character's action."""
    if not context.setup.moments & occasion.moment:
        return False
    return _offer_each(context, occasion)


@compiled
def _offer_each(context: Context, occasion: Occasion) -> bool:
    setup, fight = context.setup, context.fight
    last_chosen = NO_POWER
    for place in places_in(setup.by_moment, first_in(occasion.moment), occasion.members):
        power = setup.powers[setup.by_moment.numbers[place]]
        while powers.can_use(setup, fight, power, occasion):
            if not power.is_forced:
                if not choices.uses_power(context, power, occasion, last_chosen):
                    break
                last_chosen = power.number
            powers.use(setup, fight, power, occasion.moment)
            if power.takes_action:
                return True
    return False
