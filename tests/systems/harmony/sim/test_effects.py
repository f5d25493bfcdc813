"""Every gain, condition, cost and limit, in a scripted fight. Without an ability, its round puts 6 in the pool."""

import pytest

from builder.systems.harmony.model.conditions import CONDITIONS, MOMENTS, SCALES
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.gains import GAINS
from tests.systems.harmony.sim.scripting import (
    ANA,
    BO,
    CLUB,
    CRUSH,
    DARING,
    FIRE,
    OWN,
    PASS,
    ROAR,
    UNDERSTANDING,
    State,
    fight,
)

TWO = ["balance.rounds=2"]
THREE = ["balance.rounds=3"]
OPENING = ["encounters.opening=true"]
ELEMENTAL = ["encounters.dice=elemental"]
DARING_BLOCKED = (("Daring",), ("Daring",))
AGAINST_METAL = {"settings": ELEMENTAL, "rolls": ["6 6 6 / 5"]}
SHOVEL_AND_ANGER = (("Shovel", "Vexed"), ())


def for_two_dice_of(element, face):
    """Make a case in which Ana's three dice and her win give 4 points, and Bo's three Qi give 7."""
    script = {"settings": ELEMENTAL, "rolls": [f"{face} {face} {face % 5 + 1}"]}
    return f"effects: {{extra_successes: 10, per: {element}}}", script, State(pool=4 + 20 + 7)


# For each row of a table, its cases: the ability, the script, and the state afterwards.
BY_GAIN = {
    "extra_dice": [
        ("effects: {extra_dice: 2}", {"rolls": ["6 6 6 2 5"]}, State(pool=4 + 3)),
        # Five elemental dice at most: 5 Woods and 1 for winning.
        (
            "effects: {extra_dice: 9}",
            {"settings": ["encounters.dice=elemental"], "rolls": ["1 1 1 1 1 1 1 / 4", "1 1 1 / 4"]},
            State(pool=6 + 4, challenge=2),
        ),
    ],
    "extra_successes": [
        ("effects: {extra_successes: 2}", {"rolls": ["2 2 2"]}, State(pool=2 + 3)),
        # One use is for one roll, though that is banked and buys no advance.
        (
            "effects: {extra_successes: 2, goal: Destroy}, uses: 1",
            {"settings": [*TWO, "encounters.surplus=bank"]},
            State(pool=12 + 2),
        ),
    ],
    "lower_difficulty": [
        ("effects: {lower_difficulty: 2}", {"advance": [1, 1]}, State(progress=1)),
        ("effects: {lower_difficulty: 9}", {"advance": [1], "rolls": ["2 2 2"]}, State(pool=3)),
    ],
    "safe_edges": [("effects: {safe_edges: 1}", {"rolls": ["1 1 6"], "edges": [1]}, State(pool=6, health=(9, 10)))],
    "cheaper_spell": [
        ("effects: {cheaper_spell: 2}", {"spell": [5, 5]}, State(pool=10, magic=(7, 5))),
        ("effects: {cheaper_spell: half}", {"spell": [5]}, State(pool=8, magic=(7, 10))),
        ("effects: {cheaper_spell: free}", {"spell": [5]}, State(pool=8)),
    ],
    "cheaper_defence": [
        ("effects: {cheaper_defence: 1}", {"action": [CLUB], "defend": [1]}, State(pool=4)),
        ("effects: {cheaper_defence: half}", {"action": [CRUSH], "defend": [1]}, State(pool=1)),
        ("effects: {cheaper_defence: free}", {"action": [CLUB], "defend": [1]}, State(pool=6)),
        ("effects: {cheaper_defence: free}", {"action": [CLUB], "target": [BO], "defend": [1]}, State(pool=3)),
    ],
    "prevent_damage": [
        ("effects: {prevent_damage: 3}", {"action": [CLUB]}, State(pool=6, health=(9, 10))),
        ("effects: {prevent_damage: 9}", {"action": [CLUB]}, State(pool=6)),
        ("effects: {prevent_damage: 9}", {"action": [ROAR]}, State(pool=6, magic=(8, 8), blocked=DARING_BLOCKED)),
    ],
    "heal": [
        ("effects: {heal: 3}, uses: 1", {"ana": {"health": 2}}, State(pool=6, health=(5, 10))),
        ("effects: {heal: 3}, uses: 1", {"ana": {"health": 9}}, State(pool=6)),
        ("effects: {heal: 3, target: party}, uses: 1", {"bo": {"health": 0}}, State(pool=3, health=(10, 0))),
    ],
    "restore_magic": [
        ("effects: {restore_magic: 3}, uses: 1", {"ana": {"magic": 2}}, State(pool=6, magic=(5, 10))),
        ("effects: {restore_magic: 3}, uses: 1", {"ana": {"magic": 9}}, State(pool=6)),
    ],
    "extra_actions": [
        ("effects: {extra_actions: 2}, uses: 1", {"settings": TWO}, State(pool=12 + 6)),
        # The action that comes of contributing must contribute too, and earns no other in the same round.
        ("effects: {extra_actions: 1, when: contribute}", {"advance": [0, 0, 1]}, State(pool=9)),
    ],
    "free_advances": [
        ("effects: {free_advances: 2}, uses: 1", {}, State(pool=6, progress=2)),
        ("effects: {free_advances: 9}, uses: 1", {}, State(progress=5, ending="won")),
    ],
    "add_to_pool": [("effects: {add_to_pool: 4}, uses: 1", {"settings": TWO}, State(pool=12 + 4))],
    "unblock": [
        ("effects: {unblock: Daring}", {"settings": TWO, "action": [ROAR]}, State(pool=6 + 3 + 2, magic=(8, 8))),
        ("effects: {unblock: Subtlety}", {"settings": TWO, "action": [ROAR]}, State(pool=6 + 2 + 2, magic=(8, 8))),
        (
            "effects: {unblock: all, target: party}, uses: 1",
            {"settings": TWO, "action": [ROAR], "power": [0, 1]},
            State(pool=12, magic=(8, 8)),
        ),
    ],
    "reroll": [
        ("effects: {reroll: 2}", {"rolls": ["2 3 4 + 5 6 6"]}, State(pool=2 + 3)),
        ("effects: [{reroll: 1}, {reroll: 2}]", {"rolls": ["2 3 4 + 5 6 6"]}, State(pool=3 + 3)),
        ("effects: {reroll: 1}, uses: 1", {"settings": TWO, "rolls": ["2 2 2 + 6"] * 4}, State(pool=1)),
        # Wood against Qi scores 3 to 3. With one Wood turned to Qi, those cancel, and Yang scores 3 to 0.
        (
            "effects: {reroll: 1}",
            {"settings": ELEMENTAL, "rolls": ["1 1 1 + 6 / 6"] * 2},
            State(pool=3 + 3, challenge=0 + 3),
        ),
    ],
    "exploding": [
        ("effects: {exploding: true}", {"rolls": ["6 2 2 + 6 5 5", "6 2 2 + 6 5 5"]}, State(pool=3 + 1)),
        ("effects: {exploding: true, reroll: 1}", {"rolls": ["2 2 2 + 6 5"]}, State(pool=2 + 3)),
    ],
    "success_on": [
        ("effects: {success_on: 4}", {"rolls": ["3 4 4", "3 4 4"]}, State(pool=2 + 0)),
        ("effects: [{success_on: 4}, {success_on: 3}]", {"rolls": ["2 3 4"]}, State(pool=2 + 3)),
    ],
    "fewer_dice": [
        ("effects: {fewer_dice: 1}", {}, State(pool=2 + 3)),
        ("effects: {fewer_dice: 9}", {}, State(pool=1 + 3)),
        # A drawback cannot be refused, but it can be the price of a gain that can.
        (
            "effects: {fewer_dice: 2, when: hurt, lasts: round}",
            {"settings": TWO, "action": [CLUB], "power": [0]},
            State(pool=6 + 1 + 3, health=(6, 10)),
        ),
        ("effects: [{add_to_pool: 10}, {fewer_dice: 1, lasts: 2 rounds}], uses: 1", {"settings": THREE}, State(26)),
        ("effects: [{add_to_pool: 10}, {fewer_dice: 1}], uses: 1", {"power": [0]}, State(pool=6)),
    ],
    "fewer_successes": [
        ("effects: {fewer_successes: 2}", {}, State(pool=1 + 3)),
        ("effects: {fewer_successes: 2}", {"rolls": ["6 2 2"]}, State(pool=0 + 3)),
        ("effects: {fewer_successes: 2, target: ally}", {"rolls": ["6 6 6", "6 2 2"]}, State(pool=3 + 0)),
    ],
    "take_hit": [
        ("effects: {take_hit: true}", {"action": [CLUB], "target": [BO]}, State(pool=6, health=(6, 10))),
        ("effects: {take_hit: true}", {"action": [CLUB], "target": [BO], "take_hit": [0]}, State(6, health=(10, 6))),
        ("effects: {take_hit: true}", {"action": [ROAR]}, State(pool=6, magic=(8, 8), blocked=DARING_BLOCKED)),
        (
            "effects: {take_hit: true, prevent_damage: 1}, uses: 1",
            {"turns": 2, "action": [CLUB, CLUB], "target": [BO, BO]},
            State(pool=6, health=(7, 6)),
        ),
        (
            "effects: {take_hit: true}, uses: 1",
            {"turns": 2, "action": [CLUB, CLUB], "target": [ANA, BO]},
            State(pool=6, health=(2, 10)),
        ),
        # It is not offered again for an ally who is being hit, once it has been declined.
        (
            "effects: {take_hit: true, prevent_damage: 1}, cost: 1",
            {"action": [CLUB], "target": [BO], "power": [0]},
            State(pool=6, health=(10, 6)),
        ),
    ],
    "take_turns": [
        ("effects: {take_turns: 1}, uses: 1", {"turns": 2, "action": [CLUB, CLUB]}, State(pool=6, health=(6, 10))),
        ("effects: {take_turns: 2}, uses: 1", {"settings": THREE, "action": [CLUB] * 3}, State(18, health=(6, 10))),
    ],
    "drain_challenge": [
        (
            "effects: {drain_challenge: 2}",
            {"settings": [*ELEMENTAL, *TWO], "rolls": ["1 1 1 / 6"] * 4},
            State(pool=12, challenge=0 + 6 - 2 + 6),
        )
    ],
    "revive": [
        ("effects: {revive: 3}, uses: 1", {"bo": {"health": 0, "magic": 1}}, State(6, health=(10, 3), magic=(10, 1))),
        ("effects: {revive: 3}, uses: 1", {"bo": {"health": 2}}, State(pool=6, health=(10, 2))),
        ("effects: {revive: 2, when: down}, uses: 1", {"action": [CRUSH]}, State(pool=6, health=(2, 10))),
        ("effects: {revive: 2, when: down}", {"action": [CRUSH], "target": [BO]}, State(pool=6, health=(10, 0))),
        (
            "effects: {revive: 2, when: down, target: ally}",
            {"action": [CRUSH], "target": [BO]},
            State(pool=6, health=(10, 2)),
        ),
    ],
    "refill_assist": [
        ("effects: {refill_assist: 2}, uses: 1", {"ana": {"assist": 3}}, State(pool=6, assist=(1, 0))),
        (
            "effects: {refill_assist: 2, target: party}, uses: 1",
            {"ana": {"assist": 3}, "bo": {"assist": 1}},
            State(pool=6, assist=(1, 0)),
        ),
    ],
    "stir": [
        ("effects: {stir: Anger}, uses: 1", {}, State(pool=6, carried=(("Vexed",), ()))),
        ("effects: {stir: Anger}", {"settings": TWO, "holds": ["Anger"]}, State(pool=12, carried=(("Fury",), ()))),
        ("effects: {stir: Anger, target: ally}, uses: 1", {}, State(pool=6, carried=((), ("Vexed",)))),
        ("effects: {stir: Anger, target: party}, uses: 1", {}, State(pool=6, carried=(("Vexed",), ("Vexed",)))),
    ],
    "calm": [
        ("effects: {calm: Anger}, uses: 1", {"holds": ["Fury"]}, State(pool=6, carried=(("Anger",), ()))),
        ("effects: {calm: any}, uses: 1", {"holds": ["Shovel", "Vexed"]}, State(pool=6, carried=(("Shovel",), ()))),
        ("effects: {calm: Anger}, uses: 1", {}, State(pool=6)),
    ],
    "mend": [
        ("effects: {mend: 1}", {"holds": ["Shovel*"] * 2}, State(pool=6, carried=(("Shovel", "Shovel*"), ()))),
        ("effects: {mend: 3}", {"holds": ["Shovel*"] * 2}, State(pool=6, carried=(("Shovel", "Shovel"), ()))),
    ],
    "cure": [
        ("effects: {cure: Bleeding}", {"holds": ["Bleeding", "Vexed", "Bleeding"]}, State(6, carried=(("Vexed",), ()))),
        ("effects: {cure: any}", {"holds": ["Vexed", "Bleeding"]}, State(pool=6, carried=(("Vexed",), ()))),
    ],
    # These three are for resonance rolls, and do nothing in a fight.
    "wider": [("effects: {wider: 1, extra_dice: 1}", {}, State(pool=7))],
    "nudge": [("effects: {nudge: 1}, cost: 1", {}, State(pool=6))],
    "spare": [("effects: {spare: 1}, cost: 1", {}, State(pool=6))],
    "attuned": [
        # Fire takes the place of a Qi, and eliminates the Metal.
        ("effects: {attuned: Fire}", {**AGAINST_METAL, "attune": [FIRE]}, State(pool=6 + 7)),
        ("effects: {attuned: Fire}", AGAINST_METAL, State(pool=7 + 7, challenge=1)),
        ("effects: {attuned: Wood}", {**AGAINST_METAL, "attune": [FIRE]}, State(pool=7 + 7, challenge=1)),
        ("effects: {attuned: Fire}", {"attune": [FIRE]}, State(pool=6)),
    ],
}
BY_CONDITION = {
    "when": [("effects: {extra_successes: 10}", {"settings": OPENING}, State(pool=8 + 20))],
    "facet": [
        ("effects: {extra_dice: 2, facet: Understanding}", {"facet": [UNDERSTANDING]}, State(pool=4 + 3)),
        ("effects: {extra_dice: 2, facet: Understanding}", {"facet": [DARING]}, State(pool=6)),
        ("effects: {add_to_pool: 9, when: contribute, facet: Daring}", {"facet": [DARING]}, State(pool=15)),
        ("effects: {add_to_pool: 9, when: contribute, facet: Daring}", {"facet": [UNDERSTANDING]}, State(pool=5)),
    ],
    "skill": [
        ("effects: {extra_dice: 2, skill: Climbing}", {}, State(pool=8)),
        ("effects: {extra_dice: 2, skill: Rowing}", {}, State(pool=6)),
    ],
    "goal": [
        ("effects: {extra_dice: 2, goal: Outlast}", {"goal": "Outlast", "advance": [1]}, State(pool=3, progress=1)),
        ("effects: {extra_dice: 2, goal: Outlast}", {"goal": "Outlast"}, State(pool=6)),
        ("effects: {extra_dice: 2, goal: Outlast}", {"goal": "Destroy", "advance": [1]}, State(pool=3)),
    ],
    "against": [
        ("effects: {extra_dice: 2, against: giant}", {}, State(pool=8)),
        ("effects: {extra_dice: 2, against: dwarf}", {}, State(pool=6)),
    ],
    "health_at_most": [
        ("effects: {extra_dice: 2, health_at_most: 6}", {"ana": {"health": 7}}, State(pool=6, health=(7, 10))),
        ("effects: {extra_dice: 2, health_at_most: 6}", {"settings": TWO, "action": [CLUB]}, State(14, health=(6, 10))),
        # It is asked as the power is used, and not after.
        (
            "effects: {heal: 5, extra_dice: 1, health_at_most: 3}, uses: 2",
            {"settings": TWO, "ana": {"health": 3}},
            State(pool=12 + 1, health=(8, 10)),
        ),
    ],
    "from_round": [
        ("effects: {extra_dice: 2, from_round: 2}", {"settings": THREE}, State(pool=18 + 4)),
        ("effects: {add_to_pool: 10, from_round: 3}, uses: 1", {"settings": TWO}, State(pool=12)),
    ],
    "feeling": [
        ("effects: {extra_dice: 2, feeling: Anger}", {}, State(pool=6)),
        ("effects: {extra_dice: 2, feeling: Anger}", {"holds": ["Vexed"]}, State(pool=8, carried=(("Vexed",), ()))),
        (
            "effects: {extra_dice: 2, feeling: Anger}",
            {"settings": TWO, "move": "cost: 1, stir: Anger", "action": [OWN]},
            State(pool=12 + 2, carried=(("Vexed",), ())),
        ),
    ],
    "next_to": [
        (
            "",
            {"items": "effects: {extra_dice: 1, next_to: Anger}", "holds": ["Shovel", "Vexed"]},
            State(pool=7, carried=SHOVEL_AND_ANGER),
        ),
        (
            "",
            {"items": "effects: {extra_dice: 1, next_to: Anger}", "holds": ["Shovel", ".", "Vexed"]},
            State(pool=6, carried=SHOVEL_AND_ANGER),
        ),
        ("effects: {extra_dice: 1, next_to: empty}", {}, State(pool=6)),  # an ability is in no hex
    ],
    "if": [("effects: {extra_dice: 2, if: it rains}", {}, State(pool=6))],
    "target": [
        ("effects: {extra_dice: 2, target: ally}", {"rolls": ["2 2 2 6 6"]}, State(pool=0 + 5)),
        ("effects: {extra_dice: 2, target: party}", {}, State(pool=10)),
        ("effects: {extra_dice: 2, target: party}, uses: 1", {}, State(pool=8)),
        (
            "effects: {heal: 3, target: ally}, uses: 1",
            {"ana": {"health": 1}, "bo": {"health": 5}},
            State(pool=6, health=(1, 8)),
        ),
        (
            "effects: {heal: 3, target: party}, uses: 1",
            {"ana": {"health": 1}, "bo": {"health": 5}},
            State(pool=6, health=(4, 8)),
        ),
        # What is always at work stops when its owner goes down.
        ("effects: {extra_dice: 2, target: party}", {"ana": {"health": 0}}, State(pool=3, health=(0, 10))),
    ],
    "lasts": [
        ("effects: {extra_dice: 1, lasts: action}, uses: 1", {"settings": THREE}, State(pool=18 + 1)),
        ("effects: {extra_dice: 1, lasts: round, target: party}, uses: 1", {"settings": THREE}, State(pool=18 + 2)),
        ("effects: {extra_dice: 1, lasts: 2 rounds}, uses: 1", {"settings": THREE}, State(pool=18 + 2)),
        ("effects: {extra_dice: 1, lasts: encounter}, uses: 1", {"settings": THREE}, State(pool=18 + 3)),
        ("effects: {add_to_pool: 10, lasts: 2 rounds}, uses: 1", {"settings": THREE}, State(pool=18 + 20)),
        ("effects: [{extra_dice: 1, lasts: always}, {add_to_pool: 10}], uses: 1", {"settings": THREE}, State(31)),
    ],
    "per": [("effects: {extra_dice: 2, per: health lost}", {}, State(pool=6))],
}
BY_MOMENT = {
    "opening": [("effects: {extra_successes: 10, when: opening}", {"settings": OPENING}, State(pool=8 + 10))],
    "contribute": [
        ("effects: {extra_dice: 2, when: contribute}", {"settings": OPENING}, State(pool=8 + 2)),
        ("effects: {extra_dice: 2, when: contribute}", {"advance": [1]}, State(pool=3)),
    ],
    "advance": [
        ("effects: {extra_dice: 2, when: advance}", {}, State(pool=6)),
        ("effects: {extra_dice: 2, when: advance}", {"advance": [1]}, State(pool=3, progress=1)),
        ("effects: {add_to_pool: 9, when: advance}", {"season": 3, "advance": [1]}, State(pool=9 + 5, progress=1)),
        ("effects: {add_to_pool: 9, when: advance}", {"advance": [1]}, State(pool=3)),
    ],
    "attacked": [
        ("effects: {add_to_pool: 3, when: attacked}", {"action": [CRUSH], "defend": [1]}, State(pool=0)),
        ("effects: {add_to_pool: 3, when: attacked}", {"action": [CLUB], "target": [BO]}, State(6, health=(10, 6))),
    ],
    "hurt": [
        ("effects: {heal: 1, when: hurt}", {"action": [CLUB]}, State(pool=6, health=(7, 10))),
        ("effects: {add_to_pool: 9, when: hurt}", {"action": [CLUB], "defend": [1]}, State(pool=3)),
        (
            "effects: {extra_dice: 2, when: hurt, lasts: round}",
            {"settings": THREE, "action": [CLUB]},
            State(pool=18 + 2, health=(6, 10)),
        ),
        # A Facet is asked of the roll that follows, and a guard is for the blow that follows.
        (
            "effects: {extra_dice: 2, when: hurt, facet: Daring}",
            {"settings": TWO, "action": [CLUB]},
            State(pool=12 + 2, health=(6, 10)),
        ),
        (
            "effects: {prevent_damage: 3, when: hurt}",
            {"settings": TWO, "action": [CLUB, CLUB]},
            State(pool=12, health=(5, 10)),
        ),
    ],
    "down": [
        ("effects: {free_advances: 1, when: down}", {"action": [CRUSH]}, State(pool=6, progress=1, health=(0, 10))),
        ("effects: {free_advances: 1, when: down}", {"action": [CLUB]}, State(pool=6, health=(6, 10))),
    ],
    "resonance": [("effects: {reroll: 3, when: resonance}", {"rolls": ["2 2 2 + 6 6 6"]}, State(pool=3))],
}
BY_SCALE = {
    "season": [("effects: {extra_successes: 2, per: season}", {"season": 3}, State(pool=10 + 6))],
    "health lost": [
        ("effects: {extra_successes: 2, per: health lost}", {"ana": {"health": 7}}, State(6 + 6, health=(7, 10)))
    ],
    "magic spent": [
        (
            "effects: {extra_successes: 2, per: magic spent}",
            {"settings": TWO, "spell": [3], "ana": {"magic": 9}},
            State(pool=12 + 6, magic=(6, 10)),
        )
    ],
    "ally down": [
        ("effects: {extra_successes: 2, per: ally down}", {"bo": {"health": 0}}, State(3 + 2, health=(10, 0)))
    ],
    "advance made": [
        (
            "effects: {extra_successes: 2, per: advance made}",
            {"settings": TWO, "advance": [0, 1]},
            State(pool=1 + 6 + 2, progress=1),
        )
    ],
    "key marked": [
        ("effects: {extra_successes: 2, per: key marked}", {"ana": {"marked_keys": 3}}, State(12, marked_keys=(3, 0)))
    ],
    "step": [
        (
            "effects: {extra_successes: 2, per: step, feeling: Anger}",
            {"holds": ["Fury"]},
            State(pool=6 + 6, carried=(("Fury",), ())),
        ),
        ("effects: {extra_successes: 2, per: step}", {"holds": ["Fury"]}, State(pool=6, carried=(("Fury",), ()))),
    ],
    "neighbour": [
        (
            "",
            {"items": "effects: {extra_successes: 10, per: neighbour, next_to: empty}", "holds": ["Vexed", "Shovel"]},
            State(pool=6 + 30, carried=SHOVEL_AND_ANGER),
        )
    ],
    **{element: [for_two_dice_of(element, face)] for face, element in enumerate(CYCLE, 1)},
}
TEN = "effects: {add_to_pool: 10}"
GUARD = "effects: {prevent_damage: 1, when: attacked}"
LIMITS = {
    "uses": [
        (f"{TEN}, uses: 2", {"settings": THREE}, State(pool=18 + 20)),
        (f"{TEN}, uses: 2", {}, State(pool=6 + 10)),
        (f"{TEN}, uses: 2", {"settings": THREE, "power": [0, 0, 1]}, State(pool=18 + 10)),
        (f"{TEN}, uses: 1 per round", {"settings": TWO}, State(pool=12 + 20)),
        (f"{TEN}, uses: 3 per round", {"settings": TWO}, State(pool=12 + 60)),
        (f"{GUARD}, uses: 3 per round", {"action": [CLUB]}, State(pool=6, health=(9, 10))),
        (f"{TEN}, uses: 2 per arc", {"settings": THREE}, State(pool=18 + 20, uses=2)),
        (f"{TEN}, uses: 2 per arc", {"settings": THREE, "ana": {"uses": {"abilities/knack": 1}}}, State(28, uses=2)),
    ],
    "cost": [
        (f"{TEN}, cost: {{magic: 4}}", {"settings": THREE}, State(pool=18 + 20, magic=(2, 10))),
        (f"{TEN}, cost: {{health: 5}}", {"settings": THREE}, State(pool=18 + 10, health=(5, 10))),
        (f"{TEN}, cost: {{assist: 2}}", {"settings": THREE}, State(pool=18 + 20, assist=(4, 0))),
        (f"{TEN}, cost: {{assist: 2}}", {"settings": THREE, "ana": {"assist": 2}}, State(18 + 10, assist=(4, 0))),
        (f"{TEN}, cost: {{advantage: 4}}", {"settings": TWO}, State(pool=12 - 4 + 10)),
        (f"{TEN}, cost: {{action: true}}", {"action": [PASS]}, State(pool=10 + 3)),
    ],
}
CASES = [
    pytest.param(*case, id=f"{row}-{at}")
    for table in (BY_GAIN, BY_CONDITION, BY_MOMENT, BY_SCALE, LIMITS)
    for row, cases in table.items()
    for at, case in enumerate(cases, 1)
]


@pytest.mark.parametrize(("ability", "script", "expected"), CASES)
def test_the_state_afterwards(game, ability, script, expected):
    assert fight(game, ability, **script) == expected


@pytest.mark.parametrize(
    ("table", "cases"), [(GAINS, BY_GAIN), (CONDITIONS, BY_CONDITION), (MOMENTS, BY_MOMENT), (SCALES, BY_SCALE)]
)
def test_every_row_has_its_cases(table, cases):
    assert list(cases) == list(table)
