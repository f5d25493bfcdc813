"""When each gain of an effect counts, and when its power is offered for it."""

from builder.model.effects import Effect
from builder.model.entries import Power
from builder.model.gains import Gain
from builder.rules.timing import counts_at
from builder.sim.codes import (
    ADVANCE,
    ADVANCED,
    AIMED,
    ATTACKED,
    CONTRIBUTE,
    CONTRIBUTED,
    DOWN,
    HURT,
    NO_MOMENT,
    OPENING,
    SPELL,
    TURN,
)

# For each value of `when`: the moment itself, and the moment for what happens at once because of it.
DURING = {"opening": OPENING, "contribute": CONTRIBUTE, "advance": ADVANCE}
_AFTER = {
    "opening": OPENING,
    "contribute": CONTRIBUTED,
    "advance": ADVANCED,
    "attacked": ATTACKED,
    "hurt": HURT,
    "down": DOWN,
}
_OCCASIONS = DURING | {"spell": SPELL, "aimed": AIMED, "attacked": ATTACKED}


def applies_at(effect: Effect, gain: Gain) -> int:
    return sum(_OCCASIONS[occasion] for occasion in counts_at(effect, gain))


def offered_at(power: Power, effect: Effect, gain: Gain) -> int:
    if power.cost.action:
        return TURN
    if gain.timing == "aim" and effect.when in (None, "attacked"):
        return AIMED
    if effect.when and (effect.is_reaction or gain.timing == "at once"):
        return _AFTER[effect.when]
    if gain.timing in ("at once", "choice"):
        return TURN
    if gain.drawback and not power.only_harms:
        return NO_MOMENT  # it comes with the gains, whenever they are offered
    # A limited use is saved for the rounds, unless it is for the opening alone.
    return applies_at(effect, gain) & ~OPENING or OPENING
