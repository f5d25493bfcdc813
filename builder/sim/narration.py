"""One fight in words, from the events that the loop records."""

from collections.abc import Sequence
from typing import NamedTuple

from builder.diagnostics import counted
from builder.model.balance import Scenario
from builder.sim import codes as w
from builder.sim.policies.habits import Habits
from builder.sim.records import MAX_EVENTS, Fight, new
from builder.sim.simulation import Simulation


class Narration(NamedTuple):
    """`rounds[0]` is the opening."""

    rounds: list[list[str]]
    ending: str
    toll: float


def narrate_fight(
    scenario: Scenario,
    names: Sequence[str],
    goal: str,
    tracks: tuple[str, str],
    skilled: bool,
    habits: Habits,
    seed: int,
) -> Narration:
    """The first of the fights that a simulation with this seed counts. `tracks` name Health and Magic."""
    simulation, fight = Simulation(scenario, skilled), new(Fight)
    fight.telling = 1
    simulation.fight(habits, seed, 0, 1, fight)
    rounds: list[list[str]] = [[]]
    for event, *details in fight.events[: fight.told].tolist():
        if event == w.ROUND:
            rounds.append([])
        elif event in (w.EDGES, w.BANKED, w.MOVED, w.FELL_SHORT, w.DEFENDED, w.HIT, w.FALLS, w.MENDED, w.REFILL):
            rounds[-1][-1] += " " + _words(simulation, names, goal, tracks, event, *details)
        else:
            rounds[-1].append(_words(simulation, names, goal, tracks, event, *details))
        if event == w.ROUND and simulation.powers:
            rounds[-1].append("")  # for an effect that lasts from an earlier round
    rounds = [[line.strip() for line in lines if line] for lines in rounds]
    if fight.told == MAX_EVENTS:
        rounds[-1].append("The rest is too long to tell.")
    ending = "won" if fight.progress >= simulation.setup.advances else "stalemate" if fight.standing else "lost"
    left = int(fight.health.sum() + fight.magic.sum())
    return Narration(
        rounds, ending, 1 - left / simulation.whole if simulation.setup.health + simulation.setup.magic else 0
    )


def _words(
    simulation: Simulation,
    names: Sequence[str],
    goal: str,
    tracks: tuple[str, str],
    event: int,
    who: int,
    a: int,
    b: int,
    c: int,
    pool: int,
    challenge: int,
) -> str:
    scenario, setup, name = simulation.scenario, simulation.setup, names[who]
    health, magic = tracks
    gained = counted(b, "point") if setup.elemental else counted(b, "success", "successes")
    match event:
        case w.ROLLED:
            dice, facet = divmod(a + 1, 16)
            other = (
                f"; Yin scores {c} (Challenge Pool {challenge})"
                if setup.elemental
                else f" and {counted(c, 'Edge')}" * bool(c)
            )
            means = scenario.rules.facets.names[facet - 1] if facet else "a Skill alone"
            return f"{name} rolls {means} with {counted(dice, 'die', 'dice')}: {gained}{other}."
        case w.CAST:
            return f"{name} casts a spell worth {a} for {b} {magic} ({c} left)."
        case w.KEY:
            return f"{name} marks a Key word."
        case w.REFILL:
            return f"It is the last, and {magic} refills."
        case w.EDGES:
            return f"Takes {counted(a, 'Edge')} ({health} {b})."
        case w.BANKED:
            return f"Pool {pool}."
        case w.MOVED:
            return f"Advances {goal} to {a} of {setup.advances}" + f", paying {b} (pool {pool})" * bool(b) + "."
        case w.FELL_SHORT:
            return "The advance falls short."
        case w.USED:
            return f"{name} uses {simulation.powers[a].name}."
        case w.MENDED | w.HIT:
            blocks = scenario.actions[c].block if event == w.HIT else ()
            return f"{name}: {health} {a}, {magic} {b}" + "".join(f", {facet} blocked" for facet in blocks) + "."
        case w.GM_ACTS:
            return f"The GM takes {scenario.actions[a].name} against {name if who >= 0 else 'everyone'}."
        case w.DEFENDED:
            return f"The party defends for {a} (pool {pool})."
        case w.FALLS:
            return f"{name} is down."
    return "The GM passes."
