"""From the party's powers to the kernel's tables of powers and effects."""

from builder.diagnostics import WrongCall
from builder.model.balance import Scenario
from builder.model.effects import GAINS, GUARD_GAINS, INSTANT_GAINS, REACTIONS, Cost, Effect
from builder.model.entries import Power
from builder.sim import codes as w
from builder.sim.records import MAX_EFFECTS, Setup

_WHEN = {"opening": w.OPENING, "contribute": w.CONTRIBUTE, "advance": w.ADVANCE}
_AFTER = {"opening": w.OPENING, "contribute": w.CONTRIBUTED, "advance": w.ADVANCED}
_REACT = {"attacked": w.ATTACKED, "hurt": w.HURT, "down": w.DOWN}
_FOR_EVER = 1000


def facet_mask(scenario: Scenario, facets: tuple[str, ...]) -> int:
    names = scenario.rules.facets.names
    return sum(1 << at for at, name in enumerate(names) if name in facets or "all" in facets)


def _applies(effect: Effect, gain: str) -> int:
    """The moments at which a gain is counted in."""
    if gain in INSTANT_GAINS:
        return 0
    if gain in GUARD_GAINS:
        return w.ATTACKED
    if gain in ("cheaper_spell", "unblock"):
        return w.SPELL if gain == "cheaper_spell" else w.CONTRIBUTE | w.ADVANCE
    if effect.when in _WHEN:
        return _WHEN[effect.when]
    return w.ADVANCE if effect.goal or gain == "lower_difficulty" else w.OPENING | w.CONTRIBUTE | w.ADVANCE


def _trigger(power: Power, effect: Effect, gain: str) -> int:
    """The moments at which the power is offered."""
    if power.cost.action:
        return w.TURN
    if effect.when in _REACT:
        return _REACT[effect.when]
    if gain in INSTANT_GAINS or gain == "unblock":
        return _AFTER.get(effect.when or "", w.TURN) if gain != "unblock" else w.TURN
    return _applies(effect, gain) & ~w.OPENING or w.OPENING


def _is_standing(power: Power, effect: Effect, gain: str) -> bool:
    free = power.uses is None and power.cost == Cost()
    waits = effect.when in REACTIONS and not (effect.when == "attacked" and gain in GUARD_GAINS and effect.rounds == 0)
    return free and gain not in INSTANT_GAINS and not waits


def pack_powers(scenario: Scenario, setup: Setup) -> list[Power]:
    """Returns the powers that must be used, in the kernel's order. Standing effects follow theirs."""
    owned = [(who, power) for who, member in enumerate(scenario.party) for power in member.powers]
    if sum(len(effect.gains) for _, power in owned for effect in power.effects) > MAX_EFFECTS:
        raise WrongCall(f"a party may have {MAX_EFFECTS} effects at most")
    usable, standing = [], []
    for who, power in owned:
        gains = [(effect, gain) for effect in power.effects for gain in effect.gains]
        standing += [(who, *pair) for pair in gains if _is_standing(power, *pair)]
        if triggered := [pair for pair in gains if not _is_standing(power, *pair)]:
            _add_power(scenario, setup, who, power, triggered)
            usable.append(power)
    setup.power_first[setup.powers] = setup.effects
    for who, effect, gain in standing:
        setup.always[setup.effects] = 1
        _add_effect(scenario, setup, who, effect, gain, lasting=True)
    order = sorted(range(setup.effects), key=lambda at: setup.gain[at])
    setup.by_gain[: setup.effects] = order
    setup.gain_first[:] = [sum(setup.gain[at] < gain for at in order) for gain in range(len(GAINS) + 1)]
    return usable


def _add_power(scenario: Scenario, setup: Setup, who: int, power: Power, gains: list[tuple[Effect, str]]) -> None:
    at, cost = setup.powers, power.cost
    setup.powers += 1
    setup.power_owner[at], setup.power_first[at] = who, setup.effects
    setup.power_uses[at] = power.uses.times if power.uses and power.uses.per != "round" else _FOR_EVER
    setup.power_magic[at], setup.power_health[at], setup.power_assist[at] = cost.magic, cost.health, cost.assist
    setup.power_advantage[at], setup.power_action[at] = cost.advantage, cost.action
    for effect, gain in gains:
        setup.power_moments[at] |= _trigger(power, effect, gain)
        _add_effect(scenario, setup, who, effect, gain, lasting=effect.rounds != 0)
    setup.moments |= setup.power_moments[at]


def _add_effect(scenario: Scenario, setup: Setup, who: int, effect: Effect, gain: str, lasting: bool) -> None:
    at, amount, everyone = setup.effects, getattr(effect, gain), (1 << setup.party) - 1
    setup.effects += 1
    setup.gain[at], setup.owner[at], setup.per[at] = GAINS.index(gain), who, w.SCALES.index(effect.per)
    setup.gains |= 1 << GAINS.index(gain)
    if gain == "unblock":
        amount = facet_mask(scenario, amount)
    setup.amount[at] = {"half": w.HALF, "free": w.FREE}.get(amount, amount)
    # A gain that stays with one ally goes to the next in the party; a single one goes to whoever needs it.
    ally = 1 << (who + 1) % setup.party if lasting and gain not in INSTANT_GAINS else everyone
    setup.covers[at] = {"self": 1 << who, "ally": ally & ~(1 << who), "party": everyone}[effect.target]
    setup.everyone[at], setup.applies[at] = effect.target == "party", _applies(effect, gain)
    rolled = setup.applies[at] & (w.OPENING | w.CONTRIBUTE | w.ADVANCE) and gain != "unblock"
    after_roll = gain in INSTANT_GAINS and effect.when in _AFTER
    setup.needs_facet[at] = (facet_mask(scenario, effect.facet) if rolled or after_roll else 0) or w.ANY_FACET
    setup.rounds[at] = _FOR_EVER if effect.rounds is None else effect.rounds
    if gain == "unblock" and effect.target == "party":
        setup.rounds[at] = max(1, setup.rounds[at])
    if rolled and effect.facet:
        setup.facet_effects |= setup.covers[at]
    if gain == "extra_actions" and effect.when == "contribute":
        setup.extras_contribute |= setup.covers[at]
