"""The party's powers, as Power and Effect records. Each gain of an effect has an Effect record of its own."""

from collections.abc import Iterable
from typing import NamedTuple

from builder.diagnostics import WrongCall
from builder.model.names import key_of
from builder.schema.referents import ANY
from builder.systems.harmony.model import effects, entries
from builder.systems.harmony.model.balance import Scenario
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.gains import GAINS, Gain
from builder.systems.harmony.rules.moments import offered_at, parts_of
from builder.systems.harmony.rules.neighbours import fits
from builder.systems.harmony.rules.timing import counts_at, is_always_at_work
from builder.systems.harmony.sim import codes
from builder.systems.harmony.sim.codes import (
    ANYTHING,
    EMPTY,
    EVERY_FACET,
    GAIN,
    MAX_IN_A_SET,
    NO_POWER,
    NOTHING,
    PER,
    UNLIMITED,
    all_below,
    has,
    only,
)
from builder.systems.harmony.sim.packing.indexes import index_carried_effects, index_effects, index_powers
from builder.systems.harmony.sim.packing.odds import WaysToRoll, elements_counted, has_elements
from builder.systems.harmony.sim.packing.party import Numbering
from builder.systems.harmony.sim.packing.setup import facet_set
from builder.systems.harmony.sim.packing.worths import Worths
from builder.systems.harmony.sim.records import MAX_EFFECTS
from builder.systems.harmony.sim.records.setup import Effect, Member, Power, Setup
from builder.systems.harmony.sim.records.tables import OddsTables

_FREE = 999  # as a discount: more than any cost
_SHARE_PAID_FOR = 0.5  # of the rolls after which a power with a cost or a limit could be used
_NAMING = ("attuned", "stir", "calm", "cure")  # the gains that name something in place of an amount
_ROLLS = ("opening", "contribute", "advance")  # the values of `when` that name a roll
_MOMENTS = {
    "opening": codes.OPENING,
    "contribute": codes.CONTRIBUTE,
    "advance": codes.ADVANCE,
    "turn": codes.TURN,
    "spell": codes.SPELL,
    "contributed": codes.CONTRIBUTED,
    "advanced": codes.ADVANCED,
    "aimed": codes.AIMED,
    "attacked": codes.ATTACKED,
    "hurt": codes.HURT,
    "down": codes.DOWN,
}


class OwnedPower(NamedTuple):
    who: int
    power: entries.Power


class _OwnedGain(NamedTuple):
    """One gain of one effect of a member's power."""

    who: int
    power: entries.Power
    effect: effects.Effect
    gain: Gain


class PackedPowers(NamedTuple):
    """The powers that must be used, and the power behind each effect, both in the order of their numbers."""

    usable: list[OwnedPower]
    by_effect: list[OwnedPower]


def pack_powers(
    scenario: Scenario, setup: Setup, numbering: Numbering, ways: WaysToRoll, tables: OddsTables
) -> PackedPowers:
    """Add the party's powers to a Setup."""
    owned_powers = _owned_powers(scenario)
    if sum(len(effect.gains) for _, power in owned_powers for effect in power.effects) > MAX_EFFECTS:
        raise WrongCall(f"a party may have {MAX_EFFECTS} effects at most")
    packer = _Packer(scenario, setup, numbering, Worths(scenario, setup, ways, tables))
    usable = []
    always_at_work = []
    for owned in owned_powers:
        by_use = []
        for gain in filter(packer.can_count, _gains_of(owned)):
            if is_always_at_work(gain.power, gain.effect, gain.gain):
                always_at_work.append(gain)
            else:
                by_use.append(gain)
        if by_use:
            packer.add_power(owned, by_use)
            usable.append(owned)
    setup.first_always_at_work = setup.effect_count
    for member in setup.members[: setup.party_size]:
        member.first_always_at_work = member.carried_count
    for gain in always_at_work:
        packer.add_effect(gain, always_at_work=True)
    index_effects(setup)
    index_powers(setup)
    index_carried_effects(setup, len(numbering.states.all))
    setup.has_twists = any(twist.rerolls or twist.exploding or twist.success_on for _, twist in ways)
    setup.counts_elements = bool(elements_counted(scenario))
    return PackedPowers(usable, packer.by_effect)


def _owned_powers(scenario: Scenario) -> list[OwnedPower]:
    owned = []
    for who, fighter in enumerate(scenario.party):
        for power in fighter.powers:
            owned += [OwnedPower(who, part) for part in parts_of(power)]
    return owned


def _gains_of(owned: OwnedPower) -> list[_OwnedGain]:
    who, power = owned
    return [_OwnedGain(who, power, effect, GAINS[key]) for effect in power.effects for key in effect.gains]


def _moment_set(names: Iterable[str]) -> int:
    return sum(_MOMENTS[name] for name in names)


class _Packer:
    """A writer of Power and Effect records, each after the last, into one Setup."""

    def __init__(self, scenario: Scenario, setup: Setup, numbering: Numbering, worths: Worths) -> None:
        self.scenario = scenario
        self.setup = setup
        self.numbering = numbering
        self.worths = worths
        self.addresses_in_slots = [
            {hex_.address for hex_ in (*start.hexes, *start.loose, *scenario.givable)} for start in scenario.start
        ]
        self.next_tos: list[tuple[effects.Neighbour, ...]] = []
        self.by_effect: list[OwnedPower] = []

    def can_count(self, owned: _OwnedGain) -> bool:
        """Tell whether this fight has what a gain works on."""
        effect, key = owned.effect, owned.gain.key
        if (key == "attuned" or effect.per_element) and not has_elements(self.scenario):
            return False
        if key == "stir" and self._state_stirred(effect) is None:
            return False
        return owned.gain.timing != "resonance"

    def _state_stirred(self, effect: effects.Effect) -> int | None:
        givable = (hex_ for hex_ in self.scenario.givable if hex_.address == f"emotions/{effect.stir}")
        return next((self.numbering.states.numbers[hex_] for hex_ in givable), None)

    def add_power(self, owned: OwnedPower, gains: list[_OwnedGain]) -> None:
        setup = self.setup
        who, power = owned
        packed = setup.powers[setup.power_count]
        packed.number = setup.power_count
        setup.power_count += 1
        packed.owner = who
        packed.thing = self._thing(who, power)
        packed.uses = power.uses.times if power.uses and power.uses.per != "round" else UNLIMITED
        packed.uses_a_round = power.uses_a_round
        packed.uses_outlast_fight = power.uses_outlast_a_fight
        packed.tally = self.numbering.tallies.get((who, power.address), 0)
        _pack_cost(packed, power)
        has_drawback = any(one.gain.drawback for one in gains)
        moves_feelings = [one for one in gains if one.gain.key in ("stir", "calm")]
        is_set_off = any(one.effect.when and one.effect.calm != ANY for one in moves_feelings)
        packed.is_forced = power.only_harms or (power.is_free and (has_drawback or is_set_off))
        packed.needs_thought = bool(moves_feelings)
        packed.first_effect = setup.effect_count
        for one in gains:
            packed.moments |= _moment_set(offered_at(power, one.effect, one.gain))
            self.add_effect(one, always_at_work=False)
        packed.end_effect = setup.effect_count
        setup.moments |= packed.moments

    def add_effect(self, owned: _OwnedGain, always_at_work: bool) -> None:
        setup = self.setup
        who, power, effect, gain = owned
        self.by_effect.append(OwnedPower(who, power))
        packed = setup.effects[setup.effect_count]
        packed.number = setup.effect_count
        setup.effect_count += 1
        packed.owner = who
        packed.power = NO_POWER if always_at_work else setup.power_count - 1
        packed.gain = GAIN._fields.index(gain.key)
        setup.gains |= only(packed.gain)
        packed.is_always_at_work = always_at_work
        packed.is_at_once = gain.timing == "at once"
        packed.is_for_everyone = effect.target == "party"
        packed.applies = _moment_set(counts_at(effect, gain))
        packed.rounds = _rounds_of(effect, gain)
        lasts = always_at_work or effect.rounds != 0
        packed.covers = _covered(owned, setup.party_size, stays=lasts and not packed.is_at_once)
        self._pack_amount(packed, owned)
        self._pack_conditions(packed, owned)
        self._pack_facets(packed, owned)
        self._pack_worths(packed, owned)
        if always_at_work:
            for member in self._members_in(packed.covers):
                member.constant_gains |= only(packed.gain)
        if gain.key == "extra_actions" and effect.when == "contribute":
            for member in self._members_in(packed.covers):
                member.extras_must_contribute = True

    def _members_in(self, members: int) -> list[Member]:
        return [self.setup.members[who] for who in range(self.setup.party_size) if has(members, who)]

    def _thing(self, who: int, power: entries.Power) -> int:
        """Find what must be carried for a power, or NOTHING. An item that is in no slot cannot be lost."""
        is_in_a_slot = power.address in self.addresses_in_slots[who]
        return self.numbering.things[power.address] if is_in_a_slot else NOTHING

    def _pack_amount(self, packed: Effect, owned: _OwnedGain) -> None:
        packed.per = PER._fields.index(key_of(owned.effect.per or "nothing"))
        amount = getattr(owned.effect, owned.gain.key)
        if owned.gain.key in _NAMING:
            packed.amount = 1
            packed.names = self._named_by(owned)
        elif isinstance(amount, tuple):
            packed.frees = facet_set(self.scenario, amount)
        elif amount == "half":
            packed.halves = True
        elif amount == "free":
            packed.amount = _FREE
        else:
            packed.amount = amount

    def _named_by(self, owned: _OwnedGain) -> int:
        effect, key = owned.effect, owned.gain.key
        name = getattr(effect, key)
        if key == "attuned":
            return CYCLE.index(name)
        if key == "stir":
            return self._state_stirred(effect) or EMPTY
        kind = "emotions" if key == "calm" else "afflictions"
        return ANYTHING if name == ANY else self.numbering.things.get(f"{kind}/{name}", NOTHING)

    def _next_to(self, next_to: tuple[effects.Neighbour, ...]) -> int:
        """Give a `next_to` a number, and mark the states that fit it. Return the set of that number."""
        if next_to not in self.next_tos:
            if len(self.next_tos) == MAX_IN_A_SET:
                raise WrongCall(f'a simulated party may have {MAX_IN_A_SET} different "next_to" conditions at most')
            for number, hex_ in enumerate(self.numbering.states.all):
                if fits(hex_, next_to, tags={}):  # a Scenario has entries in the place of tags
                    self.setup.hexes.states[number].fits |= only(len(self.next_tos))
            self.next_tos.append(next_to)
        return only(self.next_tos.index(next_to))

    def _pack_conditions(self, packed: Effect, owned: _OwnedGain) -> None:
        who, power, effect, _ = owned
        things = self.numbering.things
        emotions = [f"emotions/{id_}" for id_ in effect.feeling]
        packed.thing = self._thing(who, power)
        packed.feeling = sum(only(things[address]) for address in emotions if address in things)
        packed.health_at_most = effect.health_at_most or UNLIMITED
        has_no_step = effect.per == "step" and not emotions and power.kind != "emotions"
        is_never_felt = bool(emotions) and not packed.feeling
        is_in_no_hex = packed.thing == NOTHING or not self.numbering.flower_size
        has_no_neighbours = is_in_no_hex if effect.next_to else effect.per == "neighbour"
        if effect.next_to and not has_no_neighbours:
            packed.next_to = self._next_to(effect.next_to)
            self.setup.members[who].next_tos |= packed.next_to
            for number, hex_ in enumerate(self.numbering.states.all):
                if hex_.address == power.address:
                    self.setup.hexes.states[number].has_next_to = True
        packed.from_round = UNLIMITED if has_no_step or is_never_felt or has_no_neighbours else effect.from_round
        packed.is_conditional = any((packed.thing != NOTHING, packed.feeling, effect.health_at_most, packed.from_round))

    def _pack_facets(self, packed: Effect, owned: _OwnedGain) -> None:
        """Note which Facets an effect needs, and what that means for the rolls of those who gain it."""
        who, _, effect, gain = owned
        is_for_a_roll = gain.timing in ("roll", "advance")
        follows_a_roll = packed.is_at_once and effect.when in _ROLLS
        packed.needs_facet = EVERY_FACET
        if effect.facet and (is_for_a_roll or follows_a_roll):
            packed.needs_facet = facet_set(self.scenario, effect.facet)
        if not is_for_a_roll:
            return
        if effect.facet:
            for member in self._members_in(packed.covers):
                member.has_facet_effects = True
        if not packed.is_always_at_work or has(packed.needs_facet, self.setup.members[who].best_for_goal):
            packed.roll_worth = self.worths.in_a_roll(who, effect, gain)

    def _pack_worths(self, packed: Effect, owned: _OwnedGain) -> None:
        """Note what the policies need in order to weigh a change to the flower, or the setting of a die."""
        who, power, effect, gain = owned
        is_for_a_roll = gain.timing in ("roll", "advance")
        worth = packed.roll_worth if is_for_a_roll else self.worths.outside_a_roll(packed, gain)
        gainers = self._members_in(packed.covers)
        if worth and (packed.thing != NOTHING or packed.feeling):
            packed.carried_worth = worth * (len(gainers) if packed.is_for_everyone else 1)
            owner = self.setup.members[who]
            owner.carried_effects[owner.carried_count] = packed.number
            owner.carried_count += 1
        if effect.per_element and packed.is_at_once and effect.when in ("contribute", "advance"):
            share_used = 1 if power.is_free else _SHARE_PAID_FOR
            for member in gainers:
                member.after_roll_worth[CYCLE.index(effect.per_element)] += worth * share_used


def _pack_cost(packed: Power, power: entries.Power) -> None:
    cost = power.cost
    packed.is_free = power.is_free
    packed.magic_cost = cost.magic
    packed.health_cost = cost.health
    packed.assist_cost = cost.assist
    packed.advantage_cost = cost.advantage
    packed.takes_action = cost.action
    cannot_pay = (cost.steps and power.kind != "emotions") or (cost.dots and power.kind != "items")
    packed.wear_cost = UNLIMITED if cannot_pay else cost.steps + cost.dots


def _rounds_of(effect: effects.Effect, gain: Gain) -> int:
    if effect.rounds is None:
        return UNLIMITED
    if gain.timing == "choice" and effect.target == "party":
        return max(1, effect.rounds)  # so that the first to act does not use it up
    return effect.rounds


def _covered(owned: _OwnedGain, party_size: int, stays: bool) -> int:
    """Give the set of members who can gain an effect.

    A gain that `stays` with one ally goes to the next in the party. A single one goes to whoever needs it.
    """
    who, _, effect, gain = owned
    allies = all_below(party_size) & ~only(who)
    if gain.timing == "aim" or (gain.for_others and effect.target == "self" and effect.when != "down"):
        return allies
    if effect.target == "self":
        return only(who)
    if effect.target == "party":
        return all_below(party_size)
    if stays:
        return allies & only((who + 1) % party_size)
    return allies
