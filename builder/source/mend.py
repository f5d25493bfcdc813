"""Guesses at how a line that YAML rejects was meant."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_VALUE = re.compile(r"^(\s*(?:- +)*[\w][\w .'’+–-]*: +|\s*(?:- +)+)(\S.*?)\s*$")
_FLOW_VALUE = re.compile(r"(?<=\w: )(?![\"'])(\S.*?)(?=, *\w+: |\s*\}[\s,\]]*$)")
_TIGHT_COLON = re.compile(r"^(\s*(?:- +)*\w[\w ]*:)(?=\S)")
_INDENT = re.compile(r"[ \t\xa0\u3000]*(?:-[ \t\xa0]+)?")
_LISTING = re.compile(r"\{\s*\w[\w ]*:|\[(?!\[)[^\]]*$")


class Mend(NamedTuple):
    line: str
    cause: str


def quoted(text: str) -> str:
    if ('"' in text or "\\" in text) and "'" not in text:
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)


def with_quotes(line: str, start: int, end: int | None = None) -> str:
    """The line with the text from `start` to `end` put in quotes."""
    line = line.rstrip()
    return line[:start] + quoted(line[start:end]) + (line[end:] if end is not None else "")


def mends(line: str) -> Iterator[Mend]:
    indent = line[: len(next(_INDENT.finditer(line))[0])]
    if indent.strip(" -"):
        what = "a tab" if "\t" in indent else "a special space"
        for width in (2, 4):
            spaces = re.sub(r"[\xa0\u3000]", " ", indent.replace("-\t", "- ").replace("\t", " " * width))
            yield Mend(spaces + line[len(indent) :], f"this line is indented with {what}; YAML needs spaces")
    if tight := _TIGHT_COLON.match(line):
        yield Mend(f"{tight[1]} {line[tight.end() :]}", "a colon needs a space after it")
    value = _VALUE.match(line)
    if value and _LISTING.match(value[2]):
        for inner in _FLOW_VALUE.finditer(line, value.start(2)):
            if not inner[1].replace(" ", "").isalnum():
                yield Mend(with_quotes(line, inner.start(), inner.end()), _cause(inner[1]))
        closer = "}" if value[2][0] == "{" else "]"
        yield Mend(line.rstrip() + closer, f'this "{value[2][0]}" is never closed')
    elif value and value[2][0] in "\"'" and value[2].count(value[2][0]) == 1:
        yield Mend(line.rstrip() + value[2][0], "this quotation mark is never closed")
    elif value and re.fullmatch(r'"[^"]*\\[^"]*"', value[2]):
        yield Mend(value[1] + quoted(value[2][1:-1]), "text with a backslash in it needs single quotes")
    elif value and not re.fullmatch(r"[|>][+-]?|\[[^\[\]]*\]|\"[^\"\\]*\"|[\w ]*", value[2]):
        yield Mend(with_quotes(line, value.start(2)), _cause(value[2]))


def reindented(line: str) -> Iterator[Mend]:
    """The last resort, for a line that does not line up with its neighbours."""
    depth = len(line) - len(line.lstrip(" "))
    if re.match(r"\s*(- |\w[\w ]*:( |$))", line):
        for shift in (-1, 1, -2, 2, -4):
            if depth + shift >= 0:
                yield Mend(" " * (depth + shift) + line[depth:], "this line is not lined up with the others")


def _cause(text: str) -> str:
    if text[0].isalnum():
        sign = ": " if ":" in text else next((sign for sign in text if sign in "[]{}?"), text[0])
        return f'text that holds "{sign}" needs quotes'
    return f'text that starts with "{text[0]}" needs quotes around all of it'
