"""Changes to an encounter's numbers."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from builder.diagnostics import listing
from builder.model import Frozen
from builder.model.entries import Encounter
from builder.model.game import Step
from builder.model.settings import RuleSettings
from builder.rules.ruleset import ruleset_of


class Change(Frozen, frozen=True):
    """`path` leads to the number in the encounter's YAML, and `what` names it for the designer."""

    path: tuple[Step, ...]
    what: str
    old: int
    new: int


Changes = tuple[Change, ...]


def described(changes: Iterable[Change]) -> str:
    return listing(f"{change.what} from {change.old} to {change.new}" for change in changes)


def changed(encounter: Encounter, changes: Iterable[Change]) -> Encounter:
    for change in changes:
        match change.path:
            case ("goals", str(name), _):
                goal = structs.replace(encounter.goals[name], difficulty=change.new)
                encounter = structs.replace(encounter, goals=encounter.goals | {name: goal})
            case ("actions", int(at), str(key)):
                actions = list(encounter.actions)
                actions[at] = structs.replace(actions[at], **{key: change.new})
                encounter = structs.replace(encounter, actions=tuple(actions))
            case _:
                encounter = structs.replace(encounter, **{str(change.path[0]): change.new})
    return encounter


def difficulty(encounter: Encounter, goal: str, new: int) -> Change:
    return Change(("goals", goal, "difficulty"), f"the difficulty of {goal}", encounter.goals[goal].difficulty, new)


def of_action(encounter: Encounter, at: int, key: str, new: int) -> Change:
    action = encounter.actions[at]
    return Change(("actions", at, key), f"the {key} of {action.name}", getattr(action, key), new)


def of_actions(encounter: Encounter, keys: tuple[str, ...], step: int) -> Changes:
    """Every action's numbers under these keys, moved alike. One that is 0 stays so, and none becomes 0."""
    numbers = ((at, key, getattr(action, key)) for at, action in enumerate(encounter.actions) for key in keys)
    return tuple(of_action(encounter, at, key, old + step) for at, key, old in numbers if old and 1 <= old + step <= 99)


def single_steps(encounter: Encounter, rules: RuleSettings, harder: bool) -> Iterator[Changes]:
    """Each way to move one dial other than difficulty by one notch."""
    way = 1 if harder else -1
    dice = ruleset_of(rules).encounter_dice
    assert dice
    if encounter.turns + way >= 1 and (not harder or encounter.turns + way < max(2, encounter.party)):
        yield (Change(("turns",), "turns", encounter.turns, encounter.turns + way),)
    if dice.gm_pays and 1 <= encounter.challenge + way <= dice.max_dice:
        yield (Change(("challenge",), "challenge", encounter.challenge, encounter.challenge + way),)
    # Where the GM pays too, a cost can cut either way.
    dials = [(("cost",), step) for step in ((way, -way) if dice.gm_pays else (way,))] + [(("damage", "drain"), way)]
    for keys, step in dials:
        every = of_actions(encounter, keys, step)
        yield from ((change,) for change in every)
        if len(every) > 1:
            yield every
