"""The tables of `weigh`: one for each set of peers, and one for what acts on resonance rolls."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import fill
from typing import Any

from builder.diagnostics import listing
from builder.lookup.terms import Terms
from builder.model.answers import Bar, Part, Table
from builder.model.game import Game
from builder.systems.harmony.balance.results import ResonanceWorth, Weight, Worth
from builder.systems.harmony.balance.wording import in_points
from builder.systems.harmony.model.entries import Ability, Class

_TITLES = {
    "classes": "Classes, each as a whole",
    "assists": "Assist abilities",
    "emotions": "Emotions, each at its middle step",
    "afflictions": "Afflictions, by the harm that they do",
}
_BAR_WIDTH = 12
_LINE_WIDTH = 100
_RESONANCE_METHOD = (
    "Success is the points, out of 100, that it adds to the chance of a roll in which it counts. Rolls is how many "
    "more a flower lasts with careful play, with the thing in its middle, and three items and three emotions around it."
)


def weight_tables(weights: list[Weight], game: Game) -> Iterator[Part]:
    kinds = list(dict.fromkeys(weight.kind for weight in weights))
    counted = [(weight, weight.worth) for weight in weights if weight.worth]
    counted.sort(key=lambda pair: (kinds.index(pair[0].kind), pair[0].season, -abs(pair[1].overall.value)))
    for (kind, season), group in groupby(counted, key=lambda pair: (pair[0].kind, pair[0].season)):
        most = max(0.1, *(abs(worth.overall.value) for weight, worth in counted if weight.kind == kind))
        title = f"Abilities of Season {season}" if kind == "abilities" else _TITLES.get(kind, kind.title())
        yield from _peers(title, list(group), most, game)
    rolled = [(weight, weight.resonance) for weight in weights if weight.resonance]
    if rolled:
        yield from _resonance(rolled, game)


def _peers(title: str, peers: list[tuple[Weight, Worth]], most: float, game: Game) -> Iterator[Part]:
    rows = [
        [
            weight.name,
            _whose(weight, game),
            weight.setting,
            in_points(worth.overall),
            Bar(abs(worth.overall.value) / most, _BAR_WIDTH),
            "" if worth.applies_always else in_points(worth.at_best),
            _verdict(weight),
            "" if weight.verdict == "fair" or weight.usual is None else f"{100 * weight.usual:.1f}",
        ]
        for weight, worth in peers
    ]
    yield _table(title, ["Name", "Class", "Weighed", "Worth", "", "At best", "Verdict", "Peers"], rows, left=3)
    for weight, _ in peers:
        if weight.if_free:
            note = Terms(game)("weighed_too_dear", n=in_points(weight.if_free))
            yield fill(f"{weight.name}: {note}", _LINE_WIDTH) + "\n"


def _resonance(rolled: list[tuple[Weight, ResonanceWorth]], game: Game) -> Iterator[Part]:
    rolled.sort(key=lambda pair: (-pair[1].success, -pair[1].rolls.value))
    rows = [
        [weight.name, _whose(weight, game), worth.setting, f"{100 * worth.success:+.1f}", _rolls(worth)]
        for weight, worth in rolled
    ]
    yield _table("In resonance rolls", ["Name", "Class", "Weighed", "Success", "Rolls"], rows, left=3)
    yield fill(_RESONANCE_METHOD, _LINE_WIDTH) + "\n"


def _rolls(worth: ResonanceWorth) -> str:
    if worth.endless:
        return "may never be spent"
    return f"{worth.rolls.value:+z.2f} ±{max(worth.rolls.high - worth.rolls.value, 0.01):.2f}"


def _table(title: str, headings: Sequence[str], rows: list[list[Any]], left: int) -> Table:
    """Make a table of the columns that have something in them."""
    kept = [at for at in range(len(headings)) if any(row[at] for row in rows)]
    cells = [[row[at] for at in kept] for row in rows]
    return Table(title, [headings[at] for at in kept], cells, left=sum(at < left for at in kept))


def _whose(weight: Weight, game: Game) -> str:
    entry = game.entries[weight.entry]
    if isinstance(entry, Ability):
        classes = [game.get("classes", id_, Class) for id_ in entry.classes]
        return ", ".join(class_.name for class_ in classes if class_)
    return entry.name if weight.path else ""


def _verdict(weight: Weight) -> str:
    if weight.verdict == "fair":
        return ""
    words = weight.verdict.replace("-", " ")
    return f"{words}, through {listing(weight.through)}" if weight.through else words
