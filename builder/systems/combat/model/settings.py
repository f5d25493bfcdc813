"""Combat's part of game.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from builder.dice.notation.tree import Node
from builder.model import Frozen
from builder.simulation.bands import RatingLimits
from builder.simulation.tactics import Tactics
from builder.systems.combat.model.fighters import ROUNDS
from builder.systems.combat.model.rules import CombatRules


class BalanceSettings(Frozen, frozen=True, kw_only=True):
    table: Tactics = "practised"
    slips: float = 0.0  # the chance that a practised party picks a target as a plain one would
    rounds: int = ROUNDS  # a fight that is still open after this many is not won
    ratings: RatingLimits = RatingLimits()


@dataclass(frozen=True, kw_only=True)
class CombatSettings:
    fighting: CombatRules
    party: tuple[str, ...]  # the addresses of the usual party
    balance: BalanceSettings
    actions: str  # the key of the field that lists a fighter's actions
    fits: tuple[Node | None, ...]  # for each move, its test of an action that names no move
    typed: Mapping[str, Any]  # all under `combat`, with the expressions as text

    @property
    def print_counts(self) -> bool:
        return bool(self.typed.get("print_counts"))
