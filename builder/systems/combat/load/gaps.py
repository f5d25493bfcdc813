"""Finds the values that a fight would ask of its fighters, and that they lack."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from builder.dice.notation.tree import Place
from builder.model.game import Game
from builder.systems.combat.foresight.expressions import fields_read_by_die
from builder.systems.combat.foresight.scenes import Actor, Reading, followed_scenes, has_too_much_to_follow
from builder.systems.combat.load.fields import declared_in, fighter_holders
from builder.systems.combat.load.profiles import Flaw, Profile, Source
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.model.rules import TrackValue

_OWNER_OR_CALL = re.compile(r"^(?:full\()?(?:(?:me|target|action)\.)?|\)$", re.IGNORECASE)


class TooMuchToCheck(Exception):
    """A fight has too many different actions and targets, for rules of their length."""


class Gap(NamedTuple):
    """A value that is lacking. `place` is where a rule first asks for it, and `action` is the action's place."""

    profile: Profile
    action: int | None
    key: str
    word: str  # as the rule spells it
    place: Place

    @property
    def source(self) -> Source:
        return self.profile.own if self.action is None else self.profile.actions[self.action]

    @property
    def who(self) -> str:
        fighter = self.profile.fighter
        return fighter.name if self.action is None else f"{fighter.name}'s {fighter.actions[self.action].name}"

    @property
    def flaw(self) -> Flaw | None:
        """What is wrong with the value, if it is stated and cannot be used."""
        return self.profile.unusable.get((self.action, self.key))


def gaps_in(game: Game, party: Sequence[Profile], foes: Sequence[Profile]) -> list[Gap]:
    """List what these lack. A rule that a fighter cannot come to, as in `foe and 2d6 > morale`, asks nothing."""
    rules = rules_of(game).fighting
    if has_too_much_to_follow(rules, [one.fighter for one in party], [one.fighter for one in foes]):
        raise TooMuchToCheck("this fight has too many different actions and targets, for moves of such length")
    profiles = {Actor(profile.fighter, is_foe=False): profile for profile in party}
    profiles |= {Actor(profile.fighter, is_foe=True): profile for profile in foes}
    holders = fighter_holders(game.kinds)
    from_zero = {track.key for track in rules.tracks if not declared_in(holders, track.key)}
    readings = [reading for scene in followed_scenes(rules, list(profiles)) for reading in scene.readings]
    read_by_die = fields_read_by_die(rules)
    gaps: dict[tuple[str, int | None, str], Gap] = {}
    for name, actor, action, key in (*readings, *_unspoken_readings(game, profiles)):
        profile = profiles.get(actor)
        if profile is None or (key in from_zero and action is None):
            continue
        at = next((at for at, one in enumerate(profile.fighter.actions) if one is action), None)
        is_misread = name in read_by_die and (at, key) in profile.unusable
        if key in (action or profile.fighter).values and not is_misread:
            continue
        word = _OWNER_OR_CALL.sub("", name.typed)
        gaps.setdefault((profile.entry.address, at, key), Gap(profile, at, key, word, name.place))
    return list(gaps.values())


def _unspoken_readings(game: Game, profiles: dict[Actor, Profile]) -> Iterator[Reading]:
    """Give what every fight reads: the track by which targets are picked, and each one that has a value to start at."""
    rules = rules_of(game).fighting
    for actor, profile in profiles.items():
        for at, track in enumerate(rules.tracks):
            if at == rules.toll[0] or (None, track.key) in profile.unusable:
                name = TrackValue(Place(path=("tracks", str(at))), track.name, "me", at)
                yield Reading(name, actor, None, track.key)
