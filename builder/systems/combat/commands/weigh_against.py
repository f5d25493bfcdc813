"""`weigh --against FIELD`: names the foes that are far stronger or weaker than that field says."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from textwrap import fill
from typing import Any, NamedTuple

from builder.diagnostics import WrongCall, listing, suggest
from builder.dice.amounts import can_be_counted, counts_as, rounded
from builder.lookup.columns import Column, column_named, columns_of, values_of
from builder.model.answers import Part, Table
from builder.model.edition import UNRATED
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Kind
from builder.systems.combat.balance.bestiary.against import NoTrend, Point, Trend, Verdict, trend_of
from builder.systems.combat.balance.bestiary.weights import RankedFoe, Ranking, Strength

_WIDTH = 100


class Value(NamedTuple):
    number: float  # for a choice, its place among the choices
    words: str


class Stated(NamedTuple):
    """What the foes have in one field, by address."""

    label: str
    values: Mapping[str, Value]

    def in_words(self, address: str) -> str:
        return self.values[address].words if address in self.values else ""


class Judged(NamedTuple):
    foe: RankedFoe
    usual: Strength  # for its value
    times: float  # as strong as that
    verdict: Verdict
    like: str  # the value whose foes it is nearest to


@dataclass(frozen=True, kw_only=True)
class HeldAgainst:
    """The foes beside a field. Without a `trend`, `doubt` says why there is none."""

    stated: Stated
    trend: Trend | None
    doubt: str = ""
    judged: Mapping[str, Judged]  # by address
    lacking: list[str]  # the names of the foes that have no value

    def as_data(self) -> dict[str, Any]:
        return {
            "field": self.stated.label,
            "far": round(self.trend.far, 2) if self.trend else None,
            "no_trend": self.doubt or None,
            "stronger": [one.foe.name for one in self._far_off() if one.verdict == "stronger"],
            "weaker": [one.foe.name for one in self._far_off() if one.verdict == "weaker"],
        }

    def foe_data(self, address: str) -> dict[str, Any]:
        judged = self.judged.get(address)
        return {
            "stated": self.stated.in_words(address) or None,
            "usual_strength": round(judged.usual.value, 3) if judged else None,
            "verdict": judged.verdict if judged else None,
            "fights_like": judged.like if judged else None,
        }

    def for_the_screen(self, partly_counted: set[str]) -> Iterator[Part]:
        label = self.stated.label
        if self.trend is None:
            yield fill(f"No foe can be held against {label}: {self.doubt}.", _WIDTH)
            return
        far = f"{self.trend.far:.1f} times"
        if rows := [self._row(one, partly_counted) for one in self._far_off()]:
            headings = ["Foe", "Is", label, "Strength", "Usual", "Fights like"]
            yield Table(f"Far stronger or weaker than {label} says", headings, rows, left=2)
            yield fill(f"Each is at least {far} as strong, or as weak, as is usual for its {label}.", _WIDTH)
        else:
            yield fill(f"No foe is {far} as strong, or as weak, as is usual for its {label}.", _WIDTH)
        if self.lacking:
            yield fill(f"Not held against it, having no {label}: {listing(self.lacking)}.", _WIDTH)

    def _far_off(self) -> list[Judged]:
        return sorted((one for one in self.judged.values() if one.verdict != "fits"), key=lambda one: -one.times)

    def _as_measured(self, usual: Strength) -> Strength:
        """Give a usual strength that lies past an end of the search as that bound, since no foe shows how far."""
        for judged in self.judged.values():
            end = judged.foe.weight.strength
            if (end.bound == "less" and usual.value < end.value) or (end.bound == "more" and usual.value > end.value):
                return end
        return usual

    def _row(self, judged: Judged, partly_counted: set[str]) -> list[str]:
        address, name, weight = judged.foe
        stated = self.stated.in_words(address)
        like = f"{self.stated.label} {judged.like}"
        if judged.like == stated:
            like = f"more than {like}" if judged.verdict == "stronger" else f"less than {like}"
        elif weight.strength.bound:
            like += ", or stronger" if judged.verdict == "stronger" else ", or weaker"
        return [
            f"{name} *" if address in partly_counted else name,
            judged.verdict,
            stated,
            weight.strength.in_words,
            self._as_measured(judged.usual).in_words,
            like,
        ]


def stated_values(game: Game, entries: list[Entry], typed: str) -> Stated:
    """Read a field of the foes, or refuse one that cannot put them in order."""
    kinds = [game.kinds[id_] for id_ in dict.fromkeys(entry.kind for entry in entries)]
    every = {kind.id: columns_of(game, kind) for kind in kinds}
    named = {id_: column for id_, columns in every.items() if (column := column_named(columns, typed))}
    fit = {id_: column for id_, column in named.items() if _has_an_order(game.kinds[id_], column)}
    if not fit:
        names = [key for kind in kinds for key, one in every[kind.id].items() if _has_an_order(kind, one)]
        known = list(dict.fromkeys(name.replace("_", " ") for name in names))
        if named:
            raise WrongCall(f'"{typed}" is not one number, dice or choice; choose from {listing(known, "or")}')
        hint = suggest(typed, known) if known else "declare it in the foes' file in kinds/"
        raise WrongCall(f'no foe has a field called "{typed}"; {hint}')
    values = {entry.address: _value(entry, fit[entry.kind]) for entry in entries if entry.kind in fit}
    label = next(iter(fit.values())).field.label
    return Stated(label, {address: value for address, value in values.items() if value})


def _has_an_order(kind: Kind, column: Column) -> bool:
    """Tell whether a column is a declared field, in no list, that is a number, dice or a choice."""
    holder = next((field for field in kind.fields if column.path[:2] == ("extra", field.key)), None)
    if holder is None or holder.list or column.field.list:
        return False
    return column.field.is_number or column.field.is_dice or bool(column.field.choices)


def _value(entry: Entry, column: Column) -> Value | None:
    field = column.field
    for value in values_of(entry, column, UNRATED):
        if field.choices:
            return Value(field.choices.index(value), value)
        if can_be_counted(field, value):
            return Value(float(counts_as(field, value)), value if isinstance(value, str) else rounded(value))
    return None


def held_against(ranking: Ranking, stated: Stated) -> HeldAgainst:
    having = [foe for foe in ranking.foes if foe.address in stated.values]
    lacking = [foe.name for foe in ranking.foes if foe.address not in stated.values]
    points = [Point(stated.values[foe.address].number, foe.weight.strength) for foe in having]
    try:
        trend = trend_of(points)
    except NoTrend as reason:
        return HeldAgainst(stated=stated, trend=None, doubt=str(reason), judged={}, lacking=lacking)
    words = dict(stated.values.values())
    judged = {}
    for foe, point in zip(having, points, strict=True):
        judged[foe.address] = Judged(
            foe=foe,
            usual=Strength(value=trend.usual(point.stated)),
            times=trend.times(point),
            verdict=trend.verdict(point),
            like=words[trend.nearest(point.strength, sorted(words))],
        )
    return HeldAgainst(stated=stated, trend=trend, judged=judged, lacking=lacking)
