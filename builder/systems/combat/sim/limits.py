"""How much the simulator takes on, and the ways in which it refuses."""

from builder.dice.notation.tree import Place

# Work is counted for each fight. Its unit is one number, name, sign or die of the rules, worked out once.
WORK_OF_A_RUN = 20  # of steps, besides that of its expressions
MAX_WORK_OF_A_ROUND = 40_000  # which refuses the worst rules within a moment
MAX_WORK = 600_000
USUAL_WORK = 40_000  # where fights take more on average, fewer of them are played
MAX_DICE_AT_ONCE = 2_000_000  # over all the fights that are played together, which bounds the memory


class CannotPlay(Exception):
    """A fight has no figures. `place` is in the expression at fault, if there is one."""

    def __init__(self, message: str, hint: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.place = place


class TooMuchWork(CannotPlay):
    pass


class BrokenRule(CannotPlay):
    """An expression came to something that has no value, such as a division by 0."""


class TooManyAtOnce(Exception):
    """These fights throw too many dice to be played together. Fewer at a time will do."""
