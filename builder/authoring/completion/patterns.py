"""Regular expressions for the spellings that `check` forgives. They use no flags, which JSON Schema lacks."""

import re
from collections.abc import Iterable

_SIGNS = {" ": "[ _-]+", "'": "['‘’ʼ]", '"': '["“”]'}
_SIGNS |= dict.fromkeys("_-", _SIGNS[" "]) | dict.fromkeys("‘’ʼ", _SIGNS["'"]) | dict.fromkeys("“”", _SIGNS['"'])
_PARTS = re.compile(r"(?P<escape>\\.)|(?P<set>\[(?:\\.|[^]])+])|[a-z]")


def spellings(words: Iterable[str]) -> str:
    """A whole text that is one of these words."""
    return f"^{any_of(words)}$"


def any_of(words: Iterable[str]) -> str:
    """Any of these words, in any letter case, with a space, hyphen or underscore for one another."""
    return f"({'|'.join(''.join(map(_sign, word)) for word in dict.fromkeys(words))})"


def _sign(sign: str) -> str:
    cases = sorted({case for case in (sign, sign.lower(), sign.upper()) if len(case) == 1})
    if len(cases) > 1:
        return f"[{''.join(cases)}]"
    # Not re.escape: JavaScript refuses an escape that is not needed.
    return _SIGNS.get(sign, f"\\{sign}" if sign in r"\^$.*+?()[]{}|" else sign)


def in_any_case(pattern: str) -> str:
    """`pattern` is written for text in lower case."""

    def widen(part: re.Match[str]) -> str:
        if part["escape"]:
            return part[0]
        if part["set"]:
            letters = "".join(re.findall(r"(?<!\\)[a-z](?:-[a-z])?", part[0]))
            return f"(?:{part[0]}|[{letters.upper()}])" if letters and part[0][1] != "^" else part[0]
        return _sign(part[0])

    return _PARTS.sub(widen, pattern)
