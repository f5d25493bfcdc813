"""Gives an arena's party the props of a situation, and one of its members the powers."""

from collections.abc import Sequence

from msgspec import structs

from builder.systems.harmony.balance.worth.situations import ANY_EMOTION, Situation
from builder.systems.harmony.model.balance import Scenario
from builder.systems.harmony.model.effects import Cost, Effect
from builder.systems.harmony.model.entries import Emotion, Hex, Power
from builder.systems.harmony.rules.flower import holding
from builder.systems.harmony.sim.scenario import bare

# What cleared boxes are spent on, by those who have nothing of their own.
_STOCK_ASSIST = Power(kind="assists", id="", name="", effects=(Effect(extra_successes=2),), cost=Cost(assist=1))


def without_and_with(arena: Scenario, situation: Situation, track: int) -> tuple[Scenario, Scenario]:
    """Make two fights that differ only in the powers. `track` is the boxes of their holder's Assist Pool."""
    powers = [power.as_power(at) for at, power in enumerate(situation.powers)]
    holder = _best_holder(arena, powers)
    without = _with_props(arena, situation, holder, powers)
    return without, _with_powers(without, powers, holder, track)


def _best_holder(scenario: Scenario, powers: Sequence[Power]) -> int:
    """Choose the member who is best at the Facets that the effects name, as the players would."""
    named = {facet for power in powers for effect in power.effects for facet in effect.facet}
    places = [at for at, name in enumerate(scenario.rules.facets.names) if name in named]
    scores = [max((fighter.facets[at] for at in places), default=0) for fighter in scenario.party]
    return scores.index(max(scores))


def _with_props(arena: Scenario, situation: Situation, holder: int, powers: Sequence[Power]) -> Scenario:
    """Put each prop with whoever carries it: an emotion at its weakest step, and an item with all its dots."""
    size = len(arena.party)
    things = {thing.address: thing for thing in (prop.as_power(0) for prop, _ in situation.props)}
    brought = {power.address for power in powers}  # the holder has these only with the powers
    carried: list[dict[str, Hex]] = [{} for _ in range(size)]
    for prop, target in situation.props:
        thing = things[prop.as_power(0).address]
        hex_ = structs.replace(holding(thing), dots=arena.rules.resonance.dots if thing.kind == "items" else 0)
        carriers = {None: [], "self": [holder], "ally": [(holder + 1) % size], "party": list(range(size))}[target]
        for who in carriers:
            if who != holder or thing.address not in brought:
                carried[who][thing.address] = hex_
    stirred = {prop.as_power(0).address for prop, target in situation.props if target is None}

    def powers_of(who: int) -> tuple[Power, ...]:
        within_reach = (thing for address, thing in things.items() if address in stirred or address in carried[who])
        return tuple(bare(thing) for thing in within_reach if thing.effects)

    weak_to = (situation.weak_to,) if situation.weak_to else ()
    return structs.replace(
        arena,
        party=tuple(structs.replace(one, powers=powers_of(who)) for who, one in enumerate(arena.party)),
        start=tuple(structs.replace(one, loose=tuple(carried[who].values())) for who, one in enumerate(arena.start)),
        stages=tuple(structs.replace(stage, weak_to=weak_to) for stage in arena.stages),
        givable=tuple(holding(thing) for address, thing in things.items() if address in stirred),
    )


def _with_powers(without: Scenario, powers: Sequence[Power], holder: int, track: int) -> Scenario:
    effects = [effect for power in powers for effect in power.effects]
    party = list(without.party)
    start = list(without.start)
    refills = any(effect.refill_assist for effect in effects)
    if refills:
        # With no box to spare, so that only the cleared ones are gained.
        boxes = without.rules.classes.assist_pool
        party = [structs.replace(one, powers=(*one.powers, _STOCK_ASSIST), track=boxes) for one in party]
        start = [structs.replace(one, assist=max(0, boxes - 1)) for one in start]
    if not refills or any(power.cost.assist for power in powers):
        party[holder] = structs.replace(without.party[holder], track=track)
        start[holder] = without.start[holder]
    carried = [power for power in powers if power.kind]
    if any(ANY_EMOTION.id in effect.feeling for effect in effects):
        carried.append(ANY_EMOTION)
    start[holder] = structs.replace(start[holder], loose=(*map(at_middle_step, carried), *start[holder].loose))
    own = {power.address for power in powers}
    others = (power for power in party[holder].powers if power.address not in own)
    party[holder] = structs.replace(party[holder], powers=(*map(bare, powers), *others))
    return structs.replace(without, party=tuple(party), start=tuple(start))


def at_middle_step(thing: Power) -> Hex:
    return holding(thing, (len(thing.steps) + 1) // 2) if isinstance(thing, Emotion) else holding(thing)
