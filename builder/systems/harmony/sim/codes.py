"""Names for things, as the numbers that compiled code can compare. A set of small numbers is a mask of bits."""

from collections import namedtuple
from collections.abc import Iterable
from typing import Any

from builder.systems.harmony.model.conditions import SCALES
from builder.systems.harmony.model.effects import HOLDS
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.sim.jit import inlined


def _numbered(name: str, words: Iterable[str]) -> Any:
    """Give words the numbers from 0, as the fields of a named tuple, which Numba takes for constants."""
    fields = [word.replace(" ", "_") for word in words]
    return namedtuple(name, fields)(*range(len(fields)))


GAIN = _numbered("Gain", GAINS)
PER = _numbered("Per", [*SCALES, "nothing"])
HOLDING = _numbered("Holding", ["empty", *HOLDS])

NOBODY = NO_ELEMENT = NO_FACET = NO_ACTION = NO_POWER = NOTHING = -1
EMPTY = 0  # as the state of a hex
EVERYONE = -2  # as a target
ANYTHING = -2  # as the thing that a gain names
EVERY_FACET = -1  # as a set
UNLIMITED = 100_000
MAX_IN_A_SET = 63
ELEMENT_COUNT = len(CYCLE)  # they are numbered in that order
BITS_AN_ELEMENT = 3  # in the one number that holds how many Yang dice of each are left

# The moments at which a power can be used, or an effect counts. Each is a set of one, so `|` joins them.
OPENING, TURN, CONTRIBUTE, ADVANCE, SPELL, CONTRIBUTED, ADVANCED, ATTACKED, HURT, DOWN = (1 << at for at in range(10))
AIMED = DOWN << 1  # at one character, and before they are ATTACKED
MOMENT_COUNT = AIMED.bit_length()
NO_MOMENT = 0
ANY_ROLL = OPENING | CONTRIBUTE | ADVANCE
REACTIONS = AIMED | ATTACKED | HURT | DOWN

# What a fight's log tells of.
EVENT = _numbered(
    "Event",
    [
        *("round", "rolled", "cast", "key", "refill", "edges", "banked", "advanced", "fell_short", "turn_ends"),
        *("used", "pool_grows", "free_advance", "mended", "gm_acts", "gm_passes", "defended", "hit", "falls"),
        *("slips", "phase", "sapped", "suffers", "gains", "no_room", "wears", "steps_in", "turn_lost", "drained"),
        *("revived", "boxes_cleared", "harm_rolled", "worn", "no_item", "dot_mended", "cured", "stirred_in_vain"),
    ],
)
# What a policy is asked.
CHOICE = _numbered(
    "Choice",
    [
        *("facet", "spell", "advance", "key", "edges", "power", "take_hit", "defend", "action", "target"),
        *("attune", "item", "damage", "drain"),  # the last three are chance's, and only a script answers them
    ],
)

# How the GM picks an action, and a target.
EVENLY, MOST_HARM, BEST_VALUE, DEAREST = range(4)
ANYONE, WEAKEST, FRESHEST = range(3)


@inlined
def only(number: int) -> int:
    """Make the set of one number."""
    return 1 << number


@inlined
def all_below(count: int) -> int:
    """Make the set of the numbers from 0 up to `count`."""
    return (1 << count) - 1


@inlined
def has(numbers: int, number: int) -> bool:
    """Tell whether a set has a number."""
    return (numbers >> number) & 1 == 1


@inlined
def without_first(numbers: int) -> int:
    """Take the lowest number out of a set."""
    return numbers & (numbers - 1)


@inlined
def size_of(numbers: int) -> int:
    """Count the numbers in a set."""
    size = 0
    while numbers:
        numbers = without_first(numbers)
        size += 1
    return size


@inlined
def allows_facet(facets: int, facet: int) -> bool:
    """Tell whether a roll's Facet is one of a set. Only EVERY_FACET allows a spell or a Skill alone, which has none."""
    return facets == EVERY_FACET or (facet != NO_FACET and has(facets, facet))


@inlined
def dice_of_element(left: int, element: int) -> int:
    """Count one element among the Yang dice that are left."""
    return (left >> BITS_AN_ELEMENT * element) & all_below(BITS_AN_ELEMENT)


@inlined
def element_counted(per: int) -> int:
    """Give the element that a `per` counts, or NO_ELEMENT."""
    element: int = per - PER.wood
    return element if 0 <= element < ELEMENT_COUNT else NO_ELEMENT


@inlined
def tends_flower(gain: int) -> bool:
    """Tell whether a gain changes what someone carries."""
    return bool(gain == GAIN.stir or gain == GAIN.calm or gain == GAIN.mend or gain == GAIN.cure)
