"""The values of declared fields, and the parts into which an entry's fields fall."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from builder.dice.amounts import as_number, dice_value, exact, in_full, is_stated, rounded
from builder.dice.notation.tree import MAX_SIDES
from builder.lookup.shown_fields import shown_fields
from builder.lookup.terms import Terms
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.kinds import Field
from builder.source.line_patterns import read_pattern
from builder.views.declared.lines import joined_records
from builder.views.rolls.roll_views import RollViews

_UNLABELLED = ("text", "description")
_UNSPACED_UNITS = ("%", "°", "'", '"', "′", "″")
_NO_VALUE = "—"
_FEWEST_NAMES = 3
_MOST_SCORES_ACROSS = 7
_LETTERS_ACROSS, _BETWEEN_SCORES = 42, 2  # in a row of scores


class Part(NamedTuple):
    """Fields that are shown together.

    The `form` "facts" has a line for each, "scores" are rows of one table, and "records" is one field's list.
    """

    form: str
    fields: list[Field]


@dataclass(frozen=True, kw_only=True)
class FieldViews:
    """Shows the values of declared fields. Templates reach this as `own_fields`."""

    game: Game
    t: Terms
    rolls: RollViews
    link: Callable[[str], Markup]
    inline: Callable[[str, Entry], Markup]
    record_line: Callable[[Field, dict[str, Any], Entry, bool], tuple[Markup, dict[str, Any]]]
    as_boxes: bool = False  # a track or a yes/no is drawn, and not written

    def shown(self, kind: str) -> tuple[Field, ...]:
        return shown_fields(self.game, kind)

    def choices_made(self, kind: str, field: Field) -> list[str]:
        """List the choices that some entry has. One that only the GM's entries have could give them away."""
        values = [entry.extra.get(field.key) for entry in self.game.of(kind)]
        made = {one for value in values for one in (value if isinstance(value, list | tuple) else [value])}
        return [choice for choice in field.choices if choice in made]

    def parts(self, entry: Entry, fields: tuple[Field, ...] = ()) -> list[Part]:
        """Group these fields, or all of an entry's. In a stat block, the first choices make its "subtitle"."""
        kind = self.game.kinds[entry.kind]
        parts: list[Part] = []
        may_be_subtitle = kind.layout == "stat block"
        for declared in fields or kind.fields:
            field = _without_idle_currents(declared, entry.extra.get(declared.key) or {})
            may_be_subtitle = may_be_subtitle and field.type == "choice" and not field.list
            if entry.extra.get(field.key) in (None, []):
                continue
            form = "subtitle" if may_be_subtitle else _form_of(field)
            if form == "records" and _are_mostly_names(entry.extra[field.key]):
                form = "facts"
            if parts and _can_join(parts[-1], form, field):
                parts[-1].fields.append(field)
            else:
                parts.append(Part(form, [field]))
        return parts

    def subtitle(self, entry: Entry) -> str:
        """Write a subtitle such as "Large beast, wild": a second word in lower case runs on from the first."""
        words = [entry.extra[one.key] for part in self.parts(entry) if part.form == "subtitle" for one in part.fields]
        if len(words) > 1 and words[1].islower() and not words[0].islower():
            words[:2] = [" ".join(words[:2])]
        return ", ".join(words)

    def value(self, field: Field, holder: dict[str, Any], entry: Entry, means: bool = True) -> Markup:
        """Show all that an entry's `extra`, or a record, has for a field."""
        values = holder.get(field.key, [])
        return self.values(field, values if isinstance(values, list | tuple) else [values], entry, means)

    def values(self, field: Field, values: list[Any] | tuple[Any, ...], entry: Entry, means: bool = True) -> Markup:
        each = [self._one(field, value, entry, means) for value in values]
        if field.line:
            return joined_records(each, read_pattern(field.line))
        return Markup("; " if field.type == "text" or field.fields else ", ").join(each)

    def score_rows(self, fields: list[Field]) -> list[slice]:
        """Share some scores among the fewest even rows in which their labels stay whole, on a card too."""
        widths = [max(map(len, inner.label.split()), default=0) + _BETWEEN_SCORES for inner in fields[0].fields]
        count = len(widths)
        fewest = 1 if count <= _MOST_SCORES_ACROSS else ceil(count / (_MOST_SCORES_ACROSS - 1))
        for rows in range(fewest, count + 1):
            across = ceil(count / rows)
            slices = [slice(start, start + across) for start in range(0, count, across)]
            if all(sum(widths[row]) <= _LETTERS_ACROSS for row in slices):
                break
        return slices

    def rounded(self, number: float) -> str:
        """Write a number that a formula or a budget gives."""
        return rounded(number).replace("-", "−")

    def boxes(self, count: int, marked: int) -> Markup:
        drawn = ('<i class="marked"></i>' if at < marked else "<i></i>" for at in range(count))
        return Markup(f'<span class="boxes">{"".join(drawn)}</span>')

    def _number(self, field: Field, value: float | str) -> str:
        if isinstance(value, str):
            digits = value.replace(" ", "\xa0")
        else:
            digits = rounded(value) if field.formula else in_full(value)
        sign = "+" if field.signed and exact(value) >= 0 else ""
        return sign + digits.replace("-", "−")

    def _dice(self, typed: str, with_mean: bool, mean_first: bool) -> Markup:
        """Show dice, or a range. A mean that the author has stated is printed as it was typed."""
        value = dice_value(typed)
        rolls = self.rolls
        if value.ends is None:
            if with_mean and value.stated_mean is None:
                return rolls.with_mean(typed, mean_first=mean_first)
            dice = rolls.dice(value.dice)
        else:
            words = re.sub(" ?[-–—−] ?", "–", value.dice)
            can_roll = value.ends[1] - value.ends[0] < MAX_SIDES
            dice = rolls.dice(value.expression, words) if can_roll else escape(words)
        if value.stated_mean is not None:
            mean = value.stated_mean
            mean_first = typed.endswith((f"({value.dice})", f"( {value.dice} )"))
        elif with_mean:
            mean = Fraction(value.mean // 1) if mean_first else value.mean
        else:
            return dice
        number = self.rounded(as_number(mean))
        if mean_first:
            return Markup("{}\xa0({})").format(number, dice)
        return Markup("{}\xa0({})").format(dice, number)

    def _one(self, field: Field, value: Any, entry: Entry, means: bool) -> Markup:
        if field.fields:
            return self._whole_record(field, value, entry, means)
        if not is_stated(field, value):
            return escape(_NO_VALUE)
        if field.is_dice:
            is_stat_block = self.game.kinds[entry.kind].layout == "stat block"
            return _with_unit(self._dice(value, with_mean=means and field.mean, mean_first=is_stat_block), field)
        if self.as_boxes and (field.boxes or field.type == "yes/no"):
            return self.boxes(max(field.boxes, 1, int(value)), int(value))
        if field.boxes:
            return escape(f"{value}\xa0/\xa0{max(field.boxes, value)}")
        if field.is_number:
            return _with_unit(escape(self._number(field, value)), field)
        if field.type in self.game.kinds:
            return self.link(f"{field.type}/{value}")
        if field.type == "yes/no":
            return escape(self.t("yes" if value else "no"))
        return self.inline(value, entry) if field.type == "text" and not field.formula else escape(value)

    def _whole_record(self, field: Field, values: dict[str, Any], entry: Entry, means: bool) -> Markup:
        """Show a record by its line, if it has one, and then whatever that leaves out."""
        line, rest = self.record_line(field, values, entry, means) if field.line else (Markup(), values)
        title, facts, text = self.record(field, rest, entry, means)
        if (line or title) and facts:
            facts = Markup("({})").format(facts)
        return Markup(" ").join(filter(None, (title, line, facts, text)))

    def record(
        self, field: Field, values: dict[str, Any], entry: Entry, means: bool = True
    ) -> tuple[Markup, Markup, Markup]:
        """Show a record in three pieces: its name, its labelled facts, and its text."""
        shown = {inner: self.value(inner, values, entry, means) for inner in field.fields if inner.key in values}
        title = Markup().join(words for inner, words in shown.items() if inner.key == "name")
        text = Markup(" ").join(words for inner, words in shown.items() if inner.key in _UNLABELLED)
        facts = (
            Markup("<i>{}</i> {}").format(inner.label, words)
            for inner, words in shown.items()
            if inner.key not in ("name", *_UNLABELLED) and words
        )
        return title, Markup(", ").join(facts), text


def _with_unit(amount: Markup, field: Field) -> Markup:
    return amount + unit_after(field)


def unit_after(field: Field) -> str:
    space = "\xa0" if field.unit and field.unit not in _UNSPACED_UNITS else ""
    return space + field.unit


def _without_idle_currents(field: Field, values: Any) -> Field:
    """Take from a record of scores each current value that an entry does not state, as it needs no column."""
    if not field.is_scores:
        return field
    return replace(field, fields=tuple(inner for inner in field.fields if not inner.current_of or inner.key in values))


def _form_of(field: Field) -> str:
    if field.fields and field.list:
        return "records"
    return "scores" if field.is_scores and not field.line else "facts"


def _are_mostly_names(records: list[dict[str, Any]]) -> bool:
    """Tell whether a list reads better run on, as an inventory does, than with a line for each record."""
    names_alone = sum(record.keys() == {"name"} for record in records)
    return names_alone >= _FEWEST_NAMES and names_alone > len(records) / 2


def _can_join(part: Part, form: str, field: Field) -> bool:
    """Tell whether a field goes on the end of a part.

    Scores with the same keys share a table, as modifiers stand below the scores that they come from.
    """
    return part.form == form and form != "records" and _score_keys(part.fields[0]) == _score_keys(field)


def _score_keys(field: Field) -> list[str]:
    return [inner.key for inner in field.fields] if _form_of(field) == "scores" else []
