"""Says where and why a fight cannot be simulated."""

from collections.abc import Iterator
from contextlib import contextmanager

from builder.diagnostics import Diagnostic, WrongCall
from builder.model.game import Game
from builder.systems.combat.balance.lineups import Lineup
from builder.systems.combat.load.fighters import CannotFight
from builder.systems.combat.load.places import span_of
from builder.systems.combat.sim.limits import CannotPlay, TooMuchWork


class Refused(Exception):
    """A mistake in the game's files keeps a fight from being simulated."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


@contextmanager
def refusals_explained(game: Game, lineup: Lineup) -> Iterator[None]:
    """Raise Refused for a fight that cannot be played, or WrongCall if only the command line can be at fault."""
    try:
        yield
    except CannotFight as reason:
        raise WrongCall(f'the fight "{lineup.name}" cannot be simulated: {reason}') from None
    except CannotPlay as refusal:
        raise _explained(refusal, game, lineup) from None


def _explained(refusal: CannotPlay, game: Game, lineup: Lineup) -> Exception:
    code = "too-large" if isinstance(refusal, TooMuchWork) else "bad-expression"
    seen_in = f"it happens in a fight with {lineup.name}"
    if refusal.place and refusal.place.path:
        span = span_of(refusal.place, game)
        return Refused(Diagnostic("error", code, span, refusal.message, (refusal.hint, seen_in)))
    message = f"{lineup.name} cannot be simulated: {refusal.message}"
    encounter = game.entries.get(f"encounters/{lineup.encounter}")
    if encounter is None:
        return WrongCall(f"{message}; {refusal.hint}")
    return Refused(Diagnostic("error", code, game.origin(encounter).span("foes"), message, (refusal.hint,)))
