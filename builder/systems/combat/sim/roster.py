"""The different fighters of some matchups, and their actions, as tables."""

from collections.abc import Mapping, Sequence

import numpy as np

from builder.dice.notation.tree import Node
from builder.systems.combat.model.fighters import Fighter, Matchup

NO_MOVE = -1
_NO_LIMIT = np.iinfo(np.int64).max


class Roster:
    """Numbers each fighter and action. A fighter's actions are followed by one with NO_MOVE, which is to pass."""

    def __init__(self, matchups: Sequence[Matchup]) -> None:
        distinct = {id(one): one for matchup in matchups for one in matchup.party + matchup.foes}
        self.fighters = list(distinct.values())
        self._numbers = {identity: number for number, identity in enumerate(distinct)}
        self.places = max((len(fighter.actions) for fighter in self.fighters), default=0) + 1
        size = len(self.fighters) * self.places
        self.moves = np.full(size, NO_MOVE, np.int64)
        self.times = np.ones(size, np.int64)
        self.uses = np.full(size, _NO_LIMIT, np.int64)
        self.action_values: dict[int, Mapping[str, Node]] = {}
        for number, fighter in enumerate(self.fighters):
            for at, action in enumerate(fighter.actions, number * self.places):
                self.moves[at] = action.move
                self.times[at] = action.times
                self.uses[at] = _NO_LIMIT if action.uses is None else action.uses
                self.action_values[at] = action.values

    def number_of(self, fighter: Fighter) -> int:
        return self._numbers[id(fighter)]

    def values_of_actions(self, move: int) -> dict[int, Mapping[str, Node]]:
        return {at: values for at, values in self.action_values.items() if self.moves[at] == move}

    def name_of_action(self, action: int) -> str:
        number, place = divmod(action, self.places)
        fighter = self.fighters[number]
        return f"{fighter.name}'s {fighter.actions[place].name}"
