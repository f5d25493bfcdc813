"""When a power is offered for use. The simulator and the browser both follow this."""

from typing import Literal

from msgspec import structs

from builder.systems.harmony.model.effects import Cost, Effect
from builder.systems.harmony.model.entries import Power
from builder.systems.harmony.model.gains import Gain
from builder.systems.harmony.rules.timing import Occasion, counts_at

Moment = Occasion | Literal["turn", "contributed", "advanced", "hurt", "down", "resonated"]

# For each value of `when`, the moment for what happens because of it.
_AFTER: dict[str, Moment] = {
    "opening": "opening",
    "contribute": "contributed",
    "advance": "advanced",
    "attacked": "attacked",
    "hurt": "hurt",
    "down": "down",
    "resonance": "resonated",
}


def offered_at(power: Power, effect: Effect, gain: Gain) -> tuple[Moment, ...]:
    """Give the moments at which a power can be used for the sake of one of its gains."""
    if power.cost.action and not effect.is_for_resonance:
        return ("turn",)
    if gain.timing == "aim" and effect.when in (None, "attacked"):
        return ("aimed",)
    if effect.when and (effect.is_reaction or gain.timing == "at once"):
        return (_AFTER[effect.when],)
    if gain.timing in ("at once", "choice"):
        return ("turn",)
    if gain.drawback and not power.only_harms:
        return ()  # it comes with the gains, whenever they are offered
    # A limited use is saved for the rounds, unless it is for the opening alone.
    in_the_rounds = tuple(occasion for occasion in counts_at(effect, gain) if occasion != "opening")
    return in_the_rounds or ("opening",)


def parts_of(power: Power) -> tuple[Power, Power]:
    """Split a power in two: what its cost and limit are for, and what lasts `always`, which has neither."""
    priced = tuple(effect for effect in power.effects if not effect.is_passive)
    passive = tuple(effect for effect in power.effects if effect.is_passive)
    return structs.replace(power, effects=priced), structs.replace(power, effects=passive, uses=None, cost=Cost())
