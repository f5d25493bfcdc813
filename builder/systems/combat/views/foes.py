"""An encounter's foes as its card and its page show them, with somewhere to mark each one's tracks."""

from dataclasses import dataclass, replace
from math import ceil, floor
from typing import Any, NamedTuple

from builder.dice.amounts import can_be_counted, counts_as
from builder.lookup.columns import values_below
from builder.lookup.terms import Terms
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.medium import Medium
from builder.systems.combat.load.fields import field_in
from builder.systems.combat.model.entries import Encounter
from builder.systems.combat.model.game import party_of, rules_of
from builder.systems.combat.views.facts import party_in_words

_MOST_BOXES = 60  # of one track; past this, writing a number is quicker than marking boxes
_IN_A_GROUP = 5
_LABEL_WIDTH = 3  # in boxes; that of a track's name, or of a foe's number
_BLANK_WIDTH = 3
_FOE_LINES = 2  # which a foe's name and fields take
_LETTERS_TO_A_BOX = 2


class _Room(NamedTuple):
    """About how much an encounter may take up."""

    across: int  # boxes
    lines: int


_ON_A_CARD = _Room(across=24, lines=21)
_ON_A_PAGE = _Room(across=28, lines=40)


class ShownTrack(NamedTuple):
    """A track's name, and its value at the start. For dice, that is their mean, rounded down."""

    label: str
    start: int
    has_boxes: bool  # or else a blank, to write in

    @property
    def groups(self) -> list[int]:
        """The boxes in fives, to be counted at a glance."""
        return [min(_IN_A_GROUP, self.start - first) for first in range(0, self.start, _IN_A_GROUP)]


@dataclass(frozen=True, kw_only=True)
class ShownFoe:
    entry: Entry
    count: int
    tracks: tuple[ShownTrack, ...]

    @property
    def names_tracks(self) -> bool:
        """Whether each track has its name beside it. Several foes with one track each need only their numbers."""
        return self.count == 1 or len(self.tracks) > 1


def shown_foes(encounter: Encounter, game: Game, medium: Medium) -> list[ShownFoe]:
    """List the foes that this edition has. If their boxes would not fit, those with the most get blanks instead."""
    foes = []
    for address, count in encounter.foes.items():
        if entry := game.entries.get(address):
            foes.append(ShownFoe(entry=entry, count=count, tracks=_tracks_of(entry, game)))
    room = _ON_A_PAGE if medium.is_paged or medium.is_interactive else _ON_A_CARD
    taken = _FOE_LINES * len(foes) + ceil(len(encounter.text) / _LETTERS_TO_A_BOX / room.across)
    while taken + sum(_lines(foe, room) for foe in foes) > room.lines:
        savings = [_lines(foe, room) - _lines(_with_blanks(foe), room) for foe in foes]
        if max(savings, default=0) <= 0:
            break
        place = savings.index(max(savings))
        foes[place] = _with_blanks(foes[place])
    return foes


def shown_party(encounter: Encounter, game: Game, t: Terms) -> str:
    """Name an encounter's own party. Of the usual one, or one with a hidden member, give only the size."""
    if encounter.party and _are_all_shown(encounter.party, game):
        return party_in_words(encounter.party, game, t)
    return str(len(party_of(game, encounter)))


def rated_for(game: Game, t: Terms) -> str:
    """Say who the usual party is, unless this edition hides any of them."""
    party = rules_of(game).party
    if _are_all_shown(party, game):
        return t("rated_for_named", names=party_in_words(party, game, t))
    return t("rated_for_unnamed")


def _are_all_shown(party: tuple[str, ...], game: Game) -> bool:
    return all(address in game.entries for address in party)


def _tracks_of(entry: Entry, game: Game) -> tuple[ShownTrack, ...]:
    """List the tracks that are fields of this foe. The others start at 0, and only the rules keep count of them."""
    tracks = []
    for track in rules_of(game).fighting.tracks:
        way = field_in(game.kinds[entry.kind].fields, track.key)
        values: list[Any] = values_below(entry.extra, tuple(field.key for field in way), way[-1]) if way else []
        if values and can_be_counted(way[-1], values[0]):
            start = floor(counts_as(way[-1], values[0]))
            if start > 0:
                tracks.append(ShownTrack(way[-1].label, start, has_boxes=start <= _MOST_BOXES))
    return tuple(tracks)


def _with_blanks(foe: ShownFoe) -> ShownFoe:
    return replace(foe, tracks=tuple(track._replace(has_boxes=False) for track in foe.tracks))


def _lines(foe: ShownFoe, room: _Room) -> int:
    """Reckon the lines that a foe's tracks take. Short ones stand side by side."""
    if not foe.tracks:
        return 0
    widths = [_LABEL_WIDTH + (track.start if track.has_boxes else _BLANK_WIDTH) for track in foe.tracks]
    if sum(widths) <= room.across:
        return ceil(foe.count / (room.across // sum(widths)))
    return foe.count * sum(ceil(width / room.across) for width in widths)
