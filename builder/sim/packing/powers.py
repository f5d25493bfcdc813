"""The party's powers, as tables of powers and of effects. Each gain of an effect is an effect there."""

from typing import NamedTuple

from builder.diagnostics import WrongCall
from builder.model.balance import Scenario
from builder.model.effects import Effect
from builder.model.entries import Power
from builder.model.gains import GAINS, Gain
from builder.model.names import key_of
from builder.sim.codes import (
    ADVANCE,
    ADVANCED,
    ANY_ROLL,
    ATTACKED,
    CONTRIBUTE,
    CONTRIBUTED,
    DOWN,
    EVERY_FACET,
    GAIN,
    HURT,
    NO_MOMENT,
    OPENING,
    PER,
    SPELL,
    TURN,
    UNLIMITED,
    all_below,
    only,
)
from builder.sim.packing.setup import facet_set
from builder.sim.records import MAX_EFFECTS
from builder.sim.records.setup import Setup

# For each value of `when`: the moment itself, and the moment for what happens at once because of it.
_DURING = {"opening": OPENING, "contribute": CONTRIBUTE, "advance": ADVANCE}
_AFTER = {
    "opening": OPENING,
    "contribute": CONTRIBUTED,
    "advance": ADVANCED,
    "attacked": ATTACKED,
    "hurt": HURT,
    "down": DOWN,
}
# The moments at which a gain of each timing is counted in, if it is not one for rolls.
_COUNTED = {"at once": NO_MOMENT, "guard": ATTACKED, "spell": SPELL, "choice": CONTRIBUTE | ADVANCE}
_FREE = 999  # more than any cost


class Owned(NamedTuple):
    who: int
    power: Power


def _applies(effect: Effect, gain: Gain) -> int:
    if gain.timing in _COUNTED:
        return _COUNTED[gain.timing]
    if effect.when in _DURING:
        return _DURING[effect.when]
    return ADVANCE if effect.goal or gain.timing == "advance" else ANY_ROLL


def _offered_at(power: Power, effect: Effect, gain: Gain) -> int:
    if power.cost.action:
        return TURN
    if effect.when and (effect.is_reaction or gain.timing == "at once"):
        return _AFTER[effect.when]
    if gain.timing in ("at once", "choice"):
        return TURN
    # A limited use is saved for the rounds, unless it is for the opening alone.
    return _applies(effect, gain) & ~OPENING or OPENING


def _is_always_at_work(power: Power, effect: Effect, gain: Gain) -> bool:
    plain_guard = effect.when == "attacked" and gain.timing == "guard" and effect.rounds == 0
    return power.is_free and gain.timing != "at once" and (plain_guard or not effect.is_reaction)


def pack_powers(scenario: Scenario, setup: Setup) -> list[Owned]:
    """Returns the powers that must be used, as they are numbered. Effects that are always at work follow theirs."""
    owned = [Owned(who, power) for who, fighter in enumerate(scenario.party) for power in fighter.powers]
    if sum(len(effect.gains) for _, power in owned for effect in power.effects) > MAX_EFFECTS:
        raise WrongCall(f"a party may have {MAX_EFFECTS} effects at most")
    usable, always = [], []
    for who, power in owned:
        gains = [(effect, GAINS[key]) for effect in power.effects for key in effect.gains]
        always += [(who, *pair) for pair in gains if _is_always_at_work(power, *pair)]
        if by_use := [pair for pair in gains if not _is_always_at_work(power, *pair)]:
            _add_power(scenario, setup, who, power, by_use)
            usable.append(Owned(who, power))
    setup.power_first[setup.powers] = setup.effects
    for who, effect, gain in always:
        setup.always[setup.effects] = True
        _add_effect(scenario, setup, who, effect, gain, lasting=True)
    gains_given = setup.gain[: setup.effects]
    setup.by_gain[: setup.effects] = gains_given.argsort(kind="stable")
    setup.gain_first[:] = [(gains_given < gain).sum() for gain in range(len(GAINS) + 1)]
    return usable


def _add_power(scenario: Scenario, setup: Setup, who: int, power: Power, gains: list[tuple[Effect, Gain]]) -> None:
    at, cost = setup.powers, power.cost
    setup.powers += 1
    setup.power_owner[at], setup.power_first[at] = who, setup.effects
    setup.power_uses[at] = power.uses.times if power.uses and power.uses.per != "round" else UNLIMITED
    setup.power_uses_a_round[at] = power.uses_a_round
    setup.power_magic[at], setup.power_health[at], setup.power_assist[at] = cost.magic, cost.health, cost.assist
    setup.power_advantage[at], setup.power_action[at] = cost.advantage, cost.action
    setup.power_free[at], setup.power_lasting[at] = power.is_free, power.uses_outlast_a_fight
    for effect, gain in gains:
        setup.power_moments[at] |= _offered_at(power, effect, gain)
        _add_effect(scenario, setup, who, effect, gain, lasting=effect.rounds != 0)
    setup.moments |= setup.power_moments[at]


def _add_effect(scenario: Scenario, setup: Setup, who: int, effect: Effect, gain: Gain, lasting: bool) -> None:
    at, amount, at_once = setup.effects, getattr(effect, gain.key), gain.timing == "at once"
    setup.effects += 1
    setup.gain[at], setup.per[at] = getattr(GAIN, gain.key), getattr(PER, key_of(effect.per or "nothing"))
    setup.gains |= only(setup.gain[at])
    if isinstance(amount, tuple):
        setup.frees[at] = facet_set(scenario, amount)
    elif amount == "half":
        setup.halves[at] = True
    else:
        setup.amount[at] = _FREE if amount == "free" else amount
    setup.owner[at], setup.at_once[at], setup.applies[at] = who, at_once, _applies(effect, gain)
    setup.covers[at] = _covered(effect, who, setup.party, stays=lasting and not at_once)
    setup.everyone[at] = effect.target == "party"
    setup.rounds[at] = UNLIMITED if effect.rounds is None else effect.rounds
    if gain.timing == "choice" and effect.target == "party":
        setup.rounds[at] = max(1, setup.rounds[at])  # so that the first to act does not use it up
    for_a_roll = gain.timing in ("roll", "advance")
    setup.needs_facet[at] = EVERY_FACET
    if effect.facet and (for_a_roll or (at_once and effect.when in _DURING)):
        setup.needs_facet[at] = facet_set(scenario, effect.facet)
    if effect.facet and for_a_roll:
        setup.facet_effects |= setup.covers[at]
    if setup.gain[at] == GAIN.extra_actions and effect.when == "contribute":
        setup.extras_contribute |= setup.covers[at]


def _covered(effect: Effect, who: int, party: int, stays: bool) -> int:
    """A gain that stays with one ally goes to the next in the party; a single one goes to whoever needs it."""
    if effect.target == "self":
        return only(who)
    if effect.target == "party":
        return all_below(party)
    allies = only((who + 1) % party) if stays else all_below(party)
    return allies & ~only(who)
