"""Gives entries the values that simulating has found for them, so that they are printed like any declared field."""

from dataclasses import replace

from msgspec import structs

from builder.model.edition import Ratings
from builder.model.game import Game


def with_simulated_fields(game: Game, ratings: Ratings) -> Game:
    """Put each kind's `simulated` fields after those that it declares, and their values into its entries."""
    asking = [kind for kind in game.kinds.values() if kind.simulated]
    if not asking:
        return game
    kinds = dict(game.kinds)
    entries = dict(game.entries)
    for kind in asking:
        kinds[kind.id] = replace(kind, fields=(*kind.fields, *kind.simulated), simulated=())
        for entry in game.of(kind.id):
            found = ratings.values.get(entry.address, {})
            entries[entry.address] = structs.replace(entry, extra={**entry.extra, **found})
    return replace(game, kinds=kinds, entries=entries)
