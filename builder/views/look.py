"""The game's colours, and the sign of each kind and element. Signs tell them apart without colour."""

from dataclasses import dataclass, field, replace
from zlib import crc32

from builder.model.game import Game
from builder.model.names import fold
from builder.views.legibility import Legibility

KIND_COLOURS = {
    "classes": "#2d4a7a",
    "abilities": "#5b3f8c",
    "skills": "#2f6144",
    "specialties": "#1d6470",
    "emotions": "#9a2f5c",
    "items": "#7d5514",
    "afflictions": "#4d5359",
    "characters": "#36586e",
    "encounters": "#922d20",
    "tables": "#55601f",
}
_SPARE_COLOURS = tuple(KIND_COLOURS.values())  # for an author's kinds, which keep theirs when we gain one
KIND_COLOURS |= {"adventures": "#1f5a52", "rolls": "#1d4f5c"}
ELEMENT_COLOURS = {
    "wood": "#2f6b3a",
    "fire": "#b3321f",
    "earth": "#86610f",
    "metal": "#5d6670",
    "water": "#1f5489",
    "qi": "#5b3f8c",
}
ELEMENT_SIGNS = {"wood": "木", "fire": "火", "earth": "土", "metal": "金", "water": "水", "qi": "气"}
# Paths in a box of 24 by 24.
KIND_SIGNS = {
    "classes": "M7 6h10v7c0 3-3 5-5 6-2-1-5-3-5-6z",
    "abilities": "M12 4.5l1.9 5.6 5.6 1.9-5.6 1.9-1.9 5.6-1.9-5.6-5.6-1.9 5.6-1.9z",
    "skills": "M17.5 6.5l-3.3 7.7-7.7 3.3 3.3-7.7zM12 10.6l-1.4 1.4 1.4 1.4 1.4-1.4z",
    "specialties": "M12 5.5l6 5v3l-6-4.5-6 4.5v-3zM12 11l6 4.5v2.5l-6-4-6 4v-2.5z",
    "emotions": "M12 18.5c-3-2.5-6.5-4.8-6.5-8.2 0-3.6 4.8-4.6 6.5-1 1.7-3.6 6.5-2.6 6.5 1 0 3.4-3.5 5.7-6.5 8.2z",
    "items": "M9.5 5.5h5l-1.3 3c2.8 1.2 4.3 4 4.3 6.2 0 2.6-2.3 3.5-5.5 3.5s-5.5-.9-5.5-3.5c0-2.2 1.5-5 4.3-6.2z",
    "afflictions": "M12 4.8c2 3.4 4.8 6.2 4.8 9.2 0 2.8-2.2 4.7-4.8 4.7s-4.8-1.9-4.8-4.7c0-3 2.8-5.8 4.8-9.2z",
    "characters": "M12 5.2c4 0 4 6 0 6s-4-6 0-6zM6.5 17.5c0-6.8 11-6.8 11 0z",
    "encounters": "M13.8 4.5l-7 8.6h4.2l-1 6.4 7.2-9h-4.4z",
    "adventures": "M7.5 5.5h1.6v.8h8.4l-2.2 3.2 2.2 3.2h-8.4v5.8h-1.6z",
    "rolls": "M12 4.8l7 12.4H5zM12 10l-2.8 5h5.6z",
    "tables": "M7 7h10v10h-10zM9 9v2h2v-2zM13 13v2h2v-2z",
}
OWN_SIGN = "M12 5l7 7-7 7-7-7zM12 9l-3 3 3 3 3-3z"


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with `share` of `other` stirred in."""
    mixed = (one + (two - one) * share for one, two in zip(channels(colour), channels(other), strict=True))
    return "#" + "".join(f"{round(value):02x}" for value in mixed)


def channels(colour: str) -> tuple[int, ...]:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    return tuple(bytes.fromhex(digits))


def luminance(colour: str) -> float:
    linear = [value / 3294.6 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4 for value in channels(colour)]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


def readable(colour: str, on_dark: bool = False) -> str:
    """The nearest shade that text can be read in, on our light or dark grounds."""
    while luminance(colour) < 0.4 if on_dark else luminance(colour) > 0.125:
        colour = mix(colour, "#ffffff" if on_dark else "#000000", 0.06)
    return colour


@dataclass(frozen=True)
class Look:
    """`gold` is the colour of ornament on covers and card backs. Only a game with a flower has `hexes` in it."""

    name: str
    accent: str
    colours: dict[str, str] = field(default_factory=dict)
    ink: str = "#24201d"
    soft: str = "#5f574f"
    rule: str = "#c9bfb0"
    wash: str = "#f5f0e6"
    gold: str = "#d9b866"
    hexes: bool = True
    legibility: Legibility | None = field(default=None, compare=False)

    @property
    def low_ink(self) -> bool:
        return self.name == "ink"

    def colour(self, kind: str) -> str:
        spare = _SPARE_COLOURS
        usual = KIND_COLOURS.get(kind) or ELEMENT_COLOURS.get(kind) or spare[crc32(kind.encode()) % len(spare)]
        return self.colours.get(kind) or (self.accent if self.low_ink else usual)

    def sign(self, kind: str) -> str:
        return KIND_SIGNS.get(kind) or ELEMENT_SIGNS.get(kind) or OWN_SIGN

    def tint(self, colour: str, share: float = 0.92) -> str:
        return mix(colour, "#ffffff", (1 if share > 0.9 else 0.8) if self.low_ink else share)

    def shade(self, kind: str, at: int, of: int, on_site: bool) -> str:
        """One of several, from the kind's colour to nearly that of the page."""
        colour, share = self.colour(kind), 0.84 * at / max(of - 1, 1)
        light = mix(colour, "#ffffff", share)
        return f"light-dark({light}, {mix(self.on_dark(colour), '#202328', share)})" if on_site else light

    def ground(self, colour: str) -> str:
        """What a cover or a card's back is filled with."""
        return "#ffffff" if self.low_ink else mix(colour, "#000000", 0.4 if self.name == "classic" else 0)

    def dark_tint(self, colour: str) -> str:
        return mix(colour, "#202328", 0.75)

    def on_dark(self, colour: str) -> str:
        return readable(colour, on_dark=True)


THEMES = {
    "classic": Look("classic", "#1d4f5c"),
    "modern": Look("modern", "#27408b", ink="#16181d", soft="#535a66", rule="#c5cad3", wash="#eef1f6", gold="#ffffff"),
    "ink": Look("ink", "#000000", ink="#000000", soft="#444444", rule="#999999", wash="#ffffff", gold="#000000"),
}


def look_of(game: Game) -> Look:
    theme = game.settings.theme
    colours = {fold(name): readable(colour) for name, colour in theme.colours.items()}
    accent = readable(theme.accent or THEMES[theme.name].accent)
    look = replace(THEMES[theme.name], accent=accent, colours=colours, hexes=game.rules.flower is not None)
    return replace(look, legibility=Legibility(game, cover_ground=look.ground(accent)))
