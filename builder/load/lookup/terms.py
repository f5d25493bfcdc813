"""The printed labels, and an author's own words for them."""

import re

from builder.diagnostics import Report, listing, suggest
from builder.load.schema.schemas import schema_for
from builder.model.game import Game
from builder.model.names import key_of

BLANK = re.compile(r"\{(\w+)\}")


def default_terms(game: Game) -> dict[str, str]:
    """A Facet or Goal is a label too, and wins over one of ours of the same name."""
    labels = {key: term["default"] for key, term in schema_for("terms")["properties"].items()}
    return labels | {f"name:{key_of(name)}": name for name in (*game.rules.facets.names, *game.rules.goals)}


def term_key(typed: str, defaults: dict[str, str]) -> str:
    word = key_of(typed)
    return f"name:{word}" if f"name:{word}" in defaults else word


def check_terms(game: Game, report: Report) -> None:
    defaults, origin = default_terms(game), game.origin()
    for typed, words in game.settings.terms.items():
        key = term_key(typed, defaults)
        if key not in defaults:
            known = [name.removeprefix("name:") for name in defaults]
            hint = suggest(key, known, "the format reference lists every label")
            report.error("unknown-key", origin.key_span("terms", typed), f'no label is called "{typed}"', hint)
            continue
        # A blank is either filled in when printing, or is the name of a plain label.
        plain = {name for name, text in defaults.items() if not BLANK.search(text)}
        needed = set(BLANK.findall(defaults[key])) - plain
        used = set(BLANK.findall(words))
        allowed = needed | plain if BLANK.search(defaults[key]) else set()
        if needed - used or used - allowed:
            wanted = listing(f"{{{name}}}" for name in sorted(needed)) or "no braces"
            message = f"this label needs {wanted} in it" + (", and no other blank" if needed else "")
            report.error("wrong-form", origin.span("terms", typed), message, f'ours is "{defaults[key]}"')
