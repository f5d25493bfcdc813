"""The numbers of an encounter that must stay as the designer wrote them."""

from dataclasses import dataclass

from builder.model.game import Game
from builder.systems.harmony.balance.changes import Change, Changes
from builder.systems.harmony.lint.numbers import states_a_number
from builder.systems.harmony.model.entries import Action, Encounter, Goal

KEYS = ("difficulty", "cost", "damage", "drain", "turns", "challenge", "rounds", "unfavourable", "sizes")


@dataclass(frozen=True, kw_only=True)
class Kept:
    """What stays: the `keys`, the Goals and actions with these `names`, and any number that the prose states."""

    game: Game
    encounter: Encounter
    keys: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()

    def allows(self, change: Change) -> bool:
        key = str(change.path[-1])
        name, part = self._part_at(change)
        if key in self.keys or name in self.names:
            return False
        # The prose would be wrong afterwards, and it is not ours to rewrite.
        return not states_a_number(self.game, part.text, key)

    def allowed_of(self, changes: Changes) -> Changes:
        return tuple(change for change in changes if self.allows(change))

    def _part_at(self, change: Change) -> tuple[str | None, Goal | Action | Encounter]:
        """Find the Goal or action that a change is to, with its name, or else the encounter itself."""
        match change.path:
            case ("goals", str(name), _):
                return name, self.encounter.goals[name]
            case ("actions", int(at), _):
                action = self.encounter.actions[at]
            case ("phases", int(phase), "actions", int(at), _):
                action = (self.encounter.phases[phase].actions or ())[at]
            case _:
                return None, self.encounter
        return action.name, action
