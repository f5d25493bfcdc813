"""What the balance page draws and says: the bestiary as a chart, and each encounter's figures in sentences."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from builder.dice.chances import percent
from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.simulation.bands import reason_for_rating
from builder.systems.combat.balance.bestiary.weights import Ranking, Weight
from builder.systems.combat.balance.results import Result
from builder.systems.combat.balance.survey import Survey
from builder.systems.combat.lint.uncounted import not_counted
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.views.facts import counts_in_words, party_in_words

_NARROWEST_CHART = 10  # foes
_DEADLY_WIDTH = 2  # foes, at the least; the band has no end, so it is drawn to the edge of the chart
_LEAST_STALEMATE = 0.005  # that is worth a sentence


class Stretch(NamedTuple):
    """A band as the chart draws it. `share` is of the chart's width, and `range` is words such as "3–5" or "6+"."""

    rating: str
    fewest: int
    share: float
    range: str


def has_balance_page(survey: Survey) -> bool:
    return bool(survey.bestiary.foes) or any(rated.sizes for rated in survey.encounters.values())


def page_values(game: Game, survey: Survey) -> Mapping[str, object]:
    t = Terms(game)
    settings = rules_of(game)
    tracks = t.join(settings.fighting.tracks[place].name for place in settings.fighting.toll)
    across = _chart_width(survey.bestiary)
    return {
        "combat_survey": survey,
        "balance": settings.balance,
        "tracks": tracks,
        "party_in_words": partial(party_in_words, game=game, t=t),
        "foes_in_words": partial(counts_in_words, game=game, t=t),
        "partly_counted": _partly_counted(game, survey),
        "stretches": partial(_stretches, across=across, limit=survey.bestiary.limit),
        "sizes": sorted({size for rated in survey.encounters.values() for size in rated.sizes}),
        "result_in_words": partial(_result_in_words, game=game, t=t, tracks=tracks),
    }


def _chart_width(ranking: Ranking) -> int:
    """Find how many foes the chart must reach, to show where the last band begins."""
    counts = [foe.weight.count("deadly") or ranking.limit for foe in ranking.foes]
    return max([_NARROWEST_CHART, *counts]) - 1 + _DEADLY_WIDTH


def _partly_counted(game: Game, survey: Survey) -> set[str]:
    """Find the foes that have something which no fight plays."""
    addresses = {foe.address for foe in survey.bestiary.foes}
    addresses.update(address for rated in survey.encounters.values() for address in rated.result.foes)
    return {address for address in addresses if address in game.entries and not_counted(game, game.entries[address])}


def _stretches(weight: Weight, across: int, limit: int) -> Iterator[Stretch]:
    for band in weight.bands:
        last = across if band.rating == "deadly" else band.most or limit
        width = last - band.fewest + 1
        yield Stretch(band.rating, band.fewest, share=width / across, range=band.in_words(limit))


def _result_in_words(result: Result, game: Game, t: Terms, tracks: str) -> str:
    """Read out the figures that a rating goes by, and say which limit gives it."""
    balance = rules_of(game).balance
    figures = result.figures
    shares = {"won": figures.win, "hurt": figures.toll, "fell": figures.down}
    blanks = {name: percent(figure.value, 1) for name, figure in shares.items()}
    sentences = [t("combat_fight", **blanks, n=f"{figures.rounds.value:.1f}", tracks=tracks)]
    if figures.stalemate.value >= _LEAST_STALEMATE:
        sentences.append(t("combat_stalemate", share=percent(figures.stalemate.value, 1), limit=balance.rounds))
    if len(result.ratings) > 1:
        sentences.append(t("balance_on_the_line", easier=t(result.ratings[0]), harder=t(result.ratings[-1])))
    else:
        reason, limit = reason_for_rating(result.rating, figures, balance.ratings)
        label = f"combat_why_{reason}" if reason in ("toll", "no_toll") else f"balance_why_{reason}"
        sentences.append(t(label, word=t(result.rating), limit=f"{limit:g}", tracks=tracks))
    return " ".join(sentences)
