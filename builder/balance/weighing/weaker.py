"""A weaker version of a power that would be fair."""

from collections.abc import Iterator

from msgspec import structs

from builder.balance.weighing.scales import Kit, Scales
from builder.diagnostics import listing
from builder.model.balance import Worth
from builder.model.effects import Uses
from builder.model.entries import Power

_LOOK = 3000
_MARGIN = 0.8  # of the most that is fair
_SHARES = (1, 3 / 4, 1 / 2, 1 / 3, 1 / 5, 1 / 10, 0)


def fair_version(scales: Scales, kit: Kit, most: float) -> tuple[str, Worth] | None:
    """What to type, and its worth then. Smaller numbers are tried before a limit on uses."""
    (power,) = kit.powers
    for version in _versions(power):
        if version != power:
            worth = scales.worth([kit._replace(powers=(version,))], _LOOK)
            if worth.overall.high < _MARGIN * most:
                return listing(dict.fromkeys(f'"{line}"' for line in _differences(power, version))), worth
    return None


def _versions(power: Power) -> Iterator[Power]:
    once = Uses(1, power.uses.per if power.uses and power.uses_outlast_a_fight else "encounter")
    brief = structs.replace(power, effects=tuple(structs.replace(one, lasts="action") for one in power.effects))
    for shape in (power, structs.replace(power, uses=once), structs.replace(brief, uses=once)):
        seen = []
        for share in _SHARES:
            if (version := _scaled(shape, share)) not in seen:
                seen.append(version)
                yield version
    yield structs.replace(_scaled(brief, 0), uses=Uses(1, "arc"))


def _scaled(power: Power, share: float) -> Power:
    def less(amount: object) -> object:
        if isinstance(amount, int):
            return max(1, int(amount * share))
        if isinstance(amount, str) and share < 1:
            return "half" if amount == "free" and share >= 1 / 2 else 1
        return amount

    effects = (structs.replace(one, **{gain: less(getattr(one, gain)) for gain in one.gains}) for one in power.effects)
    return structs.replace(power, effects=tuple(effects))


def _differences(old: Power, new: Power) -> Iterator[str]:
    for before, after in zip(old.effects, new.effects, strict=True):
        for key in (*before.gains, "lasts"):
            if getattr(before, key) != getattr(after, key):
                yield f"{key}: {getattr(after, key)}"
    if new.uses and new.uses != old.uses:
        yield "uses: 1" if new.uses.per == "encounter" else f"uses: 1 per {new.uses.per}"
