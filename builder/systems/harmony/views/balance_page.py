"""What the balance page says beside its tables: the order of the classes, and its figures in sentences."""

from typing import NamedTuple

from builder.dice.chances import percent
from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.simulation.bands import RatedFigures, RatingLimits, reason_for_rating
from builder.simulation.intervals import Estimate
from builder.systems.harmony.balance.results import AdventureResult, Rated, Result, Verdict
from builder.systems.harmony.balance.survey import Survey
from builder.systems.harmony.model.entries import Class
from builder.systems.harmony.model.game import all_classes


class RankedClass(NamedTuple):
    """A class with its place, from 1. One that the simulator cannot count has neither a place nor a worth."""

    class_: Class
    place: int | None = None
    worth: Estimate | None = None
    verdict: Verdict = "uncounted"
    setting: str = ""


def ranked_classes(game: Game, survey: Survey) -> list[RankedClass]:
    """Rank the classes, the strongest first. Those that are too close to tell apart share a place."""
    weights = {weight.id: weight for weight in survey.classes}
    counted = []
    uncounted = []
    for class_ in all_classes(game):
        weight = weights.get(class_.id)
        if weight and weight.worth:
            counted.append((weight.worth.overall, weight.verdict, class_))
        elif weight:
            uncounted.append(RankedClass(class_))
    ranked = []
    place = 0
    best_in_place = None
    for at, (worth, verdict, class_) in enumerate(sorted(counted, key=lambda one: -one[0].value), 1):
        if best_in_place is None or worth.high < best_in_place.low:
            place = at
            best_in_place = worth
        ranked.append(RankedClass(class_, place, worth, verdict, weights[class_.id].setting))
    return [*ranked, *uncounted] if ranked else []


def easiest_in_words(rated: Rated, t: Terms) -> str:
    """Say which Goal is the easiest, if there is a choice, and whether another is as easy."""
    easiest, *others = rated.goals
    if not others:
        return ""
    words = t("balance_easiest", name=t.name(easiest.goal))
    least = easiest.figures.score.low
    as_easy = [one.goal for one in others if one.rating == easiest.rating and one.figures.score.high >= least]
    if as_easy:
        return f"{words} {t('balance_as_easy', names=t.names(as_easy, 'or'))}"
    return words


def rating_in_words(result: Result | AdventureResult, limits: RatingLimits, t: Terms) -> str:
    """Say which limit gives a result its rating."""
    if len(result.ratings) > 1:
        return t("balance_on_the_line", easier=t(result.ratings[0]), harder=t(result.ratings[-1]))
    reason, limit = reason_for_rating(result.rating, result.figures, limits)
    return t(f"balance_why_{reason}", word=t(result.rating), limit=f"{limit:g}")


def figures_in_words(label: str, figures: RatedFigures, t: Terms, **blanks: object) -> str:
    """Read out the three figures that a rating goes by, as the table has them."""
    shares = {"won": figures.win, "hurt": figures.toll, "fell": figures.down}
    return t(label, **{name: percent(figure.value, 1) for name, figure in shares.items()}, **blanks)
