"""A weaker version of a power that would be fair."""

from collections.abc import Iterator

from msgspec import structs

from builder.diagnostics import listing
from builder.systems.harmony.balance.results import Worth
from builder.systems.harmony.balance.worth.weigher import Weigher
from builder.systems.harmony.balance.worth.weights import Limit, Weighable
from builder.systems.harmony.model.effects import Effect, Uses
from builder.systems.harmony.model.entries import Power
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.rules.mechanics.resonance.bearers import resonance_gains

_QUICK_FIGHTS = 3000
_MARGIN = 0.9  # of the most that is fair
_SHARES = (1, 3 / 4, 1 / 2, 1 / 3, 1 / 5, 1 / 10, 0)


def fair_version(weigher: Weigher, thing: Weighable, limit: Limit) -> tuple[str, Worth] | None:
    """Find a weaker version that is fair, and give what to type and its worth.

    It tries smaller numbers, then a limit on uses, then another gain.
    """
    (kit,) = thing.kits
    (power,) = kit.powers
    for version in _versions(power):
        kits = [kit._replace(powers=(version,))]
        if version == power or limit.share(thing.size(weigher.worth(kits, _QUICK_FIGHTS)), "high") >= _MARGIN:
            continue
        worth = weigher.worth(kits, weigher.simulator.fights)  # the figure that the table will show, once it is typed
        if limit.verdict(thing.size(worth)) != "too-strong":
            return listing(dict.fromkeys(_differences(power, version))), worth
    return None


def _versions(power: Power) -> Iterator[Power]:
    period = power.uses.per if power.uses and power.uses_outlast_a_fight else "encounter"
    once = Uses(1, period)
    brief = structs.replace(power, effects=tuple(structs.replace(one, lasts="action") for one in power.effects))
    for shape in (power, structs.replace(power, uses=once), structs.replace(brief, uses=once)):
        seen = []
        for share in _SHARES:
            version = _scaled(shape, share)
            if version not in seen:
                seen.append(version)
                yield version
    least = structs.replace(_scaled(brief, 0), uses=once)
    for amount in (3, 2, 1):
        yield structs.replace(least, effects=tuple(_lesser_gains(one, amount) for one in least.effects))
    yield structs.replace(least, uses=Uses(1, "arc"))


def _lesser_gains(effect: Effect, amount: int) -> Effect:
    for gain in effect.gains:
        if lesser := GAINS[gain].lesser:
            effect = structs.replace(effect, **{gain: GAINS[gain].takes.absent, lesser: amount})
    return effect


def _scaled(power: Power, share: float) -> Power:
    def less(amount: object) -> object:
        if isinstance(amount, int):
            return max(1, int(amount * share))
        if isinstance(amount, str) and share < 1:
            return "half" if amount == "free" and share >= 1 / 2 else 1
        return amount

    def scaled(effect: Effect) -> Effect:
        # Less of a drawback is weaker only where there is nothing but drawbacks.
        in_fights = [key for key in effect.gains if key not in resonance_gains(effect)]
        gains = (key for key in in_fights if GAINS[key].takes.counts and GAINS[key].drawback == power.only_harms)
        return structs.replace(effect, **{gain: less(getattr(effect, gain)) for gain in gains})

    return structs.replace(power, effects=tuple(map(scaled, power.effects)))


def _differences(old: Power, new: Power) -> Iterator[str]:
    for before, after in zip(old.effects, new.effects, strict=True):
        for key in (*before.gains, "lasts"):
            if not getattr(after, key):
                lesser = GAINS[key].lesser
                yield f'"{lesser}: {getattr(after, lesser)}" in place of {key}'
            elif getattr(before, key) != getattr(after, key):
                yield f'"{key}: {getattr(after, key)}"'
    if new.uses and new.uses != old.uses:
        yield '"uses: 1"' if new.uses.per == "encounter" else f'"uses: 1 per {new.uses.per}"'
