"""The declared fields that an edition may show as blanks, filters or data."""

from collections.abc import Iterator
from dataclasses import replace

from builder.dice.formulas import find_field, names_in
from builder.lookup.columns import Column
from builder.model.game import Game
from builder.model.gm_fields import is_for_the_gm
from builder.model.kinds import Field, Kind

Levels = tuple[tuple[Field, ...], ...]  # the fields of an entry, then those of each record on the way in


def shown_fields(game: Game, kind_id: str) -> tuple[Field, ...]:
    """List a kind's fields, without the GM's for players. A label, a choice or a default may be a secret."""
    kind = game.kinds[kind_id]
    return tuple(_open_fields((kind.fields,), kind)) if game.is_for_players else kind.fields


def shown_former_keys(game: Game, field: Field) -> list[str]:
    """List a field's former keys. Players get none that it had only while it was the GM's."""
    withheld = field.gm_former_keys if game.is_for_players else ()
    return [key for key in field.former_keys if key not in withheld]


def is_withheld(game: Game, kind: Kind, column: Column) -> bool:
    """Tell whether this edition hides a column's values, so that a missing one must not be taken for "no"."""
    if not game.is_for_players or column.path[0] != "extra":
        return False
    return names_a_gm_field(".".join(column.path[1:]), (kind.fields,), kind)


def names_a_gm_field(name: str, levels: Levels, kind: Kind) -> bool:
    """Tell whether a name such as "past.debts" is of a field that is the GM's, or is in a record that is."""
    found = find_field(name, levels)
    return found is not None and any(is_for_the_gm(field, kind) for field in found[1])


def _open_fields(levels: Levels, kind: Kind) -> Iterator[Field]:
    for field in levels[-1]:
        if is_for_the_gm(field, kind):
            continue
        inner = tuple(_open_fields((*levels, field.fields), kind))
        if field.fields and not inner:
            continue
        # Players cannot work out what rests on a secret, so they get the answer as a plain value.
        formula = "" if _needs_a_secret(field.formula, levels, kind) else field.formula
        yield replace(field, fields=inner, formula=formula)


def _needs_a_secret(formula: str, levels: Levels, kind: Kind) -> bool:
    names = names_in(formula) if formula else []
    return any(names_a_gm_field(name, levels, kind) for name in names)
