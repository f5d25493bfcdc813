"""Numbers for all that some hexes can become, so that compiled code can follow rules/flower.py by looking it up."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import give, pay, stirred, triads
from builder.systems.harmony.rules.mechanics.hands import FACES
from builder.systems.harmony.rules.mechanics.resonance import aids as resonance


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

    def _lives(self, hex_: Hex) -> int:
        if hex_.holds == "affliction":
            return 0
        return 1 + self._lives(self.after_paying(hex_))

    def _number_after_die(self, hex_: Hex, die: int) -> int:
        after, _ = give(hex_, die, self.rules)
        return self.numbers[after]

    @cached_property
    def resonance_tables(self) -> tuple[Any, ...]:
        """The first four fields of a Resonance: see resonance.py."""
        after = [[self._number_after_die(hex_, die) for die in FACES] for hex_ in self.all]
        lives = [self._lives(hex_) for hex_ in self.all]
        odds = resonance.joint_odds(self.rules).items()
        cost_chances = [float(sum(chance for (_, costs), chance in odds if costs >= least)) for least in (1, 2, 3)]
        return np.array(after), np.array(lives), np.array(triads(self.rules)), np.array(cost_chances)
