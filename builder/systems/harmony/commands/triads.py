"""Finds the triad that `--hexes` names."""

from itertools import product

from builder.diagnostics import WrongCall, listing, suggest
from builder.model.game import Game
from builder.model.names import fold
from builder.systems.harmony.model.effects import HOLDS
from builder.systems.harmony.model.entries import Character
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.rules.flower import legal_triads


def choose_triad(game: Game, character: Character, typed: str) -> tuple[int, ...]:
    """Give the places of some hexes, from 0 and in the order typed. A character with no triad at all gets none."""
    legal = legal_triads(character.hexes, rules_of(game).resonance) if character.flower else []
    if not legal:
        return ()
    words = [word.strip() for word in typed.split(",")]
    if len(words) == len(legal[0]):
        for places in product(*(_hexes_meant(game, character, word) for word in words)):
            if tuple(sorted(places)) in legal:
                return places
    some = listing((",".join(str(at + 1) for at in triad) for triad in legal), "or", most=4)
    raise WrongCall(f'"{typed}" is not a legal triad; hexes count from 1, row by row, so try {some}')


def _hexes_meant(game: Game, character: Character, word: str) -> list[int]:
    """List the hexes that a word may mean: by number, by what the sheet shows, or by the name of the entry held."""
    hexes = list(enumerate(character.hexes))
    addresses = {entry.address for entry in game.names.find(word, HOLDS.values())}
    by_number = [at for at, _ in hexes if word == str(at + 1)]
    as_shown = [at for at, hex_ in hexes if hex_.name and fold(hex_.name) == fold(word)]
    by_entry = [at for at, hex_ in hexes if hex_.address in addresses]
    found = by_number or as_shown or by_entry
    if not found:
        shown = [hex_.name for hex_ in character.hexes if hex_.name]
        choices = listing([*dict.fromkeys(shown), f"a number from 1 to {len(hexes)}"], "or")
        hint = suggest(word, shown, f"choose from {choices}")
        raise WrongCall(f'{character.name} has no hex called "{word}"; {hint}')
    return found
