"""What a character's things and abilities add to a resonance roll on one triad of their flower."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from builder.model.game import Game
from builder.systems.harmony.model.balance import Bearer
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Emotion, Hex, Power
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.rules.flower import holding
from builder.systems.harmony.rules.mechanics.resonance.aids import Aids
from builder.systems.harmony.rules.moments import parts_of
from builder.systems.harmony.rules.neighbours import fitting_neighbours, tags_of, without_tags

AFTERWARDS = ("stir", "calm", "mend", "cure")  # the gains that change the flower once a roll's costs are paid
_COUNTED_SCALES = (None, "step", "neighbour", "season")


def resonance_gains(effect: Effect) -> list[str]:
    """List the gains of an effect that come in resonance rolls, and never in a fight."""
    return [gain for gain in effect.gains if effect.when == "resonance" or GAINS[gain].timing == "resonance"]


def with_only(effect: Effect, gains: Collection[str]) -> Effect:
    return structs.replace(effect, **{gain: GAINS[gain].takes.absent for gain in effect.gains if gain not in gains})


def on_the_flower(effect: Effect) -> Effect:
    """Keep the gains that change a resonance roll, or the flower after it."""
    return with_only(effect, {*resonance_gains(effect)} & {*Aids._fields, *AFTERWARDS})


def is_settled_by_the_sheet(effect: Effect, skills: Collection[str] | None) -> bool:
    """Tell whether a character's sheet shows when an effect helps their own rolls. With no `skills`, all are theirs."""
    hangs_on_the_scene = (
        effect.situation,
        effect.facet,
        effect.goal,
        effect.against,
        effect.from_round,
        effect.health_at_most,
    )
    lacks_skill = skills is not None and effect.skill and not any(skill in skills for skill in effect.skill)
    return not (any(hangs_on_the_scene) or lacks_skill or effect.target == "ally") and effect.per in _COUNTED_SCALES


def bearer_for(
    game: Game,
    powers: Iterable[Power],
    *,
    hexes: tuple[Hex, ...],
    loose: tuple[Hex, ...] = (),
    season: int = 1,
    skills: Collection[str] | None = None,
) -> Bearer:
    """Gather what counts in the resonance rolls of one who has these powers, and of the emotions that those stir."""
    tags = tags_of(game)
    waiting = list({power.address: power for power in powers}.values())
    counted = []
    stirred = []
    for power in waiting:
        effects = [on_the_flower(effect) for effect in power.effects if is_settled_by_the_sheet(effect, skills)]
        effects = [structs.replace(one, next_to=without_tags(one.next_to, tags)) for one in effects if one.gains]
        bare = Power(kind=power.kind, id=power.id, name="", effects=tuple(effects), uses=power.uses, cost=power.cost)
        counted += [part for part in parts_of(bare) if part.effects]
        for emotion in filter(None, (game.get("emotions", effect.stir, Emotion) for effect in effects)):
            stirred.append(holding(emotion))
            if emotion not in waiting:
                waiting.append(emotion)
    return Bearer(hexes=hexes, loose=loose, powers=tuple(counted), season=season, stirred=tuple(stirred))


def needs_a_hex(bearer: Bearer, power: Power) -> bool:
    """Tell whether a power counts only while its thing is carried. An item that is only listed cannot be lost."""
    if power.kind == "items":
        return any(hex_.address == power.address for hex_ in (*bearer.hexes, *bearer.loose))
    return power.kind in ("emotions", "afflictions")


def times_in(bearer: Bearer, power: Power, effect: Effect, triad: Sequence[int]) -> int:
    """Count how many times over an effect holds in a roll. A thing in several of its hexes counts once, at its best."""
    slots = (*bearer.hexes, *bearer.loose)
    felt = max((hex_.step for hex_ in slots if hex_.holds == "emotion" and hex_.id in effect.feeling), default=0)
    if effect.feeling and not felt:
        return 0

    def times(own_step: int, at: int | None) -> int:
        neighbours = 0 if at is None else len(fitting_neighbours(bearer.hexes, at, effect.next_to, {}))
        if effect.next_to and not neighbours:
            return 0
        return {None: 1, "season": bearer.season, "neighbour": neighbours, "step": felt or own_step}[effect.per]

    if not needs_a_hex(bearer, power):
        return times(0, None)
    in_triad = [times(bearer.hexes[at].step, at) for at in triad if bearer.hexes[at].address == power.address]
    outside = [times(hex_.step, None) for hex_ in bearer.loose if hex_.address == power.address]
    return max((*in_triad, *outside), default=0)


def aids_from(bearer: Bearer, powers: Iterable[Power], triad: Sequence[int]) -> Aids:
    """Add up what some of a bearer's powers give a roll."""
    totals = dict.fromkeys(Aids._fields, 0)
    for power in powers:
        for effect in power.effects:
            times = times_in(bearer, power, effect, triad)
            for gain in totals:
                totals[gain] += getattr(effect, gain) * times
    return Aids(**totals).within_reach()


def aids_in(bearer: Bearer, triad: Sequence[int], used: Collection[str] = ()) -> Aids:
    """Add up what needs no use, and the powers at the `used` addresses."""
    return aids_from(bearer, (power for power in bearer.powers if power.is_free or power.address in used), triad)
