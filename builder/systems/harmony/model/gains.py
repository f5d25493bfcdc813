"""The table of gains: all that an effect can give.

The fields of an Effect, its schema, its rules line, the warnings and the simulator's codes all come from these rows.
"""

from typing import Any, Literal

from builder.model import Frozen
from builder.systems.harmony.model.elements import ELEMENT_SCHEMA

Part = Literal[
    "Health",
    "Magic",
    "Edges",
    "Key",
    "pool dice",
    "elemental dice",
    "dice that can be rerolled",
    "resonance roll",
    "flower",
    "Challenge Pool",
    "Assist Pool",
]
# When a gain counts: in any roll, in an advance, in a spell, as a blow is aimed, against a blow, in choosing a Facet,
# in a resonance roll, or as it is used.
Timing = Literal["roll", "advance", "spell", "aim", "guard", "choice", "resonance", "at once"]
MAX_REROLLS = 5


class Amount(Frozen, frozen=True):
    """What a gain takes: its type in Python, its value where it is not given, and its schema.

    If it `counts`, more of it is stronger.
    """

    type: Any
    absent: Any
    schema: dict[str, Any]
    counts: bool = True


class Gain(Frozen, frozen=True):
    """One thing that an effect can give.

    `lines` are the labels of its rules line. `sayings` are patterns for it in prose, with # for the number.
    `lesser` is the gain to offer in its place, where even 1 of it is too strong. One that is `for_others` goes to an
    ally without being told to.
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
    drawback: bool = False
    for_others: bool = False


def words(most: int, refers_to: str = "") -> dict[str, Any]:
    """Make the schema of one name, or of a list of them."""
    one: dict[str, Any] = {"type": "string", "minLength": 1, "maxLength": 200}
    if refers_to:
        one["x-ref"] = refers_to
        one["x-tie"] = "none"  # an effect that asks for a Skill does not own it
    return {"type": ["array", "string"], "items": one, "maxItems": most, "uniqueItems": True}


def _up_to(most: int) -> Amount:
    return Amount(int, absent=0, schema={"type": "integer", "minimum": 1, "maximum": most})


def _an_entry(refers_to: str) -> Amount:
    return Amount(str, absent="", schema=words(1, refers_to)["items"], counts=False)


_ELEMENT = Amount(str, absent="", schema=ELEMENT_SCHEMA, counts=False)
_DISCOUNT = Amount(
    int | Literal["half", "free"],
    absent=0,
    schema={
        "type": ["integer", "string"],
        "minimum": 1,
        "maximum": 99,
        "pattern": "^(half|free)$",
        "x-lower": True,
        "examples": ["1", "half", "free"],
    },
)
_FACETS = Amount(tuple[str, ...], absent=(), schema=words(200, "one of facets or all"), counts=False)
_YES = Amount(bool, absent=False, schema={"type": "boolean"}, counts=False)
_FACE = Amount(int, absent=0, schema={"type": "integer", "minimum": 2, "maximum": 5}, counts=False)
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
    Gain(
        key="reroll",
        about="up to this many of your dice may be rolled again, once. For a resonance roll, add `when: resonance`.",
        takes=_up_to(MAX_REROLLS),
        timing="roll",
        lines={"reroll": "reroll up to {n} dice", "reroll_one": "reroll 1 die"},
        needs="dice that can be rerolled",
        aliases=("rerolls", "re_roll", "reroll_dice"),
        sayings=("re-?rolls? (?:up to )?#",),
    ),
    Gain(
        key="exploding",
        about="with pool dice, each 6 adds another die to the roll.",
        takes=_YES,
        timing="roll",
        lines={"exploding": "each 6 adds a die", "exploding_highest": "each highest face adds a die"},
        needs="pool dice",
        aliases=("explode", "explodes", "exploding_dice"),
    ),
    Gain(
        key="success_on",
        about="with pool dice, a die of this or more is a success.",
        takes=_FACE,
        timing="roll",
        lines={"success_on": "dice succeed on {n} or more"},
        needs="pool dice",
        aliases=("success_at", "succeed_on"),
    ),
    Gain(
        key="fewer_dice",
        about="a drawback. Dice taken from a roll, which keeps 1 at least.",
        takes=_up_to(10),
        timing="roll",
        lines={"fewer_dice": "−{n} dice", "fewer_dice_one": "−1 die"},
        sayings=("# (?:fewer|less) (?:dice|die)",),
        drawback=True,
    ),
    Gain(
        key="fewer_successes",
        about="a drawback. Successes (or points) taken from a roll, not below 0.",
        takes=_up_to(20),
        timing="roll",
        lines={
            "fewer_successes": "−{n} successes",
            "fewer_successes_one": "−1 success",
            "fewer_points": "−{n} points",
            "fewer_points_one": "−1 point",
        },
        sayings=("# (?:fewer|less) success(?:es)?",),
        drawback=True,
    ),
    Gain(
        key="take_hit",
        about="an action that is aimed at one ally may hit you instead.",
        takes=_YES,
        timing="aim",
        lines={"take_hit": "take a hit that is aimed at one ally"},
        aliases=("take_hits",),
        for_others=True,
    ),
    Gain(
        key="take_turns",
        about="the GM loses this many of their next turns.",
        takes=_up_to(10),
        timing="at once",
        lines={"take_turns": "the {gm} loses the next {n} turns", "take_turns_one": "the {gm} loses the next turn"},
        aliases=("take_turn",),
        lesser="add_to_pool",
    ),
    Gain(
        key="drain_challenge",
        about="points taken from the Challenge Pool, not below 0.",
        takes=_up_to(20),
        timing="at once",
        lines={"drain_challenge": "take {n} from the {challenge_pool}"},
        needs="Challenge Pool",
    ),
    Gain(
        key="revive",
        about="an ally who is down stands up, with this much in whatever was at 0. With `when: down`, you do.",
        takes=_up_to(99),
        timing="at once",
        lines={
            "revive": "raise a downed ally, with {n} in whatever was at 0",
            "revive_self": "stand up again, with {n} in whatever was at 0",
            "revive_party": "raise everyone who is down, with {n} in whatever was at 0",
        },
        aliases=("raise", "raise_ally"),
        for_others=True,
    ),
    Gain(
        key="refill_assist",
        about="marked boxes that are cleared from an Assist Pool's track.",
        takes=_up_to(99),
        timing="at once",
        lines={
            "refill_assist": "clear {n} boxes of the {assist_pool}",
            "refill_assist_one": "clear 1 box of the {assist_pool}",
        },
        needs="Assist Pool",
    ),
    Gain(
        key="stir",
        about="this emotion rises a step, or enters an empty hex at its weakest.",
        takes=_an_entry("whole emotions"),
        timing="at once",
        lines={"stir": "stir {name}"},
        aliases=("stirs",),
    ),
    Gain(
        key="calm",
        about="this emotion, or `any` one, drops a step. It fades from its weakest.",
        takes=_an_entry("whole emotions or any"),
        timing="at once",
        lines={"calm": "calm {name}", "calm_any": "calm any one {emotion}"},
        aliases=("calms",),
    ),
    Gain(
        key="mend",
        about="dots that are rubbed out, on items of the player's choice.",
        takes=_up_to(9),
        timing="at once",
        lines={"mend": "mend {n} dots", "mend_one": "mend 1 dot"},
        aliases=("mends", "repair"),
        sayings=("(?:mends?|rubs? out) # dots?",),
    ),
    Gain(
        key="cure",
        about="this affliction, or `any` one, is removed.",
        takes=_an_entry("afflictions or any"),
        timing="at once",
        lines={"cure": "cure {name}", "cure_any": "cure any one {affliction}"},
        aliases=("cures",),
    ),
    Gain(
        key="wider",
        about="a resonance roll's spread is this much more.",
        takes=_up_to(4),
        timing="resonance",
        lines={"wider": "dice may be {n} further apart"},
        needs="resonance roll",
        aliases=("widen",),
    ),
    Gain(
        key="nudge",
        about="after any reroll, the dice of a resonance roll may be turned up or down by this many pips in all.",
        takes=_up_to(5),
        timing="resonance",
        lines={"nudge": "turn dice by up to {n} pips in all", "nudge_one": "turn one die by 1 pip"},
        needs="resonance roll",
    ),
    Gain(
        key="spare",
        about="costs of a resonance roll that are not paid.",
        takes=_up_to(3),
        timing="resonance",
        lines={"spare": "ignore {n} costs", "spare_one": "ignore 1 cost"},
        needs="resonance roll",
    ),
    Gain(
        key="attuned",
        about="with elemental dice, one Yang die may be set to this element instead of being rolled.",
        takes=_ELEMENT,
        timing="roll",
        lines={"attuned": "you may set one {yang} die to {name}"},
        needs="elemental dice",
        aliases=("attune", "attuned_to"),
    ),
)
GAINS = {gain.key: gain for gain in _ROWS}
