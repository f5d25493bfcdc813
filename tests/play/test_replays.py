"""Simulated fights are made again in the tracker, by its controls. The two must agree in every round."""

import pytest

from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.sim.codes import EVENT, NO_ELEMENT
from tests.helpers import load
from tests.play.replaying import Fights, Replayer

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
EVENTS = ("cast", "defended", "falls", "phase", "suffers", "sapped", "gains", "wears", "turn_lost", "revived", "mended")


@pytest.fixture
def tracker(built, visit):
    """Builds a game, and gives it with a page of its tracker."""

    def open_(files):
        build = built(files, "site")
        return load(build.parent), Replayer(visit((build / "site/play/tracker.html").as_uri()))

    return open_


@pytest.mark.parametrize("name", SETTINGS)
def test_the_tracker_follows_a_party_through_a_boss_fight(tracker, name):
    settings, difficulty = SETTINGS[name]
    has_flower = "flower" in settings
    own_files = {
        "game.yaml": f"title: T\ncharacters: {{key: 1}}\n{settings}",
        "encounters.yaml": BOSS % difficulty,
        "characters.yaml": PARTY % (ONE_EMPTY_HEX if has_flower else ""),
    }
    game, replayer = tracker(FILES | own_files)
    fights = Fights(game, ["A", "B", "C"])
    scripts = [fights.play(seed) for seed in range(60)]
    unseen = {getattr(EVENT, event) for event in EVENTS} | ({EVENT.no_room} if has_flower else set())
    chosen = [next(one for one in scripts if one.won == won) for won in (True, False)]
    while unseen := unseen - {event for one in chosen for event in one.events}:
        chosen.append(max(scripts, key=lambda one: len(unseen & set(one.events))))
        assert unseen & set(chosen[-1].events), [EVENT._fields[event] for event in unseen]
    for script in chosen:
        disagreement = replayer.first_disagreement(script)
        assert not disagreement, disagreement


# How much of each gain its cases give. A gain that is not here fails.
AMOUNTS = {
    "extra_dice": "1",
    "extra_successes": "2",
    "lower_difficulty": "2",
    "safe_edges": "2",
    "cheaper_spell": "half",
    "cheaper_defence": "2",
    "prevent_damage": "2",
    "heal": "2",
    "restore_magic": "2",
    "extra_actions": "1",
    "free_advances": "1",
    "add_to_pool": "3",
    "unblock": "Daring",
    "reroll": "2",
    "exploding": "true",
    "success_on": "3",
    "fewer_dice": "2",
    "fewer_successes": "1",
    "take_hit": "true",
    "take_turns": "1",
    "drain_challenge": "2",
    "revive": "3",
    "refill_assist": "1",
    "stir": "Fear",
    "calm": "Fear",
    "cure": "Lame",
    "attuned": "Water",
}
# The ways in which an item may give a gain.
MANNERS = [
    "effects: {GAIN}",
    "effects: {GAIN}, uses: 2",
    "effects: {GAIN}, uses: 2 per round",
    "effects: {GAIN, lasts: 2 rounds}, uses: 2",
    "effects: {GAIN, target: ally}, uses: 2",
    "effects: {GAIN, target: party}, uses: 2",
    "effects: {GAIN, per: advance made}",
    "effects: {GAIN, facet: Daring, goal: Destroy}, uses: 2",
    "effects: {GAIN, lasts: encounter}, uses: 1, cost: {action: true}",
    "effects: [{GAIN, lasts: always}, {extra_successes: 1}], uses: 1",
    "effects: {GAIN, when: opening}",
    "effects: {GAIN, when: contribute}, uses: 2",
    "effects: {GAIN, when: advance, facet: Daring}",
    "effects: {GAIN, when: attacked}",
    "effects: {GAIN, when: attacked}, uses: 2",
    "effects: {GAIN, when: hurt, facet: Daring}, uses: 2",
    "effects: {GAIN, when: hurt, target: ally, lasts: round}",
    "effects: {GAIN, when: down}, uses: 1",
]
TROLL = """
    name: Troll
    turns: 2
    challenge: 5
    rounds: 3
    goals: {Destroy: 4}
    actions:
      - {name: Club, cost: 2, damage: 5}
      - {name: Roar, cost: 3, damage: 1, drain: 1, target: all, block: Daring}
      - {name: Gore, cost: 1, damage: 3, ongoing: 2}
"""
DICE = {
    "pool": ("encounters: {advances: 4}\nchecks: pool", "Challenge Pool", "elemental dice"),
    "elemental": ("encounters: {advances: 4, dice: elemental}", "Edges", "pool dice"),
}
# Every power that is offered is used.
CHOICES = {
    "power": [1],
    "take_hit": [1, 1, 0],
    "defend": [0, 0, 1],
    "spell": [0, 0, 0, 3],
    "advance": [0, 1],
    "edges": [0],
    "attune": [NO_ELEMENT, *(CYCLE.index(element) for element in ("water", "water", "fire", "fire"))],
}


def test_every_gain_has_a_case():
    """`mend` needs things with dots, as ON_A_FLOWER has. test_resonance.py plays those that are never in a fight."""
    assert {*AMOUNTS, "mend"} == {gain.key for gain in GAINS.values() if gain.timing != "resonance"}


def troll_game(dice, items):
    """Each of the items has a character of its own, Ana 0 and so on, who is to fight beside Bo."""
    sheet = "class: Scout, facets: {Daring: 3}, health: 7, magic: 8, assist: 3, emotions: Fear, afflictions: Lame"
    owners = [f"- {{name: Ana {at}, items: Item {at}, {sheet}}}" for at in range(len(items))]
    return {
        "game.yaml": f"title: T\ncharacters: {{key: 0}}\n{DICE[dice][0]}",
        "classes.yaml": "{name: Scout, assist_pool: {name: Luck}}",
        "emotions.yaml": "{name: Fear, steps: [Unease, Fear, Dread]}",
        "afflictions.yaml": "name: Lame",
        "encounters.yaml": TROLL,
        "items.yaml": "\n".join(f"- {{name: Item {at}, {keys}}}" for at, keys in enumerate(items)),
        "characters.yaml": "\n".join([f"- {{name: Bo, {sheet}}}", f"- {{name: Plain, {sheet}}}", *owners]),
    }


def gains_for(dice):
    return [gain for gain in AMOUNTS if GAINS[gain].needs not in DICE[dice][1:]]


def given(manner, gains):
    return manner.replace("GAIN", ", ".join(f"{gain}: {AMOUNTS[gain]}" for gain in gains))


@pytest.mark.parametrize("dice", DICE)
def test_each_gain_changes_a_fight_as_it_does_in_the_simulator(tracker, dice):
    """Those that pool dice have are played with them, and the rest with elemental dice."""
    gains = [gain for gain in gains_for(dice) if dice == "pool" or gain not in gains_for("pool")]
    game, replayer = tracker(troll_game(dice, [given("effects: {GAIN}, uses: 2", [gain]) for gain in gains]))
    without = Fights(game, ["Plain", "Bo"])
    for at, gain in enumerate(gains):
        fights = Fights(game, [f"Ana {at}", "Bo"])
        pairs = ((fights.play(seed, **CHOICES), without.play(seed, **CHOICES)) for seed in range(40))
        script = next((one for one, plain in pairs if one.states != plain.states), None)
        assert script, f"{gain} changes no fight"
        disagreement = replayer.first_disagreement(script, declined=0)
        assert not disagreement, f"{gain}: {disagreement}"


@pytest.mark.parametrize("dice", DICE)
def test_gains_are_given_in_every_manner_as_in_the_simulator(tracker, dice):
    """Each item has a third of the gains, since a fight for every gain in every manner would take minutes."""
    gains = gains_for(dice)
    items = [given(manner, gains[at % 3 :: 3]) for at, manner in enumerate(MANNERS)]
    game, replayer = tracker(troll_game(dice, items))
    found = []
    for at, keys in enumerate(items):
        script = Fights(game, [f"Ana {at}", "Bo"]).play(at, **CHOICES)
        disagreement = replayer.first_disagreement(script, declined=0)
        if disagreement:
            found.append(f"{keys}\n{disagreement}")
    assert not found, "\n\n".join(found)


# Each is an item that lies beside Anger and a dotted Rope, and the events that a fight with it must have.
ON_A_FLOWER = {
    "effects: {extra_dice: 1, next_to: Anger}": ("harm_rolled", "worn", "no_item"),
    "effects: {extra_successes: 1, next_to: [tool, empty], per: neighbour}": ("phase", "gains"),
    "effects: {extra_successes: 2, next_to: Lame}": (),  # which is then not put in the usual hex
    "effects: {heal: 1, next_to: items, per: neighbour}, cost: {dots: 1}": ("mended", "wears"),
    "effects: [{attuned: Fire}, {attuned: Water}, {reroll: 1}, {extra_successes: 2, per: Fire}]": ("phase",),
    "effects: {lower_difficulty: 2, per: Water}": (),
    "effects: {heal: 2, per: Fire, when: contribute}": (),
    "effects: {mend: 1}, uses: 2": ("dot_mended",),
    "effects: {mend: 2, when: hurt}": ("dot_mended",),
    "effects: {calm: any, when: contribute}": ("used", "worn"),
    "effects: {cure: any, when: hurt}, uses: 2": ("cured",),
    "effects: {stir: Anger, when: hurt}": ("used", "gains"),
    "effects: {stir: Anger, target: ally}, uses: 2": ("stirred_in_vain",),
}
WRAITH = """
    name: Wraith
    turns: 2
    challenge: 5
    rounds: 3
    weak_to: Water
    resists: [Fire, Wood]
    goals: {Destroy: 5}
    actions:
      - {name: Claw, cost: 1, damage: 1d4, dots: 1, target: all}
      - {name: Sigh, cost: 1, drain: 1d3, calm: Anger, stir: Fear}
      - {name: Trip, cost: 1, afflict: Lame, uses: 1}
    phases: [{name: Blaze, after: 1, weak_to: Fire, resists: none}]
"""
FULL_FLOWER = "[[Rowing, Rowing], [Rowing, Rowing, Rowing], [Rowing, Rowing]]"


def wraith_game(items):
    """Each of the items has a character of its own, as in `troll_game`."""
    flower = "[[Anger, Item %d], [., ., {item: Rope, dots: 1}], [Sore, {item: Lamp, dots: 1}]]"
    sheet = "facets: {Daring: 3}, health: 8, items: Coin"
    owners = [f"- {{name: Ana {at}, {sheet}, flower: {flower % at}}}" for at in range(len(items))]
    things = ["- {name: Rope, tags: tool}", "- name: Lamp", "- name: Coin"]
    return {
        "game.yaml": "{title: T, characters: {key: 0}, flower: {hexes: 7}, encounters: {dice: elemental}}",
        "emotions.yaml": "[{name: Anger, steps: [Cross, Anger, Rage]}, {name: Fear, steps: [Unease, Fear]}]",
        "afflictions.yaml": "[{name: Lame, effects: {fewer_dice: 1}}, {name: Sore}]",
        "skills.yaml": "name: Rowing",
        "items.yaml": "\n".join([*things, *(f"- {{name: Item {at}, {keys}}}" for at, keys in enumerate(items))]),
        "encounters.yaml": WRAITH,
        "characters.yaml": "\n".join([f"- {{name: Bo, flower: {FULL_FLOWER}}}", *owners]),
    }


def numbers_of(script):
    return [(state["pool"], state["tracks"]) for state in script.states]


def test_the_flower_and_the_elements_are_played_as_in_the_simulator(tracker):
    """Where no events are named, the item must change the fight's numbers."""
    game, replayer = tracker(wraith_game([*ON_A_FLOWER, "text: Plain"]))
    without = Fights(game, [f"Ana {len(ON_A_FLOWER)}", "Bo"])

    def shows_it(script, seed, events):
        if events:
            return {getattr(EVENT, event) for event in events} <= {*script.events}
        return numbers_of(script) != numbers_of(without.play(seed, **CHOICES))

    found = []
    for at, (keys, events) in enumerate(ON_A_FLOWER.items()):
        fights = Fights(game, [f"Ana {at}", "Bo"])
        scripts = ((fights.play(seed, **CHOICES), seed) for seed in range(100 * at, 100 * at + 100))
        script = next((one for one, seed in scripts if shows_it(one, seed, events)), None)
        assert script, f"no fight shows {keys}"
        if disagreement := replayer.first_disagreement(script):
            found.append(f"{keys}\n{disagreement}")
    assert not found, "\n\n".join(found)
