"""`changes` and `build --since`: a game beside one of its releases, in one edition."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from builder.diagnostics import Report
from builder.load.releases import Release, game_of, picture_hashes
from builder.model.errata import Errata
from builder.model.game import Game
from builder.model.work import Progress
from builder.pipeline.editions import in_edition
from builder.pipeline.errata_secrets import SecretWords, without_todays_gm_fields
from builder.pipeline.rating import rate
from builder.pipeline.simulated_fields import with_simulated_fields
from builder.systems.listed import readers
from builder.views.changes.comparison import Comparison, Withholds
from builder.views.changes.pairs import paired_entries
from builder.views.changes.plain_text_view import PlainTextView


class Versions(NamedTuple):
    """One edition of two versions, each with its ratings stated."""

    old: PlainTextView
    new: PlainTextView
    comparison: Comparison
    withholds: Withholds


def printed_ratings(game: Game, progress: Progress) -> dict[str, str]:
    """Simulate, and give each rating that a build would print, by its entry's address."""
    ratings = rate(game, in_detail=False, progress=progress)
    printed = {address: ratings.printed(entry) for address, entry in game.entries.items()}
    return {address: rating for address, rating in printed.items() if rating}


@contextmanager
def beside_release(game: Game, release: Release, edition: str, balance: bool, progress: Progress) -> Iterator[Versions]:
    """Set a game beside a release. Without `balance`, only the ratings that the two state are compared."""
    with game_of(release, readers()) as released:
        old = released
        if balance:
            old_ratings = printed_ratings(old, progress) if release.ratings is None else release.ratings
            old = _with_stated_ratings(old, old_ratings)
            game = _with_stated_ratings(game, printed_ratings(game, progress))
            old = _with_simulated_fields(old, progress)
            game = _with_simulated_fields(game, progress)
        yield side_by_side(old, game, release.pictures, edition)


def side_by_side(old: Game, new: Game, old_pictures: Mapping[str, str], edition: str) -> Versions:
    shown_now = in_edition(new, edition, Report())
    # What is hidden today is hidden in the old version too, or it would be told as a removal.
    hidden_now = {was for was, now in paired_entries(old, new).items() if now not in shown_now.entries}
    shown_before = in_edition(old, edition, Report(), also_hidden=hidden_now if edition == "players" else ())
    withholds: Withholds = _withholds_nothing
    if edition == "players":
        shown_before = without_todays_gm_fields(shown_before, new)
        names = (entry.name for entry in shown_before.hidden.values())
        withholds = SecretWords(new, shown_now, names).are_in
    before = PlainTextView(shown_before, old_pictures)
    now = PlainTextView(shown_now, picture_hashes(new))
    return Versions(old=before, new=now, comparison=Comparison(before, now, withholds), withholds=withholds)


def errata_since(release: Release, versions: Versions, with_cards: bool) -> Errata:
    errata = Errata(release.version, tuple(versions.comparison.differences()))
    if not with_cards:
        return errata
    from builder.outputs.cards.reprints import cards_that_differ  # slow to import

    reprints, discards = cards_that_differ(versions.old, versions.new, versions.comparison.pairs)
    told = tuple(discard for discard in discards if not versions.withholds(discard.name))
    return replace(errata, reprints=reprints, discards=told)


def _withholds_nothing(_: str) -> bool:
    return False


def _with_simulated_fields(game: Game, progress: Progress) -> Game:
    """Fill in the fields that simulating gives, which a release does not keep."""
    if not any(kind.simulated for kind in game.kinds.values()):
        return game
    return with_simulated_fields(game, rate(game, in_detail=False, progress=progress))


def _with_stated_ratings(game: Game, ratings: Mapping[str, str]) -> Game:
    stated = {
        address: structs.replace(entry, rating=ratings[address])
        for address, entry in game.entries.items()
        if address in ratings and entry.kind in game.kinds and game.kinds[entry.kind].is_rated
    }
    return replace(game, entries={**game.entries, **stated})
