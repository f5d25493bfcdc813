"""game.yaml with every default filled in. A part that the game leaves out is None or 0."""

import re
from typing import Literal

from msgspec import field

from builder.model import Frozen
from builder.model.rolls import RollRules


class Opening(Frozen, frozen=True):
    facet: str = "Adaptability"
    skill: str | None = None


class EncounterRules(Frozen, frozen=True):
    dice: str = "pool"
    goals: tuple[str, ...] = ("Destroy", "Redirect", "Outlast")
    advances: int = 5
    surplus: Literal["lose", "bank"] = "lose"
    opening: Opening | None = Opening()


class FacetRules(Frozen, frozen=True):
    names: tuple[str, ...] = ("Daring", "Understanding", "Sensitivity", "Subtlety", "Adaptability")
    start: int = 1
    points: int = 5
    min: int = 1
    max: int | None = None


class FlowerRules(Frozen, frozen=True):
    hexes: int = 19
    adjacency: Literal["mutual", "connected"] = "mutual"
    spread: int = 2
    cost_at: int = 2
    surge: bool = False
    surge_at: int = 5
    dots: int = 1


class PoolRules(Frozen, frozen=True):
    success_at: int = 5
    edge_at: int = 1
    key_dice: int = 2


class ElementalRules(Frozen, frozen=True):
    qi: Literal["double", "shutout"] = "double"
    numbering: Literal["elimination", "generation"] = "elimination"
    max_dice: int = 5


class SpellCosts(Frozen, frozen=True):
    boon: str | int = "1"
    step: str | int = "2-3"
    small: str | int = "5-7"
    large: str | int = "7+"


class CharacterRules(Frozen, frozen=True):
    skills: int = 9
    abilities: int = 1
    specialty: bool = True
    spell_pieces: int = 6
    key: int = 5
    signature_spell: bool = True
    lesson: bool = True


class ClassRules(Frozen, frozen=True):
    skills: int = 5
    spell_pieces: int = 12
    abilities: int = 3
    seasons: int = 3
    assist_pool: int = 5


class RestRules(Frozen, frozen=True):
    health: int = 5


class RatingLimits(Frozen, frozen=True):
    """In percent."""

    deadly_win: float = 75
    hard_win: float = 95
    hard_down: float = 25
    standard_toll: float = 20
    standard_down: float = 5
    easy_toll: float = 8


Tactics = Literal["plain", "practised", "skilled"]


class BalanceRules(Frozen, frozen=True):
    table: Tactics = "practised"
    haste: float = 0.01
    slips: float = 0.25
    magic: int = 3
    keys: int = 1
    edge: bool = True
    rounds: int = 30
    ratings: RatingLimits = RatingLimits()


class RuleSettings(Frozen, frozen=True):
    """All the settings that play depends on. Ask a Ruleset for what follows from them."""

    checks: str | None = "resonance"
    encounters: EncounterRules | None = EncounterRules()
    facets: FacetRules = FacetRules()
    health: int = 10
    magic: int = 10
    resonance: FlowerRules = field(default=FlowerRules(), name="flower")
    pool: PoolRules = PoolRules()
    elemental: ElementalRules = ElementalRules()
    spells: SpellCosts = SpellCosts()
    characters: CharacterRules = CharacterRules()
    classes: ClassRules = ClassRules()
    advancement: Literal["spotlight", "abilities"] | None = "spotlight"
    balance: BalanceRules = BalanceRules()
    rest: RestRules = RestRules()
    own_rolls: tuple[RollRules, ...] = ()  # those that `checks` and `encounters` name, by their addresses

    @property
    def flower(self) -> FlowerRules | None:
        """The flower's rules, if the game uses it."""
        return self.resonance if self.checks == "resonance" else None

    @property
    def rolls(self) -> tuple[str, ...]:
        """The rolls that the game uses, the one for checks first."""
        used = (self.checks, self.encounters.dice if self.encounters else None)
        return tuple(roll for roll in dict.fromkeys(used) if roll)

    @property
    def goals(self) -> tuple[str, ...]:
        return self.encounters.goals if self.encounters else ()


class Font(Frozen, frozen=True):
    regular: str = ""
    bold: str = ""
    italic: str = ""
    bold_italic: str = ""


class Background(Frozen, frozen=True):
    right: str | None = None
    left: str | None = None


class Theme(Frozen, frozen=True):
    name: str = "classic"
    accent: str | None = None
    colours: dict[str, str] = {}
    fonts: dict[str, Font] = {}
    background: Background = Background()


class Offset(Frozen, frozen=True):
    right: float = 0
    down: float = 0


MM = 72 / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0), "a5": (148 * MM, 210 * MM), "6x9": (432.0, 648.0)}
_CARDS = {"poker": "2.5x3.5in", "tarot": "2.75x4.75in", "jumbo": "3.5x5.5in"}


def _in_points(lengths: str) -> list[float]:
    """Each number of a text that ends in "mm" or "in"."""
    unit = 72 if lengths.endswith("in") else MM
    return [float(number) * unit for number in re.findall("[0-9.]+", lengths.replace(",", "."))]


class Cards(Frozen, frozen=True):
    size: str = "poker"
    layout: str = "fronts"
    flip: str = "long"
    offset: Offset = Offset()
    formats: tuple[str, ...] = ("sheets",)
    back: str | None = None
    art: str = "auto"
    ink: Literal["light", "full"] = "light"
    only: tuple[str, ...] = ()

    @property
    def points(self) -> tuple[float, float]:
        width, height = _in_points(_CARDS.get(self.size, self.size))
        return width, height


class Print(Frozen, frozen=True):
    paper: str = "a4"
    book: str | None = None
    press: bool = False
    printer: str | None = None
    spine: str | None = None
    coloured_text: bool = False
    embedded: Literal["again", "once"] = "again"
    cards: Cards = Cards()

    @property
    def page_points(self) -> tuple[float, float]:
        """The size of the book."""
        return PAPERS[self.book or self.paper]

    @property
    def spine_points(self) -> float | None:
        return _in_points(self.spine)[0] if self.spine else None


class Renamed(Frozen, frozen=True):
    """The current name for each former one. A field's name has its kind before it, as in "characters.harm"."""

    facets: dict[str, str] = {}
    goals: dict[str, str] = {}
    steps: dict[str, str] = {}
    fields: dict[str, str] = {}


class Settings(Frozen, frozen=True):
    title: str
    id: str = ""
    subtitle: str = ""
    text: str = ""
    authors: tuple[str, ...] = ()
    version: str = ""
    licence: str = ""
    credits: str = ""
    language: str = "en"
    cover: str | None = None
    back_cover: str | None = None
    blurb: str = ""
    openers: dict[str, str] = {}
    terms: dict[str, str] = {}
    contents: tuple[str, ...] = ()
    core_rules: dict[str, str | bool] = {}
    glossary: dict[str, str] = {}
    theme: Theme = Theme()
    print: Print = Print()
    silence: tuple[str, ...] = ()
    renamed: Renamed = Renamed()
