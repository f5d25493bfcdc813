"""Simulated fights are made again, move by move, with the tracker's rules. The two must agree in every round."""

import pytest

from builder.rules.ruleset import ruleset_of
from builder.sim.codes import EVENT
from builder.sim.policies.habits import TYPICAL, USUAL
from builder.sim.scenario import member_from, scenario_for
from builder.sim.simulation import Simulation
from tests.scripts import in_node

FILES = {
    "emotions.yaml": """
        - name: Fear
          steps: [Unease, Fear, Dread]
          effects: [{cheaper_defence: 1, per: step}, {fewer_dice: 1, lasts: always}]
          cost: {steps: 1}
    """,
    "afflictions.yaml": "{name: Lame, effects: {fewer_dice: 1, when: hurt, lasts: round}}",
    "items.yaml": """
        - {name: Helm, effects: {prevent_damage: 1}}
        - {name: Flask, effects: {heal: 3}, cost: {dots: 1}}
        - {name: Horn, effects: {take_turns: 1}, uses: 1}
        - {name: Drum, effects: {extra_dice: 1, target: party, lasts: 2 rounds}, uses: 1, cost: 1}
        - {name: Wedge, effects: {lower_difficulty: 1, from_round: 2}}
        - {name: Boots, effects: {extra_actions: 1}, uses: 2}
        - {name: Salts, effects: {revive: 2}, uses: 1}
    """,
    "skills.yaml": "name: Rowing",
}
PARTY = """
    - {name: A, facets: {Daring: 3, Subtlety: 3}, key: [One], items: [Helm, Flask, Horn]}
    - {name: B, facets: {Adaptability: 3}, key: [One], items: [Drum, Wedge], health: 7}
    - {name: C, facets: {Daring: 2}, key: [One], items: [Boots, Salts], %s}
"""
ONE_EMPTY_HEX = "flower: [[Boots, Salts], [Rowing, ., Rowing], [Rowing, Rowing]]"
BOSS = """
    name: Ogre
    turns: 3
    challenge: 3
    unfavourable: true
    rounds: 5
    sizes: {3: {turns: 2}}
    goals: {Destroy: %d}
    actions:
      - {name: Club, cost: 5, damage: 6, afflict: Lame}
      - {name: Roar, cost: 3, drain: 2, target: all, block: Daring, stir: Fear, uses: 2}
    phases:
      - name: Rage
        after: 2
        turns: 4
        difficulty: 1
        actions:
          - {name: Gore, cost: 4, damage: 2, ongoing: 2, penalty: 1}
          - {name: Roar, cost: 2, sap: 2, target: all, afflict: Lame, uses: 2}
"""
SETTINGS = {
    "pool": ("encounters: {advances: 3}\nchecks: pool", 7),
    "pool, banked, no opening": ("encounters: {advances: 3, surplus: bank, opening: false}\nflower: {hexes: 7}", 6),
    "elemental": ("encounters: {advances: 3, dice: elemental}", 9),
    "elemental, surplus lost": ("encounters: {advances: 3, dice: elemental, surplus: lose}\nflower: {hexes: 7}", 8),
}
# Spendthrift habits, so that the fights have spells, Edges, Key words and advances that fall short.
HABITS = USUAL | TYPICAL | {"spell_price": 0, "edge_floor": 0.3, "reserve": 0, "gamble": 2}


class Script:
    """The moves that a GM would make on hearing of each event, and what the tracker should answer to each."""

    def __init__(self, simulation, played):
        self.simulation, self.moves, self.answers, self.roll = simulation, [], [], {}
        self.attack, self.dice = None, 0
        events = [int(entry.event) for entry in played.log]
        for at, entry in enumerate(played.log):
            self.hear(entry, events[at + 1 :])
        self.add({"does": "looks"}, self.ending(played))

    def add(self, move, answer=None):
        self.moves.append(move)
        self.answers.append(answer)

    def hear(self, entry, following):
        who, setup = int(entry.who), self.simulation.setup
        match entry.event:
            case EVENT.round:
                if entry.round_number == 1 and setup.opens:
                    self.add({"does": "ends"})
                self.add({"does": "looks"}, self.state(entry))
            case EVENT.used if not self.simulation.powers[entry.amount].power.is_free:
                use = {"does": "uses", "who": who, "power": self.simulation.powers[entry.amount].power.address}
                self.add(use)
            case EVENT.rolled | EVENT.cast:
                is_spell = entry.event == EVENT.cast
                self.roll = {"who": who, "facet": int(entry.facet), "spell": bool(is_spell), "edges": 0}
                self.roll |= {"key": bool(entry.key and not is_spell), "gmPoints": int(entry.gm_points)}
                self.roll |= {"successes": int(entry.successes)}
                dice = ruleset_of(self.simulation.scenario.rules).encounter_dice
                self.dice = 0 if is_spell else dice.dice_thrown(int(entry.dice), bool(entry.key))
            case EVENT.edges:
                self.roll |= {"edges": int(entry.amount), "successes": int(entry.successes)}
            case EVENT.banked | EVENT.advanced | EVENT.fell_short:
                advances = bool(entry.event != EVENT.banked)
                if advances or following[:1] != [EVENT.advanced]:
                    self.add({"does": "acts", "declares": advances, "advances": advances} | self.roll, self.dice)
            case EVENT.turn_ends if entry.progress < setup.advances:
                self.add({"does": "ends"})
            case EVENT.gm_passes:
                self.add({"does": "passes"})
            case EVENT.gm_acts:
                self.attack = {"does": "attacks", "who": who, "action": int(entry.action)}
            case EVENT.defended | EVENT.sapped | EVENT.gains | EVENT.no_room | EVENT.hit if self.attack:
                self.add(self.attack | {"defended": bool(entry.event == EVENT.defended)})
                self.attack = None

    def state(self, entry):
        numbers = [entry.round_number, entry.pool, entry.challenge, entry.progress]
        tracks = [[int(track[who]) for track in (entry.health, entry.magic, entry.ongoing)] for who in range(3)]
        return {"isOver": False, "numbers": list(map(int, numbers)), "tracks": tracks}

    def ending(self, played):
        things = ([*one.hexes, *(hex_ for hex_ in one.loose if hex_.holds != "item")] for one in played.party)
        hexes = [sorted(f"{hex_.name} {hex_.dots}" for hex_ in own if hex_.name) for own in things]
        return self.state(played.log[-1]) | {"isOver": True, "hexes": hexes}


@pytest.mark.parametrize("name", SETTINGS)
def test_the_tracker_follows_simulated_fights(game, name):
    settings, difficulty = SETTINGS[name]
    has_flower = "flower" in settings
    own_files = {
        "game.yaml": f"title: T\ncharacters: {{key: 1}}\n{settings}",
        "encounters.yaml": BOSS % difficulty,
        "characters.yaml": PARTY % (ONE_EMPTY_HEX if has_flower else ""),
    }
    loaded = game(FILES | own_files)
    party = [member_from(one, loaded) for one in loaded.characters]
    simulation = Simulation(scenario_for(loaded, loaded.encounters[0], "Destroy", party, names=True), "skilled")
    fights = [simulation.play(simulation.scenario.start, simulation.plan(HABITS), seed) for seed in range(150)]
    seen = {played.ending for played in fights} | {int(entry.event) for played in fights for entry in played.log}
    wanted = (
        "cast",
        "defended",
        "falls",
        "phase",
        "suffers",
        "sapped",
        "gains",
        "wears",
        "turn_lost",
        "revived",
        "mended",
    )
    assert seen >= {"won", "lost", *(getattr(EVENT, event) for event in wanted)}
    assert (EVENT.no_room in seen) == has_flower

    scripts = [Script(simulation, played) for played in fights]
    found = in_node('export { default } from "./tests/play/replay";', [[one.moves] for one in scripts], loaded)
    for seed, (script, answers) in enumerate(zip(scripts, found, strict=True)):
        for at, (answer, wanted) in enumerate(zip(answers, script.answers, strict=True)):
            told = {key: answer[key] for key in wanted} if isinstance(wanted, dict) else answer
            assert told == wanted, (seed, script.moves[max(0, at - 8) : at + 1])
