"""When each gain of an effect counts. The simulator and the browser both follow this."""

from typing import Literal

from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Power
from builder.systems.harmony.model.gains import Gain, Timing

Occasion = Literal["opening", "contribute", "advance", "spell", "aimed", "attacked", "resonance"]
_ROLLS: tuple[Occasion, ...] = ("opening", "contribute", "advance")
_NOT_FOR_ROLLS: dict[Timing, tuple[Occasion, ...]] = {
    "at once": (),
    "resonance": ("resonance",),
    "aim": ("aimed",),
    "guard": ("attacked",),
    "spell": ("spell",),
    "choice": ("contribute", "advance"),
}


def counts_at(effect: Effect, gain: Gain) -> tuple[Occasion, ...]:
    if gain.timing in _NOT_FOR_ROLLS:
        return _NOT_FOR_ROLLS[gain.timing]
    if effect.when == "resonance":
        return ("resonance",)
    if effect.when in _ROLLS:
        return (effect.when,)
    return ("advance",) if effect.goal or gain.timing == "advance" else _ROLLS


def is_always_at_work(power: Power, effect: Effect, gain: Gain) -> bool:
    """Tell whether a gain counts by itself. If not, its power must be used for it."""
    plain_guard = effect.when == "attacked" and gain.timing in ("aim", "guard") and effect.rounds == 0
    is_free = power.is_free or effect.is_passive
    return is_free and gain.timing != "at once" and (plain_guard or not effect.is_reaction)
