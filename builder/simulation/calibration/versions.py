"""Finds the version of a game that a record was played with, and what the record's names meant there."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from builder.model.entries import Entry
from builder.model.game import E, Game
from builder.model.names import current_name, fold
from builder.model.playtests import Playtest
from builder.simulation.calibration.fights import Fight, Unusable

# Sets up a record's fight in one version of a game, or raises Unusable.
SetUp = Callable[[Playtest, Game], Fight]


def version_among(typed: str, versions: Iterable[str]) -> str | None:
    """Find the version that a record means. A spreadsheet makes 1 of 1.0, and people put a v before it."""
    known = list(versions)
    for plain in (fold, _loosely):
        found = [version for version in known if plain(version) == plain(typed)]
        if len(found) == 1:
            return found[0]
    return None


def _loosely(version: str) -> str:
    return re.sub(r"^v ?(?=\d)|(?<=\d)\.0$", "", fold(version))


def fight_as_played(playtest: Playtest, today: Game, releases: Mapping[str, Game], set_up: SetUp) -> Fight:
    """Set up a record's fight in the version that it states, or else in today's. `releases` are by version."""
    if not playtest.version:
        return set_up(playtest, today)
    version = version_among(playtest.version, {today.settings.version, *releases})
    if version is None:
        raise Unusable(
            f"version {playtest.version} has no release, so what was played is not known; "
            'if this fight has not changed since, take "version" out of the record'
        )
    if version != today.settings.version:
        fight = set_up(playtest, releases[version])
        return replace(fight, title=f"{fight.title}, as in version {version}")
    if version in releases and _key_in(releases[version], playtest, set_up) not in (
        None,
        _key_in(today, playtest, set_up),
    ):
        raise Unusable(
            f"this fight has changed since release {version}, but the game's version has not, so either may have been "
            "played; give the game a new version, and each record the one that was played"
        )
    return set_up(playtest, today)


def _key_in(game: Game, playtest: Playtest, set_up: SetUp) -> bytes | None:
    try:
        return set_up(playtest, game).key
    except Unusable:
        return None


def entry_meant(typed: str, kind: str, model: type[E], played: Game, today: Game) -> E | None:
    """Find an entry in the version that was played. The record may have its name of today, or of then."""
    now: list[Entry] = today.names.find(typed, [kind])
    former_names = [name for entry in now for name in entry.aliases]
    for name in (*(entry.address for entry in now), typed, *former_names):
        found = played.names.find(name, [kind])
        if len(found) == 1 and isinstance(found[0], model) and len(now) <= 1:
            return found[0]
    return None


def word_meant(typed: str, list_id: str, words: Iterable[str], today: Game) -> str | None:
    """Find which of some `words`, of the version that was played, has the same name today as a record's word."""
    renamed = today.settings.renames(list_id)
    wanted = fold(current_name(typed, renamed))
    known = list(words)
    alike = [word for word in known if fold(current_name(word, renamed)) == wanted]
    same = [word for word in alike if fold(word) == fold(typed)]
    return next(iter(same or alike), None)
