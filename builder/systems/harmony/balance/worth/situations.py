"""The sorts of fight that some powers may find themselves in, and what counts of them in each."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from builder.systems.harmony.balance.worth.settings import Setting
from builder.systems.harmony.model.effects import Cost, Effect, Uses
from builder.systems.harmony.model.entries import Affliction, Emotion, Power
from builder.systems.harmony.rules.mechanics.resonance.bearers import with_only

ANY_EMOTION = Emotion(kind="emotions", id="#felt", name="", steps=("1", "2", "3"))  # for an effect that asks for one
_ON_THINGS = ("stir", "calm", "mend", "cure")


class BarePower(NamedTuple):
    """A power without names or prose, so that two that do the same share one answer. `steps` are an emotion's.

    It has an `id` only if an effect names it.
    """

    kind: str
    id: str
    steps: int
    effects: tuple[Effect, ...]
    uses: Uses | None
    cost: Cost

    def as_power(self, number: int) -> Power:
        id_ = self.id or f"#power-{number}"
        fields: dict[str, Any] = {"effects": self.effects, "uses": self.uses, "cost": self.cost}
        if self.steps:
            steps = tuple(str(step) for step in range(self.steps))
            return Emotion(kind=self.kind, id=id_, name="", steps=steps, **fields)
        model = Affliction if self.kind == "afflictions" else Power
        return model(kind=self.kind, id=id_, name="", **fields)


class Situation(NamedTuple):
    """What counts in one sort of fight: the powers, and each prop with who carries it."""

    powers: tuple[BarePower, ...]
    props: tuple[tuple[BarePower, str | None], ...]
    weak_to: str


class _Fight(NamedTuple):
    """A sort of fight. If `tagged`, it has whatever tag or emotion is asked for.

    If `rested`, uses per arc and dots are there to be spent.
    """

    goal: str
    tagged: bool
    rested: bool


def situations(setting: Setting, goals: Sequence[str]) -> dict[Situation, float]:
    """Give what counts in each sort of fight, with the share of fights of that sort.

    The Goals that are named, the tags or emotions that are named, and a use per arc or a dot are each there in half of
    all fights.
    """
    things = (*setting.powers, *(prop.thing for prop in setting.props))
    asked_for = {goal for power in things for effect in power.effects for goal in effect.goal}
    named = [goal for goal in goals if goal in asked_for]
    unnamed = [goal for goal in goals if goal not in asked_for]
    groups = [group for group in (named, unnamed) if group]
    goal_shares = {goal: 1 / (len(groups) * len(group)) for group in groups for goal in group}
    shares: dict[Situation, float] = defaultdict(float)
    for goal, share in goal_shares.items():
        for tagged in (True, False):
            for rested in (True, False):
                shares[_situation(setting, _Fight(goal, tagged, rested))] += share / 4
    return shares


def _situation(setting: Setting, fight: _Fight) -> Situation:
    named = {prop.thing.address for prop in setting.props}
    powers = (_as_it_counts(power, fight, named) for power in setting.powers)
    counted = tuple(power for power in powers if power.effects)
    if not counted:
        return Situation(powers=(), props=(), weak_to="")
    props = []
    for thing, target in setting.props:
        # A prop is there to be acted on, so it is never spent already, and it acts on nothing that is not there.
        effects = (with_only(effect, {*effect.gains} - {*_ON_THINGS}) for effect in thing.effects)
        passive = structs.replace(thing, effects=tuple(effect for effect in effects if effect.gains))
        props.append((_as_it_counts(passive, fight._replace(rested=True), named), target))
    return Situation(powers=counted, props=tuple(dict.fromkeys(props)), weak_to=setting.weak_to)


def _as_it_counts(power: Power, fight: _Fight, named: Collection[str]) -> BarePower:
    """Keep what counts of a power in one sort of fight. `named` has the addresses of the props."""
    effects = tuple(_generalised(one, fight.goal, named) for one in power.effects if _applies(one, fight, named))
    if not fight.rested and (power.uses_outlast_a_fight or power.cost.dots):
        effects = tuple(effect for effect in effects if effect.is_passive)
    steps = len(power.steps) if isinstance(power, Emotion) else 0
    is_named = power.address in named
    # Only what can wear out or be acted on needs a slot, and so a kind.
    needs_a_slot = steps or is_named or (power.cost.dots and power.kind == "items")
    return BarePower(
        kind=power.kind if needs_a_slot else "",
        id=power.id if is_named else "",
        steps=steps,
        effects=effects,
        uses=power.uses,
        cost=power.cost,
    )


def _props_felt(effect: Effect, named: Collection[str]) -> tuple[str, ...]:
    return tuple(id_ for id_ in effect.feeling if f"emotions/{id_}" in named)


def _applies(effect: Effect, fight: _Fight, named: Collection[str]) -> bool:
    if effect.goal and fight.goal not in effect.goal:
        return False
    needs_a_feeling = effect.feeling and not _props_felt(effect, named)
    return fight.tagged or not (effect.against or needs_a_feeling)


def _generalised(effect: Effect, goal: str, named: Collection[str]) -> Effect:
    """Take the game's own tags, Skills and emotions out of an effect that applies."""
    goals = (goal,) if effect.goal else ()
    feeling = (_props_felt(effect, named) or (ANY_EMOTION.id,)) if effect.feeling else ()
    return structs.replace(effect, against=(), skill=(), goal=goals, feeling=feeling)
