"""The built-in kinds of entry, in the order of the book."""

from dataclasses import dataclass

from builder.model import entries


@dataclass(frozen=True)
class Field:
    """A key that a file in kinds/ declares. `type` is one of TYPES, "choice", or the id of a kind."""

    key: str
    label: str
    type: str
    choices: tuple[str, ...] = ()
    list: bool = False
    required: bool = False
    min: float = -1_000_000_000
    max: float = 1_000_000_000
    about: str = ""

    @property
    def is_long(self) -> bool:
        """Whether it needs a whole line of a sheet."""
        return self.list or self.type == "text"


TYPES = ("text", "number", "whole number", "yes/no")


@dataclass(frozen=True)
class Kind:
    """`id` is the folder's name, and `one` is the word for a single entry. `labels` are the author's for both."""

    id: str
    one: str
    model: type[entries.Entry]
    cards: bool = False
    fields: tuple[Field, ...] = ()
    labels: tuple[str, str] = ("", "")
    text: str = ""
    chapter: bool = True
    icon: str | None = None
    back: str | None = None
    card_art: str | None = None

    @property
    def is_ours(self) -> bool:
        return self.model is not entries.Entry


KINDS = {
    kind.id: kind
    for kind in (
        Kind("classes", "class", entries.Class),
        Kind("abilities", "ability", entries.Ability, cards=True),
        Kind("skills", "skill", entries.Skill),
        Kind("specialties", "specialty", entries.Power),
        Kind("emotions", "emotion", entries.Emotion, cards=True),
        Kind("items", "item", entries.Power, cards=True),
        Kind("afflictions", "affliction", entries.Affliction, cards=True),
        Kind("characters", "character", entries.Character),
        Kind("encounters", "encounter", entries.Encounter, cards=True),
        Kind("adventures", "adventure", entries.Adventure),
        Kind("tables", "table", entries.Table),
    )
}

CHAPTERS = "rules"
CORE = "core"
CORE_CHAPTERS = ("checks", "characters", "magic", "encounters", "advancement")
APPENDICES = ("reference", "glossary")
