"""Reads the rules and declarations of an SVG's styles, as far as drawing programs write them."""

import re
from collections.abc import Iterator

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_DECLARATION = re.compile(r"(?<![\w-])([\w-]+)\s*:\s*([^;{}!]+)")


def without_comments(styles: str) -> str:
    return _COMMENT.sub("", styles)


def rules_in(sheets: str) -> Iterator[tuple[list[str], str]]:
    """Give the selectors of each rule, and the text of its declarations."""
    for rule in without_comments(sheets).split("}"):
        selectors, _, declarations = rule.rpartition("{")
        yield [selector.strip() for selector in selectors.split(",")], declarations


def declarations_in(style: str) -> list[tuple[str, str]]:
    """List each property with its value, without any "!important"."""
    return [(name, value.strip()) for name, value in _DECLARATION.findall(without_comments(style))]
