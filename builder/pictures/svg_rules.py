"""Reads the rules and declarations of an SVG's styles, as far as drawing programs write them."""

import re
from collections.abc import Iterator

# In an address or in quotes, as in url(data:font/*), those signs open no comment.
_COMMENT = re.compile(
    r"""(?P<kept>url\((?!\s*["'])[^)]*|"[^"\n]*"|'[^'\n]*')|/\*.*?(?:\*/|\Z)""", re.DOTALL | re.IGNORECASE
)
_DECLARATION = re.compile(r"(?<![\w-])([\w-]+)\s*:\s*([^;{}!]+)")


def without_comments(style: str) -> str:
    """Cut the comments from one sheet or attribute. One that is never closed runs to its end."""
    return _COMMENT.sub(r"\g<kept>", style)


def rules_in(sheets: str) -> Iterator[tuple[list[str], str]]:
    """Give the selectors of each rule, and the text of its declarations. `sheets` must have no comments."""
    for rule in sheets.split("}"):
        selectors, _, declarations = rule.rpartition("{")
        yield [selector.strip() for selector in selectors.split(",")], declarations


def declarations_in(style: str) -> list[tuple[str, str]]:
    """List each property with its value, without any "!important"."""
    return [(name, value.strip()) for name, value in _DECLARATION.findall(without_comments(style))]
