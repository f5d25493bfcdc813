"""Every game system, listed once, and what the core asks of all that a game uses."""

from builder.codes import ERRORS, WARNINGS
from builder.dice.mechanic import Mechanic
from builder.dice.own.mechanic import OwnRoll
from builder.load.system_reader import SystemReader
from builder.model.game import Game
from builder.model.rolls import RollRules
from builder.systems.combat.system import SYSTEM as COMBAT
from builder.systems.harmony.system import SYSTEM as HARMONY
from builder.systems.interface import Balancer, Filling, Presenter, System

SYSTEMS = [HARMONY, COMBAT]


def readers() -> list[SystemReader]:
    return [system.reader for system in SYSTEMS]


def error_codes() -> dict[str, str]:
    return ERRORS | {code: meaning for reader in readers() for code, meaning in reader.errors.items()}


def warning_codes() -> dict[str, str]:
    return WARNINGS | {code: meaning for reader in readers() for code, meaning in reader.warnings.items()}


def systems_of(game: Game) -> list[System]:
    return [system for system in SYSTEMS if system.reader.name in game.rules]


def presenters_of(game: Game) -> list[Presenter]:
    return [system.presenter for system in systems_of(game)]


def balancer_of(game: Game) -> Balancer | None:
    """Find what simulates this game's fights, if it has any."""
    balancers = (system.balancer for system in reversed(systems_of(game)))
    return next((balancer for balancer in balancers if balancer and balancer.has_fights(game)), None)


def sheets_of(game: Game) -> dict[str, Filling]:
    return {name: sheet for presenter in presenters_of(game) for name, sheet in presenter.sheets(game).items()}


def mechanic_named(game: Game, name: str) -> Mechanic | None:
    mechanics = (system.roller.mechanic(game, name) for system in systems_of(game))
    return next(filter(None, mechanics), None)


def mechanic_for(game: Game, roll: RollRules) -> Mechanic:
    """Give a designer's roll, or a bare expression, as this game plays it."""
    return mechanic_named(game, roll.address) or OwnRoll(roll)
