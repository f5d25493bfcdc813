"""One run of an adventure in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from builder.diagnostics import counted, listing
from builder.systems.harmony.model.balance import Journey, PartyState
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.sim.adventures.simulation import AdventureSimulation, SceneHabits
from builder.systems.harmony.sim.narration import Names, Narration, narrate
from builder.systems.harmony.sim.policies.blend import only
from builder.systems.harmony.sim.policies.habits import Habits


class ToldScene(NamedTuple):
    """A scene in words. `option` says which of its encounters was met.

    `lines` tell what came after the fight, or in place of one.
    """

    option: int
    fight: Narration | None
    lines: list[str]


class ToldAdventure(NamedTuple):
    """An adventure in words, with the scenes that the party reached."""

    scenes: list[ToldScene]
    ending: str
    toll: float


def narrate_adventure(
    journey: Journey, habits: Sequence[Sequence[Habits]], goals: Sequence[Sequence[str]], names: Names
) -> ToldAdventure:
    adventure = AdventureSimulation(journey)
    numbering = adventure.numbering
    runs = adventure.start(first=0, count=1)
    told = []
    for scene, leg in enumerate(journey.legs):
        before = numbering.unpack(runs.parties[0], adventure.party_size)
        option, fight = 0, None
        if leg.fights:
            option = int(adventure.draw_encounters(scene, runs)[0])
            simulation = adventure.scenes[scene][option]
            plan = simulation.plan(habits[scene][option])
            played = simulation.play(before, plan, journey.seed, number=adventure.first_stream(scene, runs))
            fight = narrate(simulation, played, names._replace(goal=goals[scene][option]))
        adventure.play(scene, runs, SceneHabits(tuple(map(only, habits[scene]))))  # on the same dice
        after = numbering.unpack(runs.parties[0], adventure.party_size)
        lines: list[str] = []
        if leg.checks:
            lines += _check_lines(before, after, names, numbering.flower_size)
        if leg.fights or leg.rests:
            lines += _state_lines(after, names)
        told.append(ToldScene(option, fight, lines))
        if not runs.going[0]:
            break
    toll = int(adventure.points_lost(runs)[0]) / adventure.any_fight.party_points
    return ToldAdventure(told, ending="won" if runs.going[0] else "lost", toll=toll)


def _state_lines(party: PartyState, names: Names) -> Iterator[str]:
    for name, character in zip(names.characters, party, strict=True):
        parts = [f"{names.health} {character.health}", f"{names.magic} {character.magic}"]
        for hex_ in (*character.hexes, *character.loose):
            if hex_.holds in ("emotion", "affliction") and hex_.id:
                parts.append(hex_.name)
        yield f"{name}: {', '.join(parts)}."


def _check_lines(before: PartyState, after: PartyState, names: Names, flower_size: int) -> Iterator[str]:
    blank = (Hex(),) * flower_size
    for name, old, new in zip(names.characters, before, after, strict=True):
        changes = _flower_changes(old.hexes or blank, new.hexes or blank)
        yield f"{name}: {listing(changes, most=flower_size) or 'no cost'}."


def _flower_changes(before: Sequence[Hex], after: Sequence[Hex]) -> list[str]:
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    changes = [_hex_change(old, new) for old, new in changed if old.holds != "empty" or new.holds == "emotion"]
    afflicted = sum(new.holds == "affliction" for _, new in changed)
    if afflicted:
        changes.append(f"{counted(afflicted, 'hex', 'hexes')} afflicted")
    return changes


def _hex_change(old: Hex, new: Hex) -> str:
    if old.holds == "empty":
        return f"{new.name} stirred"
    if old.holds == "affliction":
        return f"{old.name or 'an affliction'} cured"
    if old.id != new.id:
        return f"{old.name} lost"
    if old.holds == "item":
        return f"{old.name} dotted" if new.dots > old.dots else f"{old.name} mended"
    return f"{old.name} turned to {new.name}"
