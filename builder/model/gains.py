"""The table of gains: all that an effect can give.

The fields of an Effect, its schema, its rules line, the warnings and the simulator's codes all come from these rows.
"""

from typing import Any, Literal

from builder.model import Frozen

Part = Literal["Health", "Magic", "Edges", "Key"]
# When a gain counts: in any roll, in an advance, in a spell, against a blow, in choosing a Facet, or as it is used.
Timing = Literal["roll", "advance", "spell", "guard", "choice", "at once"]


class Amount(Frozen, frozen=True):
    """What a gain takes: its type in Python, its value where it is not given, and its schema."""

    type: Any
    absent: Any
    schema: dict[str, Any]


class Gain(Frozen, frozen=True):
    """`lines` are the labels of its rules line. `sayings` are patterns for it in prose, with # for the number.

    `lesser` is the gain to offer in its place, where even 1 of it is too strong.
    """

    key: str
    about: str
    takes: Amount
    timing: Timing
    lines: dict[str, str]
    needs: Part | None = None
    aliases: tuple[str, ...] = ()
    sayings: tuple[str, ...] = ()
    lesser: str = ""


def words(most: int, refers_to: str = "") -> dict[str, Any]:
    """The schema of one name, or of a list of them."""
    one: dict[str, Any] = {"type": "string", "minLength": 1, "maxLength": 200}
    if refers_to:
        one["x-ref"] = refers_to
    return {"type": ["array", "string"], "items": one, "maxItems": most, "uniqueItems": True}


def _up_to(most: int) -> Amount:
    return Amount(int, 0, {"type": "integer", "minimum": 1, "maximum": most})


_DISCOUNT = Amount(
    int | Literal["half", "free"],
    0,
    {
        "type": ["integer", "string"],
        "minimum": 1,
        "maximum": 99,
        "pattern": "^(half|free)$",
        "x-lower": True,
        "examples": ["1", "half", "free"],
    },
)
_FACETS = Amount(tuple[str, ...], (), words(200, "facet-or-all"))
_MORE = "(?:extra |more |additional |bonus )"

_ROWS = (
    Gain(
        key="extra_dice",
        about="dice added to a roll.",
        takes=_up_to(10),
        timing="roll",
        lines={"extra_dice": "+{n} dice", "extra_dice_one": "+1 die"},
        aliases=("dice",),
        sayings=(f"# {_MORE}(?:dice|die)", r"(?:add|gain)s? # (?:dice|die)", r"(?=\+)# (?:dice|die)"),
    ),
    Gain(
        key="extra_successes",
        about="successes (or points) added to a roll.",
        takes=_up_to(20),
        timing="roll",
        lines={
            "extra_successes": "+{n} successes",
            "extra_successes_one": "+1 success",
            "extra_points": "+{n} points",
            "extra_points_one": "+1 point",
        },
        aliases=("successes",),
        sayings=(f"# {_MORE}success(?:es)?", "(?:add|gain)s? # success(?:es)?", r"(?=\+)# success(?:es)?"),
    ),
    Gain(
        key="lower_difficulty",
        about="an advance needs this much less, but at least 1.",
        takes=_up_to(20),
        timing="advance",
        lines={"lower_difficulty": "−{n} difficulty"},
        sayings=(r"difficulty[^.]{0,40} by #",),
    ),
    Gain(
        key="safe_edges",
        about="Edges in a roll that count as successes with no consequence.",
        takes=_up_to(10),
        timing="roll",
        lines={"safe_edges": "{n} {edges} with no consequence", "safe_edges_one": "1 {edge} with no consequence"},
        needs="Edges",
    ),
    Gain(
        key="cheaper_spell",
        about="a spell costs this much less Magic. A number, `half` or `free`.",
        takes=_DISCOUNT,
        timing="spell",
        lines={
            "cheaper_spell": "a spell costs {n} less {magic}",
            "cheaper_spell_half": "a spell costs half",
            "cheaper_spell_free": "a spell costs nothing",
        },
        needs="Magic",
    ),
    Gain(
        key="cheaper_defence",
        about="defending against an action costs this much less. A number, `half` or `free`.",
        takes=_DISCOUNT,
        timing="guard",
        lines={
            "cheaper_defence": "defending costs {n} less",
            "cheaper_defence_half": "defending costs half",
            "cheaper_defence_free": "defend for free",
        },
        aliases=("cheaper_defense",),
    ),
    Gain(
        key="prevent_damage",
        about="a hit does this much less damage.",
        takes=_up_to(99),
        timing="guard",
        lines={"prevent_damage": "prevent {n} damage"},
        needs="Health",
        sayings=("prevents? #", "# less damage"),
    ),
    Gain(
        key="heal",
        about="Health given back to someone standing.",
        takes=_up_to(99),
        timing="at once",
        lines={"heal": "restore {n} {health}"},
        needs="Health",
        sayings=("heals? #", "(?:restore|regain|recover)s? # {health}"),
    ),
    Gain(
        key="restore_magic",
        about="Magic given back to someone standing.",
        takes=_up_to(99),
        timing="at once",
        lines={"restore_magic": "restore {n} {magic}"},
        needs="Magic",
        sayings=("(?:restore|regain|recover)s? # {magic}",),
    ),
    Gain(
        key="extra_actions",
        about="more actions in the Player Turn.",
        takes=_up_to(3),
        timing="at once",
        lines={"extra_actions": "{n} extra actions", "extra_actions_one": "an extra action"},
        lesser="add_to_pool",
    ),
    Gain(
        key="free_advances",
        about="advances of a Goal, with no roll.",
        takes=_up_to(10),
        timing="at once",
        lines={"free_advances": "{n} free advances", "free_advances_one": "a free advance"},
        lesser="add_to_pool",
    ),
    Gain(
        key="add_to_pool",
        about="points added to the Advantage Pool, with no roll.",
        takes=_up_to(20),
        timing="at once",
        lines={"add_to_pool": "add {n} to the {advantage_pool}"},
    ),
    Gain(
        key="unblock",
        about="these Facets, or `all`, can be rolled even when blocked.",
        takes=_FACETS,
        timing="choice",
        lines={"unblock": "roll {names} even when blocked", "unblock_all": "ignore all blocks"},
    ),
)
GAINS = {gain.key: gain for gain in _ROWS}
