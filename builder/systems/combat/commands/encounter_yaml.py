"""`tune --write`: changes how many foes there are in an author's file, and not one other byte."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from builder.diagnostics import WrongCall
from builder.model.game import Game
from builder.model.names import fold
from builder.source.nodes import Node, Places
from builder.source.saved_text import Edit, Position, as_read, edited
from builder.source.yaml_layout import layout_of, refuse_if_shared
from builder.systems.combat.balance.lineups import foes_in_words, name_of
from builder.systems.combat.load.foes import Counted, counted_names, foes_named
from builder.systems.combat.model.entries import Encounter

_NUMBER = re.compile(r"[0-9]+|\b(?!x\b)[a-z]+\b", re.IGNORECASE)  # in what stands beside a name: "3 x", "(3)", "two"
Extent = tuple[Position, Position]


class _ByHand(Exception):
    """The foes are typed in a way that cannot be edited safely."""


class _Mention(NamedTuple):
    """One place where a foe is named. `removal` takes it out of its list."""

    address: str
    number: int
    number_at: Extent | None  # None if the name stands alone
    name_at: Extent
    plural: bool
    removal: Extent | None


def rewritten_file(game: Game, encounter: Encounter, foes: Mapping[str, int], rating: str) -> dict[Path, bytes]:
    """Give the encounter's file with these foes, and any stated `rating` brought into line; or none, if it has both."""
    places = game.origin(encounter)
    assert isinstance(places, Places)
    file = places.node(()).file
    try:
        edits = list(_edits_to_foes(game, places.node(("foes",)), encounter.foes, foes))
        if encounter.rating not in (None, rating):
            edits.append(Edit(*_extent_of_text(places.node(("rating",))), rating))
    except _ByHand:
        words = foes_in_words(game, foes)
        line = places.span("foes").line
        raise WrongCall(f"{file.name} cannot be changed safely at line {line}; make its foes {words} by hand") from None
    if not edits:
        return {}
    path = (game.folder / file.name).resolve()
    saved = path.read_bytes().decode()
    text = saved.removeprefix("\ufeff")
    if as_read(text).rstrip() != as_read(file.text).rstrip():
        raise WrongCall(f"{file.name} has changed; run this again")
    layout = layout_of(text, file.name)
    for (row, column), _, _ in edits:
        refuse_if_shared((row + 1, column + 1), layout, file.name)
    return {path: edited(saved, sorted(edits)).encode()}


def _edits_to_foes(game: Game, node: Node, old: Mapping[str, int], new: Mapping[str, int]) -> Iterator[Edit]:
    changed = [address for address, count in old.items() if new.get(address, 0) != count]
    mentions = list(_mentions_in(game, node, removal=None)) if changed else []
    for address in changed:
        own = [mention for mention in mentions if mention.address == address]
        if len(own) != 1 or own[0].number != old[address]:
            raise _ByHand
        yield from _edits_to_mention(own[0], new.get(address, 0), name_of(game, address))


def _edits_to_mention(mention: _Mention, number: int, name: str) -> Iterator[Edit]:
    if not number:
        if mention.removal is None:
            raise _ByHand
        yield Edit(*mention.removal, "")
    elif mention.number_at is None:
        start, _ = mention.name_at
        yield Edit(start, start, f"{number} ")
    else:
        yield Edit(*mention.number_at, str(number))
        if number == 1 and mention.plural and re.fullmatch(r"[\w ]+", name):
            yield Edit(*mention.name_at, name)


def _mentions_in(game: Game, node: Node, removal: Extent | None) -> Iterator[_Mention]:
    """List the foes in a mapping, a list or a text. `removal` would take all of it away."""
    if node.text is not None:
        yield from _mentions_in_text(game, node, removal)
    elif node.items is not None:
        extents = [_extent(item, item) for item in node.items]
        for at, item in enumerate(node.items):
            yield from _mentions_in(game, item, _removal_from(node, extents, at, removal))
    else:
        pairs = node.pairs or []
        extents = [_extent(key, value) for key, value in pairs]
        for at, (key, value) in enumerate(pairs):
            if key.text is None or not (value.text or "").isdecimal():
                raise _ByHand
            yield _Mention(
                address=next(iter(foes_named(game, key.text))),
                number=int(value.text or ""),
                number_at=_extent_of_text(value),
                name_at=_extent(key, key),
                plural=False,
                removal=_removal_from(node, extents, at, removal),
            )


def _mentions_in_text(game: Game, node: Node, removal: Extent | None) -> Iterator[_Mention]:
    text = node.text or ""
    (row, column), _ = _extent_of_text(node)

    def extent(start: int, end: int) -> Extent:
        return (row, column + start), (row, column + end)

    every = list(counted_names(text, game.kinds, game.names))
    extents = [extent(*one.whole) for one in every]
    for at, one in enumerate(every):
        address = next(iter(foes_named(game, one.name)))
        number = _number_beside(one, text)
        yield _Mention(
            address=address,
            number=one.number,
            number_at=extent(*number.span()) if number else None,
            name_at=extent(one.start, one.end),
            plural=not game.names.find(one.name) and fold(one.name) != fold(name_of(game, address)),
            removal=_removal_between_commas(extents, at) if len(every) > 1 else removal,
        )


def _number_beside(one: Counted, text: str) -> re.Match[str] | None:
    start, end = one.whole
    return _NUMBER.search(text, start, one.start) or _NUMBER.search(text, one.end, end)


def _extent(first: Node, last: Node) -> Extent:
    while last.pairs and not last.flow:  # a mapping without braces ends only where the next value starts
        last = last.pairs[-1][1]
    return (first.row, first.column), (last.end_row, last.end_column)


def _extent_of_text(node: Node) -> Extent:
    """Find a value's own letters, inside any quotes."""
    text = node.text or ""
    column = node.file.line(node.row).rfind(text, node.column, node.end_column)
    if node.row != node.end_row or column < 0:
        raise _ByHand
    return (node.row, column), (node.row, column + len(text))


def _removal_from(holder: Node, extents: list[Extent], at: int, of_holder: Extent | None) -> Extent | None:
    if len(extents) == 1:
        return of_holder
    if extents != sorted(extents):  # one is an alias, whose place is that of its anchor
        return None
    (row, column), (end_row, end_column) = extents[at]
    before = holder.file.line(row)[:column].strip()
    after = holder.file.line(end_row)[end_column:].partition("#")[0].strip()
    has_its_own_lines = before == ("-" if holder.items and not holder.flow else "") and after in ("", ",")
    if has_its_own_lines and row:
        return (row - 1, len(holder.file.line(row - 1))), (end_row, len(holder.file.line(end_row)))
    (start_row, _), (last_row, _) = removal = _removal_between_commas(extents, at)
    return removal if holder.flow and start_row == last_row else None


def _removal_between_commas(extents: list[Extent], at: int) -> Extent:
    start, end = extents[at]
    if at:
        return extents[at - 1][1], end
    return start, extents[1][0]
