"""Tells whether a fight could ever end."""

from collections.abc import Collection

from builder.systems.combat.foresight.bounds import NO, Bounds
from builder.systems.combat.foresight.scenes import Actor, Effect, Scene, followed_scenes, most_of, start_of
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.rules import CombatRules


def actors_in(matchup: Matchup) -> list[Actor]:
    party = {fighter.address: Actor(fighter, is_foe=False) for fighter in matchup.party}
    foes = {fighter.address: Actor(fighter, is_foe=True) for fighter in matchup.foes}
    return [*party.values(), *foes.values()]


def never_out(matchup: Matchup) -> list[Actor]:
    """List those whom nothing in this fight can put out of it."""
    actors = actors_in(matchup)
    effects = {effect for scene in followed_scenes(matchup.rules, actors) for effect in scene.effects}
    return [
        actor
        for actor in actors
        if Effect("out", actor) not in effects and out_test(matchup.rules, actor, effects).never
    ]


def out_test(rules: CombatRules, actor: Actor, effects: Collection[Effect]) -> Bounds:
    """Work out `out` for an actor, whose tracks change only by these effects."""
    tracks = {}
    for at, track in enumerate(rules.tracks):
        start = start_of(track.key, actor) or NO
        low = 0 if Effect("lose", actor, at) in effects else start.low
        high = most_of(track.key, actor) if Effect("gain", actor, at) in effects else start.high
        tracks[at] = Bounds(low, high)
    return Scene(rules=rules, me=actor, target=actor, tracks=tracks).value(rules.out) if rules.out else NO
