"""Warns of the actions that are never taken, and of the moves that no action uses."""

from collections.abc import Iterable

from builder.diagnostics import Report
from builder.model.entries import Entry
from builder.model.game import Game
from builder.systems.combat.foresight.actions import idle_actions
from builder.systems.combat.load.fields import field_in
from builder.systems.combat.load.profiles import Profile, ProfileReader
from builder.systems.combat.model.game import COMBAT, rules_of


def never_taken(game: Game, entry: Entry) -> set[int]:
    """Give the places of the actions that an entry takes in no fight at all."""
    return set(idle_actions(rules_of(game).fighting, ProfileReader(game).profile(entry).fighter))


def check_actions(game: Game, profile: Profile, report: Report) -> None:
    settings = rules_of(game)
    fighter = profile.fighter
    keys = [field.key for field in field_in(profile.own.holder.fields, settings.actions)]
    for at, earlier in idle_actions(settings.fighting, fighter).items():
        action = fighter.actions[at]
        if earlier is not None:
            first = fighter.actions[earlier].name
            reason = f"{first} comes first, and can always be taken instead"
            hint = (
                f"a fighter takes the first action that it can, so list {action.name} before {first}; "
                f'or give {first} "uses", or its move a "when"'
            )
        elif action.uses == 0:
            reason = "it has no uses"
            hint = 'raise "uses", or leave it out for no limit'
        else:
            reason = f'no target can pass the "when" of {settings.fighting.moves[action.move].name}'
            hint = "change that test, or the values that it names"
        span = game.origin(profile.entry).span(*keys, at, "name")
        report.warn("unused-action", span, f"{fighter.name} never uses {action.name}, as {reason}", hint)


def check_moves(game: Game, profiles: Iterable[Profile], report: Report) -> None:
    used = {action.move for profile in profiles for action in profile.fighter.actions}
    if not used:
        return
    for at, move in enumerate(rules_of(game).fighting.moves):
        if at not in used:
            span = game.origin().key_span(COMBAT, "moves", move.name)
            hint = f'add "move: {move.name}" to an action, and declare "move: text" among its fields in kinds/'
            if rules_of(game).fits[at]:
                hint = f'no action passes its "fits"; change that, or add "move: {move.name}" to an action'
            report.warn("unused-move", span, f"no action uses the move {move.name}", hint)
