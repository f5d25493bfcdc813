"""The setting that some powers are weighed in: an emotion to calm, a dot to mend, a neighbour, a weakness."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.schema.referents import ANY
from builder.systems.harmony.model.effects import HOLDS, Cost, Effect
from builder.systems.harmony.model.entries import Affliction, Emotion, Power
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.model.game import all_powers, rules_of
from builder.systems.harmony.rules.mechanics.resonance.bearers import resonance_gains, with_only
from builder.systems.harmony.rules.ruleset import ruleset_of

NEIGHBOURS = 2  # that fit, for an effect that counts them
_MOST_ITEMS = 3
_STEPS = ("1", "2", "3")
# These stand in for what an effect does not name, and for what does nothing in a fight. No id of a game's has a "#".
_BURDEN = (Effect(fewer_dice=1),)
_BOON = (Effect(extra_successes=2),)
_ANY_BURDEN = "#any"


class Prop(NamedTuple):
    """A thing that is in the fight both with the powers and without. `target` is who carries it at the start."""

    thing: Power
    target: str | None = None


class Setting(NamedTuple):
    """Some powers as they act in a fight that suits them. `words` tell a designer what was put there."""

    powers: tuple[Power, ...]
    props: tuple[Prop, ...]
    weak_to: str
    words: tuple[str, ...]


def in_fights(power: Power) -> Power:
    """Keep the gains that act in a fight, and do not hang on the story."""
    effects = (with_only(effect, {*effect.gains} - {*resonance_gains(effect)}) for effect in power.effects)
    return structs.replace(power, effects=tuple(one for one in effects if one.gains and not one.situation))


def beside_neighbours(power: Power, game: Game) -> Power:
    """Let each `next_to` hold. One on what lies in no hex never can."""
    has_a_hex = rules_of(game).flower is not None and power.kind in HOLDS.values()
    effects = []
    for effect in power.effects:
        if not effect.next_to and effect.per != "neighbour":
            effects.append(effect)
        elif has_a_hex and effect.next_to:
            effects.append(structs.replace(times_over(effect, "neighbour", _neighbours_of(effect)), next_to=()))
    return structs.replace(power, effects=tuple(effects))


def times_over(effect: Effect, per: str, times: int) -> Effect:
    """Multiply out an effect's `per`, if it is this one."""
    if effect.per != per:
        return effect
    numbers = (gain for gain in effect.gains if GAINS[gain].takes.counts and isinstance(getattr(effect, gain), int))
    return structs.replace(effect, per=None, **{gain: getattr(effect, gain) * times for gain in numbers})


def _neighbours_of(effect: Effect) -> int:
    names_one_entry = len(effect.next_to) == 1 and effect.next_to[0].id
    return NEIGHBOURS if effect.per == "neighbour" and not names_one_entry else 1


def neighbours_in_words(powers: Sequence[Power], game: Game) -> list[str]:
    asking = [power for power in powers if power.kind in HOLDS.values() and rules_of(game).flower]
    most = max((_neighbours_of(one) for power in asking for one in power.effects if one.next_to), default=0)
    return [Terms(game)("weighed_beside", n=most)] if most else []


def setting_for(powers: Sequence[Power], game: Game) -> Setting:
    fighting = [in_fights(power) for power in powers]
    words = neighbours_in_words(fighting, game)
    acting = tuple(beside_neighbours(power, game) for power in fighting)
    effects = [effect for power in acting for effect in power.effects]
    props: list[Prop] = []
    for effect in effects:
        for new_props, new_words in _needs(effect, acting, game):
            props += new_props
            words.append(new_words)
    dice = ruleset_of(rules_of(game)).encounter_dice
    weak_to = next((effect.attuned for effect in effects if effect.attuned), "") if dice and dice.face_names else ""
    if weak_to:
        t = Terms(game)
        words.append(t("weighed_weakness", name=t(weak_to)))
    return Setting(powers=acting, props=tuple(props), weak_to=weak_to, words=tuple(dict.fromkeys(words)))


def _needs(effect: Effect, powers: Sequence[Power], game: Game) -> Iterator[tuple[list[Prop], str]]:
    """List what each of an effect's gains needs to act on, with the words for it."""
    if effect.stir:
        yield _to_stir(effect.stir, powers, game)
    if effect.calm:
        burden = Emotion(kind="emotions", id=_ANY_BURDEN, name="", steps=_STEPS, effects=_BURDEN)
        yield _to_be_rid_of(effect.calm, burden, effect.target, "calm", game)
    if effect.cure:
        affliction = Affliction(kind="afflictions", id=_ANY_BURDEN, name="", effects=_BURDEN)
        yield _to_be_rid_of(effect.cure, affliction, effect.target, "cure", game)
    if effect.mend:
        count = min(effect.mend, _MOST_ITEMS)
        items = [Power(kind="items", id=f"#{at}", name="", effects=_BOON, cost=Cost(dots=1)) for at in range(count)]
        yield [Prop(item, effect.target) for item in items], _mending_in_words(count, game)


def _mending_in_words(dots: int, game: Game) -> str:
    t = Terms(game)
    words = t("weighed_mending", n=dots)
    items = (power for _, _, power in all_powers(game) if power.kind == "items")
    if any(item.cost.dots and in_fights(item).effects for item in items):
        return words
    return t("weighed_no_dots", what=words)


def _named(game: Game, kind: str, id_: str) -> Power | None:
    found = game.get(kind, id_, Power)
    return beside_neighbours(in_fights(found), game) if found else None


def _to_stir(id_: str, powers: Sequence[Power], game: Game) -> tuple[list[Prop], str]:
    emotion = _named(game, "emotions", id_)
    assert emotion
    is_asked_for = any(id_ in effect.feeling for power in powers for effect in power.effects)
    if emotion.effects or is_asked_for:
        return [Prop(emotion)], Terms(game)("weighed_stirring", name=emotion.name)
    stand_in = structs.replace(emotion, effects=_BOON, uses=None, cost=Cost(steps=1))
    return [Prop(stand_in)], Terms(game)("weighed_stirring_as_if", name=emotion.name)


def _to_be_rid_of(id_: str, stand_in: Power, target: str, verb: str, game: Game) -> tuple[list[Prop], str]:
    t = Terms(game)
    named = None if id_ == ANY else _named(game, stand_in.kind, id_)
    if named is None:
        return [Prop(stand_in, target)], t(f"weighed_{verb}_any")
    if named.effects:
        return [Prop(named, target)], t(f"weighed_{verb}", name=named.name)
    burden = structs.replace(named, effects=_BURDEN, uses=None, cost=Cost())
    return [Prop(burden, target)], t("weighed_as_a_die", what=t(f"weighed_{verb}", name=named.name))
