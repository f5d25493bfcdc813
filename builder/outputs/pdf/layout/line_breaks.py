"""Remembers where lines break, since evening columns and fitting pages set the same lines many times over."""

from copy import copy
from hashlib import sha256
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

from weasyprint.text.line_break import split_first_line

# With text_decoration_line, all that WeasyPrint reads of a style to break a line.
PROPERTIES = (
    "direction",
    "font_family",
    "font_feature_settings",
    "font_kerning",
    "font_language_override",
    "font_size",
    "font_stretch",
    "font_style",
    "font_variant_alternates",
    "font_variant_caps",
    "font_variant_east_asian",
    "font_variant_ligatures",
    "font_variant_numeric",
    "font_variant_position",
    "font_variation_settings",
    "font_weight",
    "hyphenate_character",
    "hyphenate_limit_chars",
    "hyphenate_limit_zone",
    "hyphens",
    "lang",
    "letter_spacing",
    "overflow_wrap",
    "tab_size",
    "white_space",
    "word_break",
    "word_spacing",
)
_MOST_LINES = 10_000
_values_of = itemgetter(*PROPERTIES)
_lines_by_fonts = WeakKeyDictionary[Any, dict[object, Any]]()


def first_line(text: str, style: Any, context: Any, *room: Any, **options: bool) -> Any:
    """Give what WeasyPrint's `split_first_line` would."""
    lines = _lines_by_fonts.setdefault(style.font_config, {})
    digest = sha256(text.encode()).digest()  # the text is all the rest of its paragraph, which may be very long
    is_decorated = style["text_decoration_line"] != "none"
    key = (digest, _values_of(style), is_decorated, room, *options.items())
    line = lines.get(key)
    if line is None:
        if len(lines) >= _MOST_LINES:
            lines.clear()
        line = lines[key] = split_first_line(text, style, context, *room, **options)
    layout, *measures = line
    return (copy(layout), *measures)  # a box may change its own
