"""Harmony's kinds of entry. References hold ids; Facets and Goals are held by name."""

from collections.abc import Container, Iterator
from typing import Literal, Self

from msgspec import field, structs

from builder.model import Frozen
from builder.model.entries import Entry, HeldEntry, Step
from builder.systems.harmony.model.effects import Cost, Effect, Uses

POWER_LINES = ("effects", "cost")
_UNKNOWN_STEP = "?"


def _bare(entry: Entry) -> Entry:
    """Keep only an entry's names and its model. Templates ask a character's class for its parts, and must find none."""
    return type(entry)(kind=entry.kind, id=entry.id, name=entry.name, aliases=entry.aliases)


class Power(Entry, frozen=True, kw_only=True):
    """An item, a Specialty, an ability, an emotion or an affliction: anything with effects."""

    effects: tuple[Effect, ...] = ()
    uses: Uses | None = None
    cost: Cost = Cost()

    @property
    def is_free(self) -> bool:
        return self.uses is None and self.cost == Cost()

    @property
    def uses_outlast_a_fight(self) -> bool:
        return self.uses is not None and self.uses.per not in ("round", "encounter")

    @property
    def only_harms(self) -> bool:
        return all(effect.is_drawback for effect in self.effects)

    @property
    def uses_a_round(self) -> int:
        return self.uses.times if self.uses and self.uses.per == "round" else 1

    @property
    def has_rules(self) -> bool:
        return bool(self.effects)

    def has_line(self, key: str) -> bool:
        return not self.is_free or (key == "effects" and bool(self.effects))

    def stub(self) -> Entry:
        return _bare(self)


class Ability(Power, frozen=True, kw_only=True):
    classes: tuple[str, ...] = field(default=(), name="class")
    season: int = 1

    @property
    def holders(self) -> tuple[str, ...]:
        return tuple(f"classes/{id_}" for id_ in self.classes)


class Goal(Frozen, frozen=True):
    difficulty: int
    text: str = ""
    facets: tuple[str, ...] = ()


class Action(Frozen, frozen=True):
    name: str
    cost: int
    target: Literal["one", "all"] = "one"
    damage: int | str = 0  # a number, or dice
    drain: int | str = 0
    block: tuple[str, ...] = ()
    text: str = ""
    uses: int = 0  # in an encounter; 0 for no limit
    sap: int = 0
    penalty: int = 0
    ongoing: int = 0
    stir: str | None = None
    afflict: str | None = None
    calm: str | None = None
    dots: int = 0

    @property
    def changes_what_is_carried(self) -> bool:
        return any((self.stir, self.afflict, self.calm, self.dots))


class Phase(Frozen, frozen=True):
    """A later part of an encounter.

    What it leaves as None is the encounter's own. `difficulty` is added to every Goal's.
    """

    name: str
    after: int
    text: str = ""
    turns: int | None = None
    challenge: int | None = None
    actions: tuple[Action, ...] | None = None
    difficulty: int = 0
    weak_to: tuple[str, ...] | None = None
    resists: tuple[str, ...] | None = None


class Size(Frozen, frozen=True, omit_defaults=True):
    """The line for a party of one size. `turns` and `challenge` replace the encounter's, and `difficulty` is added."""

    turns: int | None = None
    challenge: int | None = None
    difficulty: int = 0


class Encounter(Entry, frozen=True, kw_only=True):
    goals: dict[str, Goal]
    turns: int = 1
    challenge: int = 1
    actions: tuple[Action, ...] = ()
    spell_pieces: tuple[str, ...] = ()
    party: int = 4
    season: int = 1
    rating: str | None = None
    sizes: dict[int, Size] = {}
    unfavourable: bool = False
    rounds: int | None = None
    phases: tuple[Phase, ...] = ()
    weak_to: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()

    @property
    def stated_rating(self) -> str | None:
        return self.rating

    @property
    def has_rules(self) -> bool:
        return True


class Scene(Frozen, frozen=True, omit_defaults=True):
    """A part of an adventure: an encounter, `one_of` several, a rest, some checks, or prose alone."""

    name: str = ""
    text: str = ""
    encounter: str | None = None
    one_of: tuple[str, ...] = ()
    goal: str | None = None
    rest: str | None = None
    checks: int = 0

    @property
    def encounters(self) -> tuple[str, ...]:
        return (self.encounter,) if self.encounter else self.one_of

    @property
    def is_prose(self) -> bool:
        return not (self.encounters or self.rest or self.checks)


class Adventure(Entry, frozen=True, kw_only=True):
    scenes: tuple[Scene, ...]
    party: int = 4
    season: int = 1
    rating: str | None = None

    @property
    def encounters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id_ for scene in self.scenes for id_ in scene.encounters))

    @property
    def stated_rating(self) -> str | None:
        return self.rating

    def shown_entries(self) -> Iterator[tuple[tuple[Step, ...], str]]:
        for at, scene in enumerate(self.scenes):
            for id_ in scene.encounters:
                yield ("scenes", at), f"encounters/{id_}"


class Consequence(Frozen, frozen=True):
    text: str
    name: str = ""


class AssistPool(Frozen, frozen=True):
    name: str
    text: str = ""
    track: int | None = None
    spell_pieces: tuple[str, ...] = ()
    abilities: tuple[Power, ...] = ()
    consequence: Consequence | None = None


class Class(Entry, frozen=True, kw_only=True):
    skills: tuple[str, ...] = ()
    spell_pieces: tuple[str, ...] = ()
    assist_pool: AssistPool | None = None

    def stub(self) -> Entry:
        return _bare(self)


class Emotion(Power, frozen=True, kw_only=True):
    steps: tuple[str, ...] = ()

    @property
    def step_names(self) -> tuple[str, ...]:
        return self.steps

    def stub(self) -> Entry:
        return Emotion(kind=self.kind, id=self.id, name=self.name, aliases=self.aliases, steps=self.steps)


class Skill(Entry, frozen=True, kw_only=True):
    examples: dict[str, str] = {}
    edges: tuple[str, ...] = ()

    def stub(self) -> Entry:
        return _bare(self)


class Affliction(Power, frozen=True, kw_only=True):
    recovery: str = ""


class Hex(HeldEntry, frozen=True):
    """One place in a flower.

    `name` is what the sheet shows. An emotion is at `step` of its `steps`, counting from 1.
    """

    holds: Literal["empty", "item", "emotion", "skill", "affliction"] = "empty"
    id: str = ""
    name: str = ""
    dots: int = 0
    step: int = 0
    steps: tuple[str, ...] = ()

    @property
    def address(self) -> str:
        return f"{self.holds}s/{self.id}" if self.id else ""

    @property
    def key(self) -> str:
        return self.holds

    def without_secrets(self, hidden: Container[str]) -> Self:
        """Name the step that is felt, and neither a hidden emotion nor its other steps."""
        if self.holds != "emotion" or self.address not in hidden:
            return self
        steps = tuple(step if step == self.name else _UNKNOWN_STEP for step in self.steps)
        return structs.replace(self, id="", steps=steps)


class Milestone(Frozen, frozen=True):
    arc: str = ""
    finale: str = ""
    raised: tuple[str, ...] = field(default=(), name="raise")
    skill: str | None = None
    ability: str | None = None
    lesson: str = ""
    key: tuple[str, ...] = ()


class FromSheet(Frozen, frozen=True):
    """The sheet in a browser that a character was exported from. What else the file says of it is for Import."""

    id: str = ""


class Character(Entry, frozen=True, kw_only=True):
    player: str = ""
    class_: str | None = field(default=None, name="class")
    facets: dict[str, int] = {}
    skills: tuple[str, ...] = ()
    specialty: str | None = None
    abilities: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    spell_pieces: tuple[str, ...] = ()
    key: tuple[str, ...] = ()
    signature_spell: str = ""
    lesson: str = ""
    flower: tuple[tuple[Hex, ...], ...] = ()
    history: tuple[Milestone, ...] = ()
    health: int | None = None
    magic: int | None = None
    marked_keys: tuple[str, ...] = ()
    assist: int = 0
    emotions: tuple[Hex, ...] = ()  # those outside the flower
    afflictions: tuple[Hex, ...] = ()
    from_sheet: FromSheet = FromSheet()

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return tuple(hex_ for row in self.flower for hex_ in row)

    def is_copy_of(self, other: Entry) -> bool:
        """Know an exported copy of a character by its id, which is the original's with more added."""
        return isinstance(other, Character) and self.id.startswith(f"{other.id}-")

    def without_secrets(self, hidden: Container[str]) -> Self:
        flower = tuple(tuple(hex_.without_secrets(hidden) for hex_ in row) for row in self.flower)
        emotions = tuple(hex_.without_secrets(hidden) for hex_ in self.emotions)
        return structs.replace(self, flower=flower, emotions=emotions)
