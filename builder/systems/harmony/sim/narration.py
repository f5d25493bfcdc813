"""One fight in words, from its log."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from builder.diagnostics import counted
from builder.systems.harmony.model.balance import CharacterState, Scenario
from builder.systems.harmony.rules.flower import pay
from builder.systems.harmony.sim.codes import EVENT, EVERYONE, GAIN, NO_FACET
from builder.systems.harmony.sim.packing.odds import dice_of
from builder.systems.harmony.sim.records.fight import MAX_EVENTS, LogEntry
from builder.systems.harmony.sim.simulation import Played, Simulation
from builder.systems.harmony.sim.told_faces import faces_told

# Each of these starts a line, and the other events go on with it.
_LINE_STARTERS = (
    EVENT.rolled,
    EVENT.cast,
    EVENT.key,
    EVENT.used,
    EVENT.gm_acts,
    EVENT.gm_passes,
    EVENT.slips,
    EVENT.phase,
    EVENT.suffers,
    EVENT.turn_lost,
)
# The events whose words need nothing but a character's name and the numbers in the log's entry.
_SENTENCES = {
    EVENT.key: "{name} marks a Key word.",
    EVENT.refill: "It is the last, and {names.magic} refills.",
    EVENT.banked: "Pool {entry.pool}.",
    EVENT.pool_grows: "Pool {entry.pool}.",
    EVENT.fell_short: "The advance falls short.",
    EVENT.gm_passes: "The GM passes.",
    EVENT.defended: "The party defends for {entry.amount} (pool {entry.pool}).",
    EVENT.slips: "(The party is careless this round.)",
    EVENT.falls: "{name} is down.",
    EVENT.sapped: "The pool is sapped to {entry.pool}.",
    EVENT.turn_lost: "The GM loses a turn.",
    EVENT.drained: "Challenge Pool {entry.challenge}.",
    EVENT.cast: "{name} casts a spell worth {entry.successes} for {entry.amount} {names.magic} ({magic} left).",
    EVENT.no_item: "{name} has no item to mark, and takes 1 damage.",
    EVENT.stirred_in_vain: "{name} has no hex left for the feeling ({names.health} {health}).",
    EVENT.mended: "{name}: {names.health} {health}, {names.magic} {magic}.",
    EVENT.suffers: "{name} takes {entry.amount} ongoing damage ({names.health} {health}).",
    EVENT.revived: "{name} stands up: {names.health} {health}, {names.magic} {magic}.",
}


class Names(NamedTuple):
    """What the game calls those things that a narration mentions."""

    characters: Sequence[str]
    goal: str
    health: str
    magic: str
    labels: Mapping[str, str] = {}  # of the elements and Qi


class Narration(NamedTuple):
    """A fight in words: the lines of each round. `rounds[0]` is the opening."""

    rounds: list[list[str]]
    ending: str
    toll: float


def narrate(simulation: Simulation, played: Played, names: Names) -> Narration:
    rounds: list[list[str]] = [[]]
    for place, entry in enumerate(played.log):
        if entry.event == EVENT.round:
            rounds.append([])
        elif words := _words(simulation, names, entry, place):
            lines = rounds[-1]
            if entry.event in _LINE_STARTERS or not lines:
                lines.append(words)
            else:
                lines[-1] += f" {words}"
    if len(played.log) == MAX_EVENTS:
        rounds[-1].append("The rest is too long to tell.")
    someone_stands = any(_stands(simulation.scenario, character) for character in played.party)
    if played.ending == "lost" and simulation.setup.rules.has_clock and someone_stands:
        rounds[-1].append("Time runs out.")
    return Narration(rounds, played.ending, played.toll)


def _stands(scenario: Scenario, character: CharacterState) -> bool:
    if scenario.rules.health and not character.health:
        return False
    return not (scenario.rules.magic and not character.magic)


def _words(simulation: Simulation, names: Names, entry: LogEntry, place: int) -> str:
    """Put one event into words. Some have none."""
    scenario = simulation.scenario
    who = int(entry.who)
    name = "everyone" if who == EVERYONE else names.characters[who]
    if entry.event in _SENTENCES:
        sentence = _SENTENCES[entry.event]
        return sentence.format(name=name, names=names, entry=entry, health=entry.health[who], magic=entry.magic[who])
    match entry.event:
        case EVENT.rolled:
            return f"{name} rolls {_roll_words(simulation, names, entry, place)}."
        case EVENT.edges:
            return f"Takes {counted(int(entry.amount), 'Edge')} ({names.health} {entry.health[who]})."
        case EVENT.advanced | EVENT.free_advance:
            return _advance_words(simulation, names, entry)
        case EVENT.used:
            return f"{name} uses {simulation.powers[entry.amount].power.name}."
        case EVENT.harm_rolled | EVENT.hit:
            return _blow_words(scenario, names, entry)
        case EVENT.gm_acts:
            return f"The GM takes {scenario.actions[entry.action].name} against {name}."
        case EVENT.phase:
            return f"A new phase begins: {scenario.stages[entry.amount].name}."
        case EVENT.gains | EVENT.no_room | EVENT.wears | EVENT.worn | EVENT.dot_mended | EVENT.cured:
            return _hex_words(simulation, name, entry)
        case EVENT.steps_in:
            return f"{name} takes the hit for {names.characters[int(entry.amount)]}."
        case EVENT.boxes_cleared:
            return f"{name} clears {counted(int(entry.amount), 'Assist box', 'Assist boxes')}."
    return ""


def _advance_words(simulation: Simulation, names: Names, entry: LogEntry) -> str:
    words = f"Advances {names.goal} to {entry.progress} of {simulation.setup.rules.advances}"
    if entry.event == EVENT.advanced and entry.amount:
        words += f", paying {entry.amount} (pool {entry.pool})"
    return f"{words}."


def _blow_words(scenario: Scenario, names: Names, entry: LogEntry) -> str:
    if entry.event == EVENT.harm_rolled:
        return _harm_words(scenario, names, entry)
    return f"{names.characters[int(entry.who)]}: {_hit_words(scenario, names, entry)}."


def _hit_words(scenario: Scenario, names: Names, entry: LogEntry) -> str:
    action = scenario.actions[entry.action]
    parts = [f"{names.health} {entry.health[entry.who]}", f"{names.magic} {entry.magic[entry.who]}"]
    parts += [f"{facet} blocked" for facet in action.block]
    if action.penalty:
        parts.append(f"penalty {entry.penalty[entry.who]}")
    if action.ongoing:
        parts.append(f"{entry.ongoing[entry.who]} ongoing damage")
    return ", ".join(parts)


def _hex_words(simulation: Simulation, name: str, entry: LogEntry) -> str:
    hex_ = simulation.numbering.states.all[entry.amount]
    if entry.event == EVENT.no_room:
        return f"{name} has no hex left for {hex_.name}, and takes 1 damage."
    if entry.event == EVENT.gains:
        verb = "feels" if hex_.holds == "emotion" else "is afflicted:"
        return f"{name} {verb} {hex_.name}."
    if entry.event == EVENT.dot_mended:
        return f"{name}'s {hex_.name} loses a dot."
    if entry.event == EVENT.cured:
        return f"{name} is cured of {hex_.name or 'an affliction'}."
    after, change = pay(hex_, simulation.scenario.rules.resonance)
    verbs = {"dotted": "takes a dot", "destroyed": "is destroyed", "faded": "fades"}
    verb = verbs.get(change, f"drops to {after.name}")
    whose = f"{name}'s " if entry.event == EVENT.worn else ""
    return f"{whose}{hex_.name} {verb}."


def _harm_words(scenario: Scenario, names: Names, entry: LogEntry) -> str:
    action = scenario.actions[entry.action]
    parts = []
    if isinstance(action.damage, str):
        parts.append(f"{action.damage} rolls {entry.damage} damage.")
    if isinstance(action.drain, str):
        parts.append(f"{action.drain} drains {entry.drain} {names.magic}.")
    return " ".join(parts)


def _aid_words(simulation: Simulation, names: Names, entry: LogEntry, more: int, fewer: int) -> list[str]:
    """Say what each power added to a roll by the gain `more`, or took from it by `fewer`."""
    amounts = Counter[str]()
    for place in range(entry.aid_count):
        number = entry.aid_effects[place]
        owner, power = simulation.power_of_effect[number]
        name = power.name if owner == entry.who else f"{names.characters[owner]}'s {power.name}"
        sign = {more: 1, fewer: -1}.get(simulation.setup.effects[number].gain, 0)
        amounts[name] += sign * int(entry.aid_amounts[place])
    return [f"{amount:+} from {name}" for name, amount in amounts.items() if amount]


def _roll_words(simulation: Simulation, names: Names, entry: LogEntry, place: int) -> str:
    scenario = simulation.scenario
    dice = dice_of(scenario)
    means = "a Skill alone" if entry.facet == NO_FACET else scenario.rules.facets.names[entry.facet]
    thrown = dice.dice_thrown(int(entry.dice), bool(entry.key))
    words = f"{means} with {counted(thrown, 'die', 'dice')}"
    if for_dice := _aid_words(simulation, names, entry, GAIN.extra_dice, GAIN.fewer_dice):
        limit = f"; {dice.max_dice} at most" if entry.dice == dice.max_dice else ""
        words += f" (counting {', '.join(for_dice)}{limit})"
    told = faces_told(scenario, entry, place, names.labels)
    if told:
        words += f" [{told.faces}]"
    words += f": {counted(int(entry.successes), dice.unit, dice.units)}"
    for_successes = _aid_words(simulation, names, entry, GAIN.extra_successes, GAIN.fewer_successes)
    if told and (for_successes or told.meets_an_affinity):
        words += f" ({', '.join([*told.points, *for_successes])})"
    elif for_successes:
        words += f" (counting {', '.join(for_successes)})"
    if entry.edges:
        words += f" and {counted(int(entry.edges), 'Edge')}"
    if dice.gm_side:
        words += f"; {dice.gm_side.title()} scores {entry.gm_points} (Challenge Pool {entry.challenge})"
    return words
