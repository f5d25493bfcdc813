"""Parts of an encounter or an adventure that can never come into play."""

from builder.diagnostics import Report, counted
from builder.model.entries import Step
from builder.model.game import Game
from builder.systems.harmony.lint.flower_and_elements import has_none
from builder.systems.harmony.model.entries import Encounter, Phase
from builder.systems.harmony.model.game import all_adventures, all_encounters, rules_of
from builder.systems.harmony.rules.phases import every_action, fewest_rounds
from builder.systems.harmony.rules.ruleset import ruleset_of

_NEEDS = {"damage": "health", "ongoing": "health", "drain": "magic"}


def check_encounters(game: Game, report: Report) -> None:
    if not game.has_sound_rules:
        return
    rules = rules_of(game)
    if rules.encounters:
        for encounter in all_encounters(game):
            _check_actions(encounter, game, report)
            _check_phases(encounter, rules.encounters.advances, game, report)
            _check_time_limit(encounter, rules.encounters.advances, game, report)
            _check_circumstances(encounter, game, report)
            _check_affinities(encounter, game, report)
    if not rules.flower:
        _check_scenes_without_flower(game, report)


def _check_actions(encounter: Encounter, game: Game, report: Report) -> None:
    origin = game.origin(encounter)
    for path, action in every_action(encounter):
        for key, track in _NEEDS.items():
            if getattr(action, key) and not getattr(rules_of(game), track) and origin.sound(path[0]):
                message = f"this can never apply: the game has no {track.title()}"
                report.warn("never-applies", origin.span(*path, key), message, f'remove "{key}"')
        if action.dots and has_none("items", game) and origin.sound(path[0]):
            message = "this can never apply: the game has no items, so it always does 1 damage instead"
            report.warn("never-applies", origin.span(*path, "dots"), message, 'use "damage", or add one to items')


def _check_affinities(encounter: Encounter, game: Game, report: Report) -> None:
    dice = ruleset_of(rules_of(game)).encounter_dice
    origin = game.origin(encounter)
    if dice is None or dice.name == "elemental" or not origin.sound("phases"):
        return
    parts: dict[tuple[Step, ...], Encounter | Phase] = {(): encounter}
    parts |= {("phases", at): phase for at, phase in enumerate(encounter.phases)}
    for path, part in parts.items():
        for key in ("weak_to", "resists"):
            if getattr(part, key):
                message = "this can never apply: the game's encounters are not played with elemental dice"
                hint = f'remove "{key}", or set "dice: elemental" under "encounters" in game.yaml'
                report.warn("never-applies", origin.span(*path, key), message, hint)


def _check_phases(encounter: Encounter, advances: int, game: Game, report: Report) -> None:
    origin = game.origin(encounter)
    if not origin.sound("phases"):
        return
    for at, phase in enumerate(encounter.phases):
        span = origin.span("phases", at, "after")
        rivals = [
            later for later in range(at + 1, len(encounter.phases)) if encounter.phases[later].after == phase.after
        ]
        if phase.after >= advances:
            message = f"{phase.name} can never begin: the encounter ends at {counted(advances, 'advance')}"
            hint = f'set "after" to {advances - 1} or less' if advances > 1 else "remove it"
            report.warn("unreachable-phase", span, message, hint)
        elif rivals:
            message = f"{phase.name} can never begin: {encounter.phases[rivals[0]].name} takes over at the same advance"
            also = origin.span("phases", rivals[0], "after")
            report.warn("unreachable-phase", span, message, 'give each phase its own "after"', also=also)


def _check_time_limit(encounter: Encounter, advances: int, game: Game, report: Report) -> None:
    """Warn of a limit with no room for the advances. One that is too short for the dice is found by simulating."""
    origin = game.origin(encounter)
    if not (encounter.rounds and origin.sound("party") and origin.sound("sizes")):
        return
    for members in (encounter.party, *sorted(encounter.sizes)):
        fewest = fewest_rounds(advances, members)
        if encounter.rounds < fewest:
            message = (
                f"a party of {members} has {counted(members * encounter.rounds, 'action')} in "
                f"{counted(encounter.rounds, 'round')}, and a Goal takes {advances} advances, one to an action"
            )
            report.warn("impossible-time-limit", origin.span("rounds"), message, f"give it {fewest} rounds or more")
            return


def _check_circumstances(encounter: Encounter, game: Game, report: Report) -> None:
    dice = ruleset_of(rules_of(game)).encounter_dice
    if not (encounter.unfavourable and dice):
        return
    span = game.origin(encounter).span("unfavourable")
    parts: list[Encounter | Phase] = [encounter, *encounter.phases]
    if not dice.gm_pays:
        message = f"this can never apply: {dice.called} face no other dice"
        report.warn("never-applies", span, message, 'raise the difficulties instead, or give an action a "penalty"')
    elif all((part.challenge or encounter.challenge) >= dice.max_dice for part in parts):
        message = f"this can never apply: a roll faces {dice.max_dice} dice at most, and the challenge gives them all"
        report.warn("never-applies", span, message, 'lower "challenge", or remove "unfavourable"')


def _check_scenes_without_flower(game: Game, report: Report) -> None:
    for adventure in all_adventures(game):
        origin = game.origin(adventure)
        if not origin.sound("scenes"):
            continue
        for at, scene in enumerate(adventure.scenes):
            if scene.checks:
                message = "this can never apply: only resonance rolls have costs, and the game has no flower"
                hint = 'describe the rolls under "text" instead'
                report.warn("never-applies", origin.span("scenes", at, "checks"), message, hint)
