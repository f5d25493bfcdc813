"""An encounter as it changes from phase to phase, and as its time runs out."""

from collections.abc import Iterator
from math import ceil

from builder.model.entries import Step
from builder.systems.harmony.model.balance import Stage
from builder.systems.harmony.model.entries import Action, Encounter, Phase


def every_action(encounter: Encounter) -> Iterator[tuple[tuple[Step, ...], Action]]:
    """Yield the encounter's own actions and then its phases', each with its path in the YAML."""
    for at, action in enumerate(encounter.actions):
        yield ("actions", at), action
    for number, phase in enumerate(encounter.phases):
        for at, action in enumerate(phase.actions or ()):
            yield ("phases", number, "actions", at), action


def actions_of(encounter: Encounter) -> list[Action]:
    return [action for _, action in every_action(encounter)]


def stages(encounter: Encounter, goal: str) -> list[Stage]:
    """List the start, and then each phase in the order in which they begin.

    Actions are numbered as in `every_action`.
    """
    found = []
    listed = len(encounter.actions)
    for phase in (Phase("", after=0), *encounter.phases):
        if phase.actions is None:
            first = 0
            last = len(encounter.actions)
        else:
            first = listed
            last = listed + len(phase.actions)
            listed = last
        challenge = encounter.challenge if phase.challenge is None else phase.challenge
        weak_to, resists = affinities(encounter, phase)
        stage = Stage(
            after=phase.after,
            turns=encounter.turns if phase.turns is None else phase.turns,
            challenge=challenge + int(encounter.unfavourable),
            difficulty=max(1, encounter.goals[goal].difficulty + phase.difficulty),
            first=first,
            last=last,
            name=phase.name,
            weak_to=weak_to,
            resists=resists,
        )
        found.append(stage)
    return sorted(found, key=lambda stage: stage.after)


def affinities(encounter: Encounter, phase: Phase) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Give the elements that an encounter is weak to in a phase, and those that it resists.

    A phase that resists one of the encounter's weaknesses ends that weakness, and the other way about.
    """
    weak_to = phase.weak_to
    resists = phase.resists
    if weak_to is None:
        weak_to = tuple(element for element in encounter.weak_to if element not in (phase.resists or ()))
    if resists is None:
        resists = tuple(element for element in encounter.resists if element not in (phase.weak_to or ()))
    return weak_to, resists


def fewest_rounds(advances: int, members: int) -> int:
    """Count the rounds that a party needs at least, as one action makes one advance at most."""
    return ceil(advances / members)
