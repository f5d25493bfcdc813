"""The game's look: its theme, with the author's choices. Signs tell the kinds apart without colour."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from markupsafe import Markup

from builder.load.page import cover_bleed
from builder.model.game import Game
from builder.model.names import fold
from builder.model.page import Page, page_of
from builder.model.settings import Boxes, Headings, Theme
from builder.model.themes import THEME_DEFAULTS, ThemeDefaults
from builder.views.initials import with_initial
from builder.views.legibility import Legibility

_ROMAN_HUNDREDS = ("", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM")
_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def mix(colour: str, other: str, share: float) -> str:
    """Mix `share` of `other` into a colour."""
    mixed = (one + (two - one) * share for one, two in zip(channels(colour), channels(other), strict=True))
    return "#" + "".join(f"{round(value):02x}" for value in mixed)


def channels(colour: str) -> tuple[int, ...]:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    return tuple(bytes.fromhex(digits))


def luminance(colour: str) -> float:
    linear = [value / 3294.6 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4 for value in channels(colour)]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


@lru_cache(maxsize=1024)
def readable(colour: str, on_dark: bool = False) -> str:
    """Find the nearest shade that text can be read in, on our light or dark grounds."""
    if on_dark:
        while luminance(colour) < 0.4:
            colour = mix(colour, "#ffffff", 0.06)
    else:
        while luminance(colour) > 0.125:
            colour = mix(colour, "#000000", 0.06)
    return colour


@dataclass(frozen=True)
class Look:
    """A theme's colours and signs, and the choices that the author or else the theme has made.

    `gold` is the colour of ornament on covers and card backs. `ornament` is "signs", "leaf", "none" or "picture".
    The `emblem` is the author's picture for the middle of a cover or a card's back. `cover_bleeds` has the bleed that
    each finished cover was drawn with, or None if it is not the shape of the page.
    """

    name: str
    accent: str
    colours: dict[str, str] = field(default_factory=dict)  # the author's
    usual_colours: dict[str, str] = field(default_factory=dict)
    signs: dict[str, str] = field(default_factory=dict)
    ink: str = "#24201d"
    soft: str = "#5f574f"
    rule: str = "#c9bfb0"
    wash: str = "#f5f0e6"
    gold: str = "#d9b866"
    has_kind_colours: bool = True
    has_cover_panels: bool = False
    legibility: Legibility | None = field(default=None, compare=False)
    page: Page | None = None
    headings: Headings = field(default_factory=Headings)
    boxes: Boxes = field(default_factory=Boxes)
    ornament: str = "signs"
    emblem: str | None = None
    cover_bleeds: dict[str, float | None] = field(default_factory=dict)

    @property
    def defaults(self) -> ThemeDefaults:
        return THEME_DEFAULTS[self.name]

    @property
    def one_ink(self) -> bool:
        return self.name == "zine"

    @property
    def on_ground(self) -> str:
        """The colour of words on a cover's ground."""
        return self.words_on(self.ground(self.accent))

    def words_on(self, ground: str) -> str:
        return self.ink if luminance(ground) > 0.2 else "#fff"

    def opening(self, html: Markup) -> Markup:
        """Give a chapter's text its drop capital, if the theme has them."""
        return with_initial(html) if self.defaults.has_drop_capitals else html

    def numeral(self, number: int) -> str:
        """Write a chapter's number."""
        if not self.defaults.has_roman_numerals or number >= 1000:
            return str(number)
        return _ROMAN_HUNDREDS[number // 100] + _ROMAN_TENS[number // 10 % 10] + _ROMAN_UNITS[number % 10]

    @property
    def low_ink(self) -> bool:
        return self.name == "ink"

    def colour(self, kind: str) -> str:
        return self.colours.get(kind) or (self.usual_colours[kind] if self.has_kind_colours else self.accent)

    def sign(self, kind: str) -> str:
        return self.signs[kind]

    def tint(self, colour: str, share: float = 0.92) -> str:
        if self.low_ink:
            share = 1 if share > 0.9 else 0.8
        return mix(colour, "#ffffff", share)

    def shade(self, kind: str, at: int, of: int, on_site: bool) -> str:
        """Pick one of several shades, from the kind's colour to nearly that of the page."""
        colour = self.colour(kind)
        share = 0.84 * at / max(of - 1, 1)
        light = mix(colour, "#ffffff", share)
        if not on_site:
            return light
        dark = mix(self.on_dark(colour), "#202328", share)
        return f"light-dark({light}, {dark})"

    def ground(self, colour: str) -> str:
        """Choose the colour that a cover or a card's back is filled with."""
        if self.low_ink:
            return "#ffffff"
        return mix(colour, "#000000", 0.4 if self.name == "classic" else 0)

    def dark_tint(self, colour: str) -> str:
        return mix(colour, "#202328", 0.75)

    def on_dark(self, colour: str) -> str:
        if self.one_ink:
            return mix(colour, "#ffffff", 0.85)
        return readable(colour, on_dark=True)


THEMES = {
    "classic": Look("classic", "#1d4f5c"),
    "modern": Look("modern", "#27408b", ink="#16181d", soft="#535a66", rule="#c5cad3", wash="#eef1f6", gold="#ffffff"),
    "ink": Look(
        "ink",
        "#000000",
        ink="#000000",
        soft="#444444",
        rule="#999999",
        wash="#ffffff",
        gold="#000000",
        has_kind_colours=False,
    ),
    "zine": Look("zine", "#000000", gold="#ffffff", has_kind_colours=False, has_cover_panels=True),
    "novel": Look(
        "novel",
        "#6e2429",
        ink="#1f1b18",
        soft="#57504a",
        rule="#b3a99b",
        wash="#f6f2ea",
        gold="#f3ead6",
        has_kind_colours=False,
        has_cover_panels=True,
    ),
}


def look_of(game: Game) -> Look:
    theme = game.settings.theme
    colours = {fold(name): readable(colour) for name, colour in theme.colours.items()}
    accent = readable(theme.accent or THEMES[theme.name].accent)
    usual_colours = {kind.id: kind.colour for kind in game.kinds.values()}
    for rules in game.rules.values():
        usual_colours |= rules.colours
    signs = {kind.id: kind.sign for kind in game.kinds.values()}
    look = replace(THEMES[theme.name], accent=accent, colours=colours, usual_colours=usual_colours, signs=signs)
    if look.one_ink:
        look = replace(look, ink=accent, soft=accent, rule=mix(accent, "#ffffff", 0.55), wash=look.tint(accent, 0.9))
    legibility = Legibility(game, cover_ground=look.ground(accent), has_panels=look.has_cover_panels)
    return _with_choices(replace(look, legibility=legibility), game)


def _with_choices(look: Look, game: Game) -> Look:
    settings = game.settings
    theme = settings.theme
    own_ornament = theme.ornament if theme.ornament != "none" else None
    covers = settings.finished_covers
    return replace(
        look,
        page=page_of(settings),
        headings=_headings(theme, look.defaults.headings),
        boxes=_boxes(theme, look.defaults.boxes),
        ornament="picture" if own_ornament else theme.ornament or look.defaults.ornament,
        emblem=settings.logo or own_ornament,
        cover_bleeds={key: cover_bleed(game, path) for key, path in covers.items()},
    )


def _headings(theme: Theme, usual: Headings) -> Headings:
    """Settle the style of headings, with the alignment as CSS spells it."""
    align = theme.headings.align or usual.align
    return Headings(
        align="center" if align == "centre" else align,
        case=theme.headings.case or usual.case,
        numbers=theme.headings.numbers,
    )


def _boxes(theme: Theme, usual: Boxes) -> Boxes:
    stated = theme.boxes
    return Boxes(
        sidebars=stated.sidebars or stated.all or usual.sidebars,
        rules_lines=stated.rules_lines or stated.all or usual.rules_lines,
        stat_blocks=stated.stat_blocks or stated.all or usual.stat_blocks,
    )
