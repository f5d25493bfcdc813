"""The table of conditions: all that says when an effect holds, for whom, and how often over."""

from typing import Any

from builder.model import Frozen
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.gains import Part, words


class Moment(Frozen, frozen=True):
    """A value of `when`. A reaction comes in the GM's turn."""

    line: str
    reaction: bool = False


class Scale(Frozen, frozen=True):
    """A value of `per`."""

    line: str
    needs: Part | None = None


class Condition(Frozen, frozen=True):
    """A key that limits an effect. `lines` are the labels of its part of a rules line."""

    key: str
    about: str
    schema: dict[str, Any]
    lines: dict[str, str]
    aliases: tuple[str, ...] = ()


MOMENTS = {
    "opening": Moment("on the opening roll"),
    "contribute": Moment("when contributing"),
    "advance": Moment("when advancing"),
    "attacked": Moment("when attacked", reaction=True),
    "hurt": Moment("when hurt", reaction=True),
    "down": Moment("on going down", reaction=True),
    "resonance": Moment("in a resonance roll"),
}
SCALES = {
    "season": Scale("per {season}"),
    "health lost": Scale("per {health} lost", needs="Health"),
    "magic spent": Scale("per {magic} spent", needs="Magic"),
    "ally down": Scale("per ally who is down"),
    "advance made": Scale("per advance made"),
    "key marked": Scale("per {key} word marked", needs="Key"),
    "step": Scale("per step"),
    "neighbour": Scale("per neighbouring {names}", needs="flower"),
    **{element: Scale(f"per {{{element}}} die left", needs="elemental dice") for element in CYCLE},
}
_TEXT = {"type": "string", "minLength": 1, "maxLength": 200}
_NEIGHBOUR = {**_TEXT, "x-tie": "none", "examples": ["empty", "items", "emotions", "skills", "afflictions"]}

_ROWS = (
    Condition(
        key="when",
        about="The moment: one kind of action (`opening`, `contribute`, `advance`), "
        "in reaction to being `attacked`, `hurt` or put `down`, or in a `resonance` roll.",
        schema={"enum": list(MOMENTS)},
        lines={f"when_{word}": moment.line for word, moment in MOMENTS.items()} | {"when_ally_falls": "as they fall"},
    ),
    Condition(
        key="facet",
        about="Only when rolling one of these Facets.",
        schema=words(200, "one of facets"),
        lines={"with": "with {names}"},
        aliases=("facets",),
    ),
    Condition(
        key="skill",
        about="Only when using one of these Skills.",
        schema=words(200, "skills"),
        lines={},  # named beside the Facets
        aliases=("skills",),
    ),
    Condition(
        key="goal",
        about="Only toward one of these Goals.",
        schema=words(200, "one of goals"),
        lines={"toward": "toward {names}"},
        aliases=("goals",),
    ),
    Condition(
        key="against",
        about="Only in encounters that have one of these tags.",
        schema=words(100),
        lines={"against": "against {names}"},
    ),
    Condition(
        key="health_at_most",
        about="Only while you have this much Health or less.",
        schema={"type": "integer", "minimum": 1, "maximum": 99},
        lines={"health_at_most": "while you have {n} {health} or less"},
    ),
    Condition(
        key="from_round",
        about="Only in this round of an encounter, or a later one.",
        schema={"type": "integer", "minimum": 1, "maximum": 99},
        lines={"from_round": "in round {n} or later"},
    ),
    Condition(
        key="feeling",
        about="Only while you feel one of these emotions, at any step.",
        schema=words(20, "whole emotions"),
        lines={"feeling": "while feeling {names}"},
        aliases=("emotion",),
    ),
    Condition(
        key="next_to",
        about="Only while this thing's hex touches one that holds one of these: an entry, anything with a tag, "
        "anything of a kind (`items`, `emotions`, `skills`, `afflictions`), or nothing (`empty`).",
        schema=words(20) | {"items": _NEIGHBOUR},
        lines={
            "next_to": "while next to {names}",
            "next_to_kind": "any {name}",
            "next_to_tag": "anything tagged “{name}”",
            "next_to_empty": "an empty hex",
            "neighbour_tag": "thing tagged “{name}”",
            "neighbour_hex": "hex",
            "neighbour_empty": "empty hex",
        },
        aliases=("beside", "adjacent_to"),
    ),
    Condition(
        key="if",
        about="Only in this story situation, such as `you are mounted`. "
        "It is printed, and the engine leaves the effect uncounted.",
        schema=_TEXT,
        lines={"if": "if {situation}"},
    ),
    Condition(
        key="target",
        about="Who gains it: yourself, one `ally`, or the whole `party`.",
        schema={"enum": ["self", "ally", "party"], "default": "self"},
        lines={
            "for_ally": "for one ally",
            "for_party": "for anyone in the party",
            "for_everyone": "for everyone",
            "in_ally": "in one ally",
            "in_everyone": "in everyone",
        },
        aliases=("on",),
    ),
    Condition(
        key="lasts",
        about="How long it holds after a use: one `action`, this `round`, `3 rounds`, or the `encounter`. "
        "With `always` it needs no use, whatever the other effects cost.",
        schema={
            **_TEXT,
            "pattern": "^(action|round|encounter|always|[1-9][0-9]? rounds?)$",
            "examples": ["action", "round", "3 rounds", "encounter", "always"],
            "x-lower": True,
            "default": "action",
        },
        lines={
            "lasts_rounds": "for {n} rounds",
            "lasts_rounds_one": "this round",
            "lasts_encounter": "for the rest of the encounter",
            "lasts_always": "always: {effect}",
        },
    ),
    Condition(
        key="per",
        about="Multiply the gain by one of these: `season`, `health lost`, `magic spent`, `ally down`, `advance made`, "
        "`key marked`, `step`, `neighbour`, or an element. "
        "A `step` is that of the emotion itself, or of the one under `feeling`. "
        "A `neighbour` is a hex that fits `next_to`. An element counts the Yang dice of it that are left.",
        schema={**_TEXT, "examples": [word.title() if word in CYCLE else word for word in SCALES]},
        lines={f"each_{word.replace(' ', '_')}": scale.line for word, scale in SCALES.items()},
    ),
)
CONDITIONS = {condition.key: condition for condition in _ROWS}
