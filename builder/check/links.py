"""Checks the links, embeds and pictures in prose."""

import re
from collections import Counter

from builder.check.entries import Shelf
from builder.check.pictures import check_picture
from builder.check.record import Record
from builder.check.references import report_ambiguous, suggest_name
from builder.check.targets import (
    FIGURES,
    anchors,
    file_target,
    is_external,
    link_targets,
    quotable_settings,
    special_form,
)
from builder.diagnostics import Report, Span, suggest
from builder.model.entries import Chapter, Entry
from builder.model.game import Game
from builder.model.kinds import CHAPTERS
from builder.source.markdown import Mention, mentions

_FOOTNOTE = re.compile(r"^(\[\^[^\]\s]+\]):", re.MULTILINE)
MAX_EMBEDS = 2000
MAX_EMBED_DEPTH = 8


class Links:
    def __init__(self, game: Game, shelf: Shelf, report: Report) -> None:
        self.game, self.shelf, self.report = game, shelf, report
        self.uses: dict[str, set[str]] = {}
        self.embeds: dict[str, list[tuple[str, Span]]] = {}

    def check(self, record: Record, here: Entry | None) -> None:
        for path, text in record.prose:
            seen: Counter[str] = Counter()
            for note in _FOOTNOTE.findall(text) if isinstance(here, Chapter) else ():
                if text.count(note) == 1:
                    span, hint = record.places.find(note, *path), f"type {note} in the text that it belongs to"
                    self.report.warn(
                        "unused-footnote", span, "nothing points to this footnote, so it is not printed", hint
                    )
            for mention in mentions(text, chapter=isinstance(here, Chapter)):
                span = record.places.find(mention.typed, *path, nth=seen[mention.typed])
                seen[mention.typed] += 1
                if mention.form == "picture":
                    check_picture(self.game.folder, mention.target, span, self.report)
                elif mention.form == "address":
                    self.address(mention.target, span, here)
                elif form := special_form(self.game, mention.target):
                    self.special(*form, mention, span)
                else:
                    self.link(mention, span, here)

    def address(self, address: str, span: Span, here: Entry | None) -> None:
        if address and not is_external(address) and file_target(self.game, address, here) is None:
            files = [chapter.file.partition("/")[2] for chapter in self.game.all(CHAPTERS, Chapter)]
            if "#" in address:
                path = address.partition("#")[0]
                chapter = file_target(self.game, path, here)
                text = self.game.entries[chapter.address].text if chapter else ""
                files = [f"{path}#{anchor}" for anchor in anchors(text)] or files
            hint = suggest(address, files, 'link to an entry with [[Name]], or to the web with "https://…"')
            if not self.shelf.may_hide(address):
                self.report.error("broken-link", span, f'this link leads nowhere: "{address}"', hint)

    def special(self, form: str, name: str, mention: Mention, span: Span) -> None:
        choices = list(quotable_settings(self.game) if form == "setting" else FIGURES[form])
        if name.lower() not in choices:
            self.report.error("broken-link", span, f'there is no {form} called "{name}"', suggest(name, choices))
        elif form != "setting" and mention.form == "link":
            self.report.error("bad-embed", span, "this can be shown, but not linked to", f"type !{mention.typed}")

    def link(self, mention: Mention, span: Span, here: Entry | None) -> None:
        typed = mention.target
        found = link_targets(self.game, typed, here)
        if here and found:
            self.uses.setdefault(here.address, set()).add(found[0].address)
        if len(found) > 1:
            report_ambiguous(typed, [target.address for target in found], span, self.report)
        elif not found:
            if not self.shelf.may_hide(typed):
                otherwise = "add an entry of that name, or type \\[[ to show the brackets"
                hint = suggest_name(typed, self.game.names, None, otherwise, self.report)
                self.report.error("broken-link", span, f'nothing in this game is called "{typed}"', hint)
        elif mention.form == "embed":
            kind, _, id_ = found[0].address.partition("/")
            if kind not in self.game.kinds or not id_:
                hint = f"link to it instead: {mention.typed[1:]}"
                self.report.error("bad-embed", span, "only an entry can be shown inside other text", hint)
            else:
                self.embeds.setdefault(here.address if here else "", []).append((found[0].address, span))

    def check_embeds(self) -> None:
        """Embeds within embeds must end, and soon."""
        sizes: dict[str, tuple[int, int]] = {}

        def measure(address: str, trail: tuple[str, ...]) -> tuple[int, int]:
            if address not in sizes:
                count = depth = 0
                for inner, span in self.embeds.get(address, ()):
                    if inner in (*trail, address):
                        hint = 'remove the "!" to make it a link'
                        self.report.error("bad-embed", span, "this would show an entry inside itself", hint)
                        continue
                    deep = len(trail) >= MAX_EMBED_DEPTH
                    more, below = (0, MAX_EMBED_DEPTH) if deep else measure(inner, (*trail, address))
                    count, depth = count + more + 1, max(depth, below + 1)
                    if count > MAX_EMBEDS or depth > MAX_EMBED_DEPTH:
                        message = f"one text may show {MAX_EMBEDS:,} entries, {MAX_EMBED_DEPTH} deep, at most"
                        self.report.error("too-large", span, message, "use links instead")
                        count = depth = 0
                        break
                sizes[address] = (count, depth)
            return sizes[address]

        for address in self.embeds:
            measure(address, ())
