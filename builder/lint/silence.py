"""`silence`: warnings that an entry, or the whole game, has asked not to hear."""

from collections import defaultdict
from collections.abc import Iterable

from builder.diagnostics import Diagnostic
from builder.model.game import Game, Origin


def unsilenced(diagnostics: Iterable[Diagnostic], game: Game) -> tuple[Diagnostic, ...]:
    asked: dict[tuple[str, str], list[Origin]] = defaultdict(list)
    for entry in game.entries.values():
        for code in entry.silence:
            asked[code, game.origin(entry).span().file].append(game.origin(entry))

    def silenced(found: Diagnostic) -> bool:
        here = any(origin.covers(found.span) for origin in asked[found.code, found.span.file])
        return found.severity == "warning" and (here or found.code in game.settings.silence)

    return tuple(found for found in diagnostics if not silenced(found))
