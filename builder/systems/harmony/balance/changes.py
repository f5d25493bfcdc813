"""Changes to an encounter's numbers."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import structs

from builder.diagnostics import listing
from builder.model import Frozen
from builder.model.entries import Step
from builder.systems.harmony.model.entries import Encounter
from builder.systems.harmony.model.settings import RuleSettings
from builder.systems.harmony.rules.phases import actions_of, every_action
from builder.systems.harmony.rules.ruleset import ruleset_of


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


Changes = tuple[Change, ...]
T = TypeVar("T", bound=Frozen)
USUAL_CHALLENGE = 3  # the most that the rules give
UNFAVOURABLE = Change(("unfavourable",), "unfavourable", old=False, new=True)


def described(changes: Iterable[Change]) -> str:
    return listing(f"{change.what} from {str(change.old).lower()} to {change.typed}" for change in changes)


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
    return Change((key,), key, old=getattr(encounter, key) or 0, new=new)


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


def single_steps(encounter: Encounter, rules: RuleSettings, harder: bool) -> Iterator[Changes]:
    """List each way to move a number other than a difficulty by 1, or that number of every action at once."""
    way = 1 if harder else -1
    dice = ruleset_of(rules).encounter_dice
    assert dice
    turns = encounter.turns + way
    makes_too_many = harder and turns >= max(2, encounter.party)
    if turns >= 1 and not makes_too_many:
        yield (of_encounter(encounter, "turns", turns),)
    if encounter.rounds and 1 <= encounter.rounds - way <= 99:
        yield (of_encounter(encounter, "rounds", encounter.rounds - way),)
    if dice.gm_pays:
        yield from _challenge_steps(encounter, dice.max_dice, harder)
    yield from _action_steps(encounter, ("cost",), way)
    if dice.gm_pays:  # a cost can then cut either way
        yield from _action_steps(encounter, ("cost",), -way)
    yield from _action_steps(encounter, ("damage", "drain"), way)


def _challenge_steps(encounter: Encounter, max_dice: int, harder: bool) -> Iterator[Changes]:
    challenge = encounter.challenge + (1 if harder else -1)
    most = max_dice - 1 if harder and encounter.unfavourable else max_dice
    # A challenge past the usual is the last resort, and the first thing to give up.
    if encounter.challenge == USUAL_CHALLENGE and encounter.unfavourable != harder:
        yield (structs.replace(UNFAVOURABLE, old=encounter.unfavourable, new=harder),)
    elif 1 <= challenge <= most:
        yield (of_encounter(encounter, "challenge", challenge),)


def _action_steps(encounter: Encounter, keys: tuple[str, ...], step: int) -> Iterator[Changes]:
    changes = of_actions(encounter, keys, step)
    for change in changes:
        yield (change,)
    if len(changes) > 1:
        yield changes
