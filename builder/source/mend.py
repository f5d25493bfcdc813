"""Guesses at how a line that YAML rejects was meant."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

JOIN_THEM = "put both in one"  # opens the hint for a key that is given twice, each time with keys of its own
NEVER_CLOSED = "this quotation mark is never closed"
# Words, or a roll table's "-1", "3,4" and "≤2".
KEY = r"(?:\w|[-+−–<≤≥]=? ?(?<!- )\d)(?:[\w ./'’+–−-]|(?<=\d),){0,200}"
_VALUE = re.compile(rf"^(\s*(?:- +)*{KEY}: +|\s*(?:- +)+)(\S.*?)\s*$")
_SIGN_KEY = re.compile(r"\s*(>=? ?[-+]?\d+):")
_IN_BRACKETS = re.compile(rf"\s*(?:- +)*(?:{KEY}: +)?[{{\[]")
_OPENING_QUOTE = re.compile(r"""(?:^\s*(?:- +)*|: +|[\[{,] *)(["'])""")
_FLOW_END = re.compile(r""", *(?:\w+: |["'])|\s*[}\]][\s,\]}]*$""")
_FLOW_VALUE = re.compile(r"(?<=\w: )(?![\"'])(\S.*?)(?=, *\w+: |\s*\}[\s,\]]*$)")
_TIGHT_COLON = re.compile(r"^(\s*(?:- +)*\w[\w ]*:)(?=\S)")
_INDENT = re.compile(r"[ \t\xa0\u3000]*(?:-[ \t\xa0]+)?")
_BARE_COLOUR = re.compile(r"(?<=: )( *)(#[0-9a-fA-F]{3,8})(?= *[,}\]])")
_LISTING = re.compile(r"\{\s*\w[\w ]*:|\[(?!\[)[^\]]*$")


class Mend(NamedTuple):
    """`column` is the place to point at, if that is not where the line first changes. `below` are the next lines."""

    line: str
    cause: str
    column: int | None = None
    below: tuple[str, ...] = ()


def quoted(text: str) -> str:
    if ('"' in text or "\\" in text) and "'" not in text:
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)


def with_quotes(line: str, start: int, end: int | None = None) -> str:
    """Give the line with the text from `start` to `end` put in quotes."""
    line = line.rstrip()
    rest = "" if end is None else line[end:]
    return line[:start] + quoted(line[start:end]) + rest


def mends(line: str) -> Iterator[Mend]:
    indent = next(_INDENT.finditer(line))[0]
    if indent.strip(" -"):
        what = "a tab" if "\t" in indent else "a special space"
        for width in (2, 4):
            spaces = re.sub(r"[\xa0\u3000]", " ", indent.replace("-\t", "- ").replace("\t", " " * width))
            yield Mend(spaces + line[len(indent) :], f"this line is indented with {what}; YAML needs spaces")
    if tight := _TIGHT_COLON.match(line):
        yield Mend(f"{tight[1]} {line[tight.end() :]}", "a colon needs a space after it")
    if key := _SIGN_KEY.match(line):
        yield Mend(with_quotes(line, *key.span(1)), 'a key that starts with ">" needs quotes')
    yield from _quote_closed(line.rstrip())
    value = _VALUE.match(line)
    if value and _LISTING.match(value[2]):
        for inner in _FLOW_VALUE.finditer(line, value.start(2)):
            if not inner[1].replace(" ", "").isalnum():
                yield Mend(with_quotes(line, inner.start(), inner.end()), _cause(inner[1]))
        closer = "}" if value[2][0] == "{" else "]"
        yield Mend(line.rstrip() + closer, f'this "{value[2][0]}" is never closed', value.start(2))
    elif value and re.fullmatch(r'"[^"]*\\[^"]*"', value[2]):
        yield Mend(value[1] + quoted(value[2][1:-1]), "text with a backslash in it needs single quotes")
    elif value and not re.fullmatch(r"[|>][+-]?|\[[^\[\]]*\]|\"[^\"\\]*\"|[\w ]*", value[2]):
        yield Mend(with_quotes(line, value.start(2)), _cause(value[2]))


def colours_quoted(line: str) -> Iterator[Mend]:
    """Guess that a colour such as #8a1c1c has made a comment of the brace that follows it."""
    if first := _BARE_COLOUR.search(line):
        cause = 'YAML cut the text here, because " #" starts a comment'
        yield Mend(_BARE_COLOUR.sub(r'\1"\2"', line), cause, first.start(2))


def _quote_closed(line: str) -> Iterator[Mend]:
    for opened in _OPENING_QUOTE.finditer(line):
        sign = opened[1]
        start = opened.end()
        in_brackets = _IN_BRACKETS.match(line)
        ends = [end.start() for end in _FLOW_END.finditer(line, start)] if in_brackets else []
        for end in (*ends[:2], len(line)):
            if sign not in line[start:end].replace("''", "").replace('\\"', ""):
                # A word processor's curly mark looks like a closing one, and is not.
                text = line[start:end].removesuffix("”" if sign == '"' else "’")
                yield Mend(f"{line[:start]}{text}{sign}{line[end:]}", NEVER_CLOSED, start - 1)


def _cause(text: str) -> str:
    if text[0].isalnum():
        sign = ": " if ":" in text else next((sign for sign in text if sign in "[]{}?"), text[0])
        return f'text that holds "{sign}" needs quotes'
    return f'text that starts with "{text[0]}" needs quotes around all of it'
