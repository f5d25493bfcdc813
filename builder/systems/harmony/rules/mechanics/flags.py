"""The flags of `odds` and `roll` that Harmony's dice read."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from builder.diagnostics import WrongCall, suggest
from builder.dice.mechanic import Inputs
from builder.model.names import fold
from builder.systems.harmony.model.balance import Bearer
from builder.systems.harmony.model.entries import Character
from builder.systems.harmony.rules.mechanics.hands import FACES, limit_dice
from builder.systems.harmony.rules.mechanics.roll_effects import NO_ROLL_EFFECTS, RollEffects


class Note(NamedTuple):
    """Whether a part of an entry was counted in a roll. `line` is its rules line, and `remark` says how, or why not."""

    name: str
    line: str
    is_counted: bool
    remark: str = ""


@dataclass(frozen=True, kw_only=True)
class RollFlags:
    """The flags of the same names; each mechanic reads its own. A side is a number of dice, or faces as typed.

    The entries that flags name come to `effects`, or for a character to `bearer` and the addresses that are `used`.
    `hexes` are the places of a legal triad, from 0.
    """

    needed: int | None = None
    yang: int | str | None = None
    yin: int | str | None = None
    facet: int | None = None
    skill: bool = False
    season: int = 1
    key: bool = False
    favourable: bool = False
    unfavourable: bool = False
    penalty: bool = False
    character: Character | None = None
    hexes: tuple[int, ...] | None = None
    effects: RollEffects = NO_ROLL_EFFECTS
    bearer: Bearer | None = None
    used: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()

    def starting_dice(self, count: int | None, flag: str) -> int | None:
        if count is not None and self.facet is not None:
            raise WrongCall(f"give {flag} or --facet, and not both")
        return self.facet if count is None else count


def flags_of(inputs: Inputs) -> RollFlags:
    return RollFlags(**inputs.flags)


def need_number_of_dice(circumstances: bool) -> None:
    if circumstances:
        raise WrongCall("say how many dice these circumstances add to, with --facet or --challenge")


def faces_of(given: str | int, random: Random, names: dict[str, int] | None = None) -> list[int]:
    """Throw `given` dice, if it is a number, or else read it as the faces that they show."""
    if isinstance(given, int):
        return [random.choice(FACES) for _ in range(limit_dice(given))]
    known = {str(face): face for face in FACES} | (names or {})
    separator = "," if "," in given else " "
    words = [fold(word) for word in given.split(separator) if word.strip()]
    limit_dice(len(words))
    for word in words:
        if word not in known:
            raise WrongCall(f'no face is called "{word}"; {suggest(word, known)}')
    return [known[word] for word in words]
