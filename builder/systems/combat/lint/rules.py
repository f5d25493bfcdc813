"""Warns of the parts of the rules that can have no effect, and runs combat's other warnings."""

from collections.abc import Sequence

from builder.diagnostics import Report, listing, suggest
from builder.dice.notation.tree import Dice, Node
from builder.model.game import Game
from builder.systems.combat.foresight.expressions import expressions_of, parts_in, steps_of
from builder.systems.combat.foresight.scenes import Actor, most_of
from builder.systems.combat.lint.actions import check_actions, check_moves
from builder.systems.combat.lint.endings import check_encounters_end, check_starts
from builder.systems.combat.lint.failing_tests import Failure, failing_tests
from builder.systems.combat.lint.fighters import fighting_addresses, sound_profiles
from builder.systems.combat.load.fields import declared_in, fighter_holders, names_in
from builder.systems.combat.load.places import path_of, span_of
from builder.systems.combat.load.profiles import Profile
from builder.systems.combat.model.entries import FIGHTER
from builder.systems.combat.model.game import COMBAT, rules_of
from builder.systems.combat.model.rules import FactValue, TrackValue

Idle = dict[int, tuple[str, str]]  # by a track's place, why nothing changes it, and a hint


def check_rules(game: Game, report: Report) -> None:
    every = sound_profiles(game)
    profiles = {address: profile for address, profile in every.items() if not profile.flaws}
    fighting = [profiles[address] for address in fighting_addresses(game) if address in profiles]
    kinds = [kind.id for kind in game.kinds.values() if FIGHTER in kind.roles]
    is_whole = all(map(game.whole, kinds)) and len(profiles) == sum(len(game.of(kind)) for kind in kinds)
    everyone = list(profiles.values()) if is_whole else []
    idle = _idle_tracks(game, everyone)
    changing = [track for at, track in enumerate(rules_of(game).fighting.tracks) if at not in idle]
    failing = failing_tests(game, everyone, changing)
    if not _warn_of_no_way_out(game, idle, failing, report):
        check_encounters_end(game, report)
    for at, (reason, hint) in idle.items():
        report.warn("idle-track", game.origin().span(COMBAT, "tracks", at), reason, hint)
    for test, failure in failing.items():
        span = game.origin().span(*path_of(test.place))
        report.warn("never-applies", span, failure.message, failure.hint)
    _warn_of_hidden_fields(game, report)
    check_starts(game, fighting, report)
    if not failing:
        for profile in fighting:
            check_actions(game, profile, report)
    if is_whole:
        check_moves(game, profiles.values(), report)


def _idle_tracks(game: Game, profiles: Sequence[Profile]) -> Idle:
    rules = rules_of(game).fighting
    holders = fighter_holders(game.kinds)
    lost = {track for step in steps_of(rules) for track, _ in step.losses}
    gained = {track for step in steps_of(rules) for track, _ in step.gains}
    idle: Idle = {}
    for at, track in enumerate(rules.tracks):
        name = track.name
        is_a_field = bool(declared_in(holders, track.key))
        is_always_empty = bool(profiles) and not any(most_of(track.key, Actor(one.fighter)) for one in profiles)
        from_zero = "for a track that starts at 0 and rises, use a name that is no field's"
        if at not in lost | gained:
            idle[at] = (
                f"nothing changes {name}",
                f'add a step such as "lose: {{{name}: 1}}", or remove it from "tracks"',
            )
        elif is_a_field and at not in lost:
            hint = f'add a step with "lose: {{{name}: …}}"; or, {from_zero}'
            idle[at] = f"nothing changes {name}, as it starts full and no step loses any", hint
        elif is_always_empty:
            idle[at] = f"nothing changes {name}, as it is 0 for every fighter, and never rises above that", from_zero
        elif not is_a_field and at not in gained:
            hint = suggest(name, names_in(holders), f'declare a field "{name}" in kinds/, for it to start from')
            idle[at] = f"nothing changes {name}, as it starts at 0 and no step gains any", hint
    return idle


def _warn_of_no_way_out(game: Game, idle: Idle, failing: dict[Node, Failure], report: Report) -> bool:
    """Warn if the rules put nobody out, and tell whether they do not. The cause is taken from `idle` or `failing`."""
    rules = rules_of(game).fighting
    if any(step.puts_out for step in steps_of(rules)):
        return False
    origin = game.origin()
    if rules.out is None:
        hint = f'add a test for when a fighter is beaten, like "out: {rules.tracks[rules.toll[0]].name} = 0"'
        report.warn(
            "endless-fight", origin.key_span(COMBAT), "nobody can end a fight, as no rule puts anyone out", hint
        )
        return True
    span = origin.span(COMBAT, "out")
    if rules.out in failing:
        failure = failing.pop(rules.out)
        report.warn("endless-fight", span, f"nobody can end a fight: {failure.message}", failure.hint)
        return True
    parts = list(parts_in([rules.out]))
    tracks = sorted({part.track for part in parts if isinstance(part, TrackValue) and not part.is_full})
    if any(isinstance(part, Dice | FactValue) for part in parts) or not idle.keys() >= set(tracks):
        return False
    causes = [idle.pop(track) for track in tracks]
    known = listing((track.name for track in rules.tracks), "or")
    reason, hint = causes[0] if causes else ("this test names no track", f"test what changes in a fight: {known}")
    report.warn("endless-fight", span, f"nobody can end a fight: {reason}", hint)
    return True


def _warn_of_hidden_fields(game: Game, report: Report) -> None:
    """Warn of a name such as "allies", where a fighter has a number of that name too."""
    holders = fighter_holders(game.kinds)
    for part in parts_in(expressions_of(rules_of(game).fighting)):
        if not isinstance(part, FactValue):
            continue
        for one in declared_in(holders, part.fact):
            if one.field.is_number or one.field.type == "yes/no":
                message = f'"{part.fact}" is a fact of the fight here, and not the field in kinds/{one.kind.id}.yaml'
                hint = "to use that field in a rule, give it another name"
                report.warn("two-readings", span_of(part.place, game), message, hint)
