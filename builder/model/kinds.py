"""A kind of entry, with the fields and budgets that a game declares for it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from builder.diagnostics import Report, Span
from builder.model.art_pages import ArtPage, CardFrames
from builder.model.entries import Entry


@dataclass(frozen=True)
class TypedRoll:
    """One of the rolls that a `roll` lists."""

    words: str
    span: Span = field(compare=False, repr=False)


@dataclass(frozen=True)
class Field:
    """A key that a file in kinds/ declares. `type` is one of TYPES, DICE, RECORD, "choice", or a kind's id."""

    key: str
    label: str
    type: str
    choices: tuple[str, ...] = ()
    list: bool = False
    required: bool = False
    min: float = -1_000_000_000
    max: float = 1_000_000_000
    about: str = ""
    former_keys: tuple[str, ...] = ()
    gm_former_keys: tuple[str, ...] = ()  # those of `former_keys` that players have never seen
    fields: tuple["Field", ...] = ()  # of a record
    formula: str = ""
    exact: bool = False  # its formula does not round when it divides
    boxes: int = 0  # of a track
    lines: int = 0  # on a sheet, if it is stated
    has_current: bool = False  # it is a maximum, and the field before it is its current value
    current_of: str = ""  # the key of its maximum
    restates: str = ""  # the key of a field whose value it shows in another way
    signed: bool = False
    unit: str = ""
    mean: bool = True  # whether that of its dice is printed
    audience: str = ""  # "gm" or "all", if it is stated
    default: str | float | bool | None = None  # the value of an entry that states none
    line: str = ""  # the pattern by which each of its records is printed
    is_simulated: bool = False  # it is one of `Kind.simulated`
    roll: tuple[TypedRoll, ...] | None = None  # None if it is not stated, and empty for "roll: false"

    @property
    def is_number(self) -> bool:
        return self.type in ("number", "whole number")

    @property
    def is_dice(self) -> bool:
        return self.type == DICE

    @property
    def refers_to(self) -> str | None:
        """The kind whose entries it names, if it does."""
        return None if self.type in (*TYPES, DICE, RECORD, "choice") else self.type

    @property
    def is_scores(self) -> bool:
        """Whether it is a record of numbers, which are printed side by side."""
        short = all((inner.is_number or inner.is_dice) and not (inner.list or inner.boxes) for inner in self.fields)
        return bool(self.fields) and short and not self.list

    @property
    def is_long(self) -> bool:
        """Whether it needs a whole line of a sheet."""
        return self.list or self.type == "text"


TYPES = ("text", "number", "whole number", "yes/no")
# A kind may be called "dice", but no id has a space.
DICE = "some dice"
RECORD = "own fields"


@dataclass(frozen=True)
class Range:
    """A range of numbers. `label` is how it was typed."""

    label: str
    low: float = -inf
    high: float = inf
    has_ends: bool = True

    def holds(self, number: float) -> bool:
        return self.low < number < self.high or (self.has_ends and number in (self.low, self.high))


@dataclass(frozen=True)
class Budget:
    """A formula that should be within a range for each entry. `against` is another, to plot it over."""

    name: str
    formula: str
    range: Range
    against: str = ""

    def verdict(self, value: float) -> str:
        if self.range.holds(value):
            return "within"
        return "below" if value <= self.range.low else "above"


@dataclass(frozen=True)
class RolledKey:
    """A system's own key of an entry, for which a file in kinds/ may state a `roll`."""

    field: Field
    kinds: tuple[str, ...] = ()  # it names entries of any of these, by their addresses
    most_words: int = 0  # of a text; 0 for any number
    most_letters: int = 0


Check = Callable[[Any, Report], None]  # it is given the Game, which cannot be imported here


@dataclass(frozen=True, kw_only=True)
class Kind:
    """All that the core knows about one kind of entry. Its references are read from its schema."""

    id: str  # the name of its folder
    one: str  # the word for a single entry
    model: type[Entry]
    schema: str  # names schemas/SCHEMA.schema.json, and templates/entries/SCHEMA.html if there is one
    colour: str
    sign: str  # an SVG path, in a box of 24 by 24
    checks: tuple[Check, ...] = ()  # these report errors
    lints: tuple[Check, ...] = ()  # and these warnings
    lines: tuple[str, ...] = ()  # keys that a list's table shows in words, by templates/lists/KEY-line.html
    printed_with: tuple[tuple[str, str], ...] = ()  # one of `lines`, or "about"; and a further key that it shows
    sheet_fields: Callable[[Any], tuple[Field, ...]] | None = None  # it has sheets, which show these beside `fields`
    simulated: tuple[Field, ...] = ()  # fields that nobody types; an edition has them among `fields`, with values
    rolled_keys: tuple[RolledKey, ...] = ()  # only a kind that has some can be rolled; loading fills in each `roll`
    has_steps: bool = False  # its key "steps" holds more names for an entry
    holds_others: bool = False  # an entry's block shows those that have it among their `holders`
    is_rated: bool = False  # it has the key "rating"
    is_a_players_own: bool = False  # so a field called "Secret" is not the GM's
    is_compared_as_printed: bool = False  # errata compare its whole body, and not key by key
    may_be_replaced: bool = False  # it is newer than format 1, so a game's own kind or chapter may have its name

    # These are settled on loading, by load/shadowing.py.
    is_ours: bool = True
    replaces_ours: bool = False
    roles: tuple[str, ...] = ()  # what a system says that its entries can be, such as "fighter"
    yields_to_a_chapter: bool = False  # in a link or in `contents`, its id means the chapter of that name

    # A file in kinds/ may state these.
    cards: bool = False
    fields: tuple[Field, ...] = ()
    labels: tuple[str, str] = ("", "")  # the author's words for one entry, and for many
    text: str = ""
    chapter: bool = True
    icon: str | None = None
    back: str | None = None
    card_art: str | None = None
    card: CardFrames | None = None
    sheet: tuple[ArtPage, ...] = ()
    left_off_sheet: tuple[str, ...] = ()  # the keys that the designer means to have no box
    layout: str = "block"
    line: str = ""  # the pattern by which its fields are printed
    budgets: tuple[Budget, ...] = ()

    def declares(self, key: str) -> bool:
        """Tell whether a key is a declared field's. If we have a key of that name too, the game's own is meant."""
        return any(one.key == key for one in self.fields)


CHAPTERS = "rules"
CORE = "core"
APPENDICES = ("reference", "glossary")  # the generated chapters that stand after all else
