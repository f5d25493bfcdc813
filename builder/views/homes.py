"""Where each entry is at home in the book: in its kind's chapter, where it is first embedded, or nowhere."""

from collections.abc import Iterator

from builder.load.lookup.targets import link_targets, special_form
from builder.model.entries import Ability, Chapter, Entry
from builder.model.game import Game
from builder.source.markdown.reading import read_prose


class Homes:
    """`parts` is the contents, without the kinds that are left with no chapter."""

    def __init__(self, game: Game, in_book: bool) -> None:
        self._game = game
        self._embedded: set[str] = set()
        self._absent: set[str] = set()
        self._claimed: set[str] = set()
        once = game.settings.print.embedded == "once"
        chapterless = {kind.id for kind in game.kinds.values() if not kind.chapter}
        if in_book and (once or chapterless):
            moved = (entry for entry in self._shown_in_text() if not self._class_of(entry))
            self._embedded = {entry.address for entry in moved if once or entry.kind in chapterless}
            left_out = (entry for kind in chapterless for entry in game.of(kind) if not self._class_of(entry))
            self._absent = {entry.address for entry in left_out} - self._embedded
            self._absent |= {one.address for one in game.of("abilities") if self._class_of(one) in self._absent}
        self.parts = [part for part in game.contents if not (in_book and part in game.kinds) or self._has_chapter(part)]
        self._absent |= set(game.contents) - set(self.parts)

    def _has_chapter(self, kind: str) -> bool:
        return self._game.kinds[kind].chapter and bool(self.in_chapter(kind) or self._game.kinds[kind].text)

    def _class_of(self, entry: Entry) -> str | None:
        """An ability is at home in the first of its classes."""
        classes = [f"classes/{id_}" for id_ in entry.classes] if isinstance(entry, Ability) else []
        return next((address for address in classes if address in self._game.entries), None)

    def _shown_in_text(self) -> Iterator[Entry]:
        game, addresses = self._game, list[str]()
        for chapter in (game.entries.get(part) for part in game.contents):
            for mention in read_prose(chapter.text, True).mentions if isinstance(chapter, Chapter) else ():
                if mention.form == "embed" and not special_form(game, mention.target):
                    addresses += [
                        one.address for one in link_targets(game, mention.target, chapter)[:1] if not one.rough
                    ]
        addresses += [
            f"encounters/{id_}" for one in game.adventures for scene in one.scenes for id_ in scene.encounters
        ]
        found = (game.entries.get(address) for address in addresses)
        return (entry for entry in found if entry and not isinstance(entry, Chapter))

    def has(self, address: str) -> bool:
        """Whether a link to this entry or part has somewhere to lead."""
        return address not in self._absent

    def in_chapter(self, kind: str) -> list[Entry]:
        return [one for one in self._game.of(kind) if one.address not in self._embedded and self.has(one.address)]

    def elsewhere(self, kind: str) -> list[Entry]:
        return [entry for entry in self._game.of(kind) if entry.address in self._embedded]

    def claim(self, address: str) -> bool:
        """Whether the entry that is being embedded now is at home here."""
        first = address in self._embedded and address not in self._claimed
        self._claimed.add(address)
        return first
