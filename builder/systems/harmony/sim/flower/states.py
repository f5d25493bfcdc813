"""Numbers for all that some hexes can become, so that compiled code can follow rules/flower.py by looking it up."""

from collections.abc import Iterable

from msgspec import structs

from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import pay, stirred


class HexStates:
    """Every state that some hexes can reach, each with a number. The empty hex is number 0."""

    def __init__(self, hexes: Iterable[Hex], rules: FlowerRules) -> None:
        self.rules = rules
        self.all: list[Hex] = []
        self.numbers: dict[Hex, int] = {}
        for hex_ in (Hex(), *hexes):
            self._add(hex_)

    def after_paying(self, hex_: Hex) -> Hex:
        after, _ = pay(hex_, self.rules)
        return after

    def _add(self, hex_: Hex) -> None:
        if hex_ not in self.numbers:
            self.numbers[hex_] = len(self.all)
            self.all.append(hex_)
            self._add(self.after_paying(hex_))
            self._add(stirred(hex_))
            self._add(structs.replace(hex_, dots=max(0, hex_.dots - 1)))
