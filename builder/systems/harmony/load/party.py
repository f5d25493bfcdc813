"""Reads `balance.party`, and makes its size the usual one."""

from dataclasses import replace

from msgspec import structs

from builder.diagnostics import Report
from builder.model.game import Game
from builder.schema.record import Record
from builder.systems.harmony.model.game import all_adventures, all_encounters
from builder.systems.harmony.rules.party import named_party


def read_party(settings: Record, report: Report) -> tuple[str, ...]:
    """List the ids of the characters that game.yaml names, once its references are resolved."""
    balance = settings.kept().get("balance", {})
    party = tuple(balance.get("party", ()))
    if party and balance.get("carries") is False:
        span = settings.places.key_span("balance", "carries")
        message = '"carries" is for the standard party, and the characters under "party" bring their own things'
        report.error("conflicting-settings", span, message, 'remove "carries" or "party"')
    return party


def with_party_size(game: Game) -> Game:
    """Give the size of the named party to each encounter and adventure that states none."""
    size = len(named_party(game))
    if not size:
        return game
    unstated = [one for one in (*all_encounters(game), *all_adventures(game)) if not game.origin(one).states("party")]
    sized = {one.address: structs.replace(one, party=size) for one in unstated}
    return replace(game, entries={**game.entries, **sized})
