"""Takes out of an edition each heading that has nothing left under it, as all that it listed is hidden."""

from dataclasses import dataclass, replace

from markdown_it.token import Token
from msgspec import structs

from builder.diagnostics import Report
from builder.lookup.listings import read_listing
from builder.model.edition import Ratings
from builder.model.entries import Chapter
from builder.model.game import Game
from builder.source.markdown.dialect import dialect
from builder.source.markdown.outline import is_list_block, read_prose


@dataclass
class _Section:
    """A heading, with what has been found under it and its lesser headings."""

    level: int
    rows: range
    has_emptied_list: bool = False
    has_more: bool = False


def without_emptied_headings(shown: Game, whole: Game, ratings: Ratings) -> Game:
    """Cut those headings from the chapters of `shown`, which is an edition of `whole`."""
    changed = {}
    for address, chapter in shown.entries.items():
        if not isinstance(chapter, Chapter) or "list" not in chapter.text.lower():
            continue
        lists = {one.target for one in read_prose(chapter.text, chapter=True).mentions if one.form == "list"}
        emptied = {one for one in lists if not _has_entries(one, shown, ratings) and _has_entries(one, whole, ratings)}
        if emptied:
            changed[address] = structs.replace(chapter, text=_without_headings_over(emptied, chapter.text))
    return replace(shown, entries={**shown.entries, **changed}) if changed else shown


def _has_entries(typed: str, game: Game, ratings: Ratings) -> bool:
    listing = read_listing(game, typed, Report(), ratings)
    return bool(listing and listing.entries)


def _without_headings_over(emptied: set[str], text: str) -> str:
    """Blank the headings' rows, so that all others keep their numbers. The chapter's title stays."""
    blocks = [token for token in dialect(chapter=True).parse(text) if token.level == 0 and token.map]
    if blocks and blocks[0].tag == "h1":
        del blocks[0]
    bare = [section for section in _sections(blocks, emptied) if section.has_emptied_list and not section.has_more]
    rows = {row for section in bare for row in section.rows}
    return "\n".join("" if row in rows else line for row, line in enumerate(text.split("\n")))


def _sections(blocks: list[Token], emptied: set[str]) -> list[_Section]:
    sections: list[_Section] = []
    around: list[_Section] = []
    for block in blocks:
        if block.type == "heading_open" and block.map:
            sections.append(_Section(level=int(block.tag[1]), rows=range(*block.map)))
            around = [*(outer for outer in around if outer.level < sections[-1].level), sections[-1]]
            continue
        for section in around:
            if is_list_block(block) and block.content in emptied:
                section.has_emptied_list = True
            elif block.type not in ("print_break", "hr"):
                section.has_more = True
    return sections
