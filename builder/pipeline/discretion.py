"""Keeps the players' errata from repeating an old version's words that are a secret today."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import msgspec

from builder.load.lookup.terms import default_terms
from builder.model.game import Game

_WORD = re.compile(r"[^\W\d_]+")
_Phrase = tuple[str, ...]


class SecretWords:
    """Knows the words, and the pairs of words, that the whole game has and the players' edition has not."""

    def __init__(self, whole: Game, shown: Game, hidden_names: Iterable[str]) -> None:
        """`hidden_names` are more that are secret, though the game may have lost them since."""
        open_texts = (*_texts_of(shown), *default_terms(shown).values())
        self._secret = _phrases((*_texts_of(whole), *hidden_names)) - _phrases(open_texts)

    def are_in(self, text: str) -> bool:
        return not self._secret.isdisjoint(_phrases([text]))


def _texts_of(game: Game) -> Iterator[str]:
    yield from _texts_in(msgspec.to_builtins([list(game.entries.values()), game.settings]))
    yield from (kind.text for kind in game.shown_kinds)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(inner)


def _phrases(texts: Iterable[str]) -> set[_Phrase]:
    """Pairs count too, since a secret may be told in common words."""
    phrases: set[_Phrase] = set()
    for text in texts:
        words = _WORD.findall(text.casefold())
        phrases.update(zip(words, strict=True), pairwise(words))
    return phrases
