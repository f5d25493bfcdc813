"""Changes to an encounter's numbers."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import structs

from builder.diagnostics import listing
from builder.model import Frozen
from builder.model.entries import Step
from builder.systems.harmony.model.entries import Encounter
from builder.systems.harmony.rules.phases import actions_of, every_action


class Change(Frozen, frozen=True):
    """A new value for one number. `path` leads to it in the encounter's YAML, and `what` names it for the designer."""

    path: tuple[Step, ...]
    what: str
    old: int | bool
    new: int | bool

    @property
    def typed(self) -> str:
        """The new value, as YAML has it."""
        return str(self.new).lower()

    @property
    def is_to_the_story(self) -> bool:
        """Whether it changes what the scene is about: its circumstances, or whether time can run out."""
        return self.path == ("unfavourable",) or self._adds_a_limit

    @property
    def _adds_a_limit(self) -> bool:
        return self.path == ("rounds",) and not self.old

    @property
    def in_words(self) -> str:
        if self._adds_a_limit:
            return f"rounds from no limit to {self.new}"
        return f"{self.what} from {str(self.old).lower()} to {self.typed}"


Changes = tuple[Change, ...]
T = TypeVar("T", bound=Frozen)
USUAL_CHALLENGE = 3  # the most that the rules give
UNFAVOURABLE = Change(("unfavourable",), "unfavourable", old=False, new=True)


def described(changes: Iterable[Change]) -> str:
    return listing(change.in_words for change in changes)


def changed(encounter: Encounter, changes: Iterable[Change]) -> Encounter:
    for change in changes:
        match change.path:
            case ("goals", str(name), _):
                goal = structs.replace(encounter.goals[name], difficulty=change.new)
                encounter = structs.replace(encounter, goals=encounter.goals | {name: goal})
            case ("actions", int(at), str(key)):
                encounter = structs.replace(
                    encounter, actions=_with_one_replaced(encounter.actions, at, **{key: change.new})
                )
            case ("phases", int(phase), "actions", int(at), str(key)):
                actions = _with_one_replaced(encounter.phases[phase].actions or (), at, **{key: change.new})
                encounter = structs.replace(
                    encounter, phases=_with_one_replaced(encounter.phases, phase, actions=actions)
                )
            case _:
                encounter = structs.replace(encounter, **{str(change.path[0]): change.new})
    return encounter


def _with_one_replaced(parts: tuple[T, ...], at: int, **values: object) -> tuple[T, ...]:
    return (*parts[:at], structs.replace(parts[at], **values), *parts[at + 1 :])


def difficulty(encounter: Encounter, goal: str, new: int) -> Change:
    old = encounter.goals[goal].difficulty
    return Change(("goals", goal, "difficulty"), f"the difficulty of {goal}", old=old, new=new)


def of_encounter(encounter: Encounter, key: str, new: int) -> Change:
    """Change one of the encounter's own numbers, such as `turns`. Having no time limit counts as 0 `rounds`."""
    old = getattr(encounter, key)
    return Change((key,), key, old=0 if old is None else old, new=new)


def of_action(encounter: Encounter, at: int, key: str, new: int) -> Change:
    """Change one number of one action. Actions are numbered as in `every_action`."""
    path, action = list(every_action(encounter))[at]
    where = f" in {encounter.phases[int(path[1])].name}" if path[0] == "phases" else ""
    return Change((*path, key), f"the {key} of {action.name}{where}", old=getattr(action, key), new=new)


def of_actions(encounter: Encounter, keys: tuple[str, ...], step: int) -> Changes:
    """Move every action's numbers under these keys by one step. One that is 0 stays so, and none becomes 0.

    Dice are left as they are.
    """
    changes = []
    for at, action in enumerate(actions_of(encounter)):
        for key in keys:
            old = getattr(action, key)
            if isinstance(old, int) and old and 1 <= old + step <= 99:
                changes.append(of_action(encounter, at, key, old + step))
    return tuple(changes)


def of_goals(encounter: Encounter, step: int) -> Changes:
    """Move every Goal's difficulty by one amount, as far as each can go."""
    moved = {name: min(99, max(1, goal.difficulty + step)) for name, goal in encounter.goals.items()}
    changes = [difficulty(encounter, name, new) for name, new in moved.items()]
    return tuple(change for change in changes if change.new != change.old)
