"""Checks a `list` block. A mistake in one is a warning: the block may be another tool's, and the book can be made."""

from collections.abc import Callable
from dataclasses import replace

from builder.diagnostics import Report, Span
from builder.load.lookup.columns import values_of
from builder.load.lookup.listings import Listing, read_listing
from builder.load.prose.embeds import Embeds
from builder.model.entries import Entry
from builder.model.game import Game

_CELL_BYTES = 30


def check_list(game: Game, typed: str, find_line: Callable[[int, str], Span], report: Report) -> Listing | None:
    """`find_line` gives the place in the file of some words in a line of the block, counted from 1."""
    own = Report()
    listing = read_listing(game, typed, own)
    if listing and listing.kind.id in game.unread:
        return listing
    for found in own.diagnostics:
        line = found.span.source
        span, indent = find_line(found.span.line, line.strip()), len(line) - len(line.lstrip())
        if line.strip() and span.source[span.column - 1 :].startswith(line.strip()):
            span = replace(span, column=span.column + max(0, found.span.column - 1 - indent), length=found.span.length)
        report.warn("bad-list", span, found.message, *found.hints)
    if listing and not listing.entries and not own:
        hint = 'loosen its "where"' if game.of(listing.kind.id) else f"add some {listing.kind.id}"
        report.warn("bad-list", find_line(0, "list"), "no entry fits this list, so nothing is printed", hint)
    return listing


def count_list(listing: Listing, here: Entry | None, span: Span, embeds: Embeds) -> None:
    """A cell's text may show other entries, or this very list."""
    for entry in listing.entries:
        columns = listing.columns if listing.form == "table" else []
        cells = str([values_of(embeds.game, entry, column) for column in columns])
        embeds.add_bytes(here, len(cells) + len(entry.name) + _CELL_BYTES * (1 + len(columns)), span)
        if listing.form == "blocks" or any(sign in cells for sign in ("![[", "```", "~~~")):
            embeds.add(here, entry.address, span)
