"""Combat in a designer's own rules: many fights, a first check of the starter, and the ranking of a bestiary."""

import json
import random

from builder.systems.combat.sim.fights import simulate
from tests.benchmarks.measure import Row, hexwright, seconds
from tests.systems.combat.games import copy_of, game_named, matchup


def bestiary(size):
    """Make up foes for Blade, from rats to giants. Most are weak, as in a real book."""
    chance = random.Random(1)
    for number in range(size):
        level = 1 + int(14 * chance.random() ** 2)
        attack = {
            "name": "Blow",
            "bonus": 2 + level // 2,
            "damage": f"{1 + level // 6}d{chance.choice([4, 6, 8, 10])}+{level // 3}",
            "times": 1 + level // 7,
        }
        special = {"name": "Fury", "bonus": 4 + level // 2, "damage": f"{1 + level // 2}d6", "uses": 1}
        yield {
            "name": f"Foe {number}",
            "HP": f"{level}d{chance.choice([4, 6, 8, 10])}+{level}",
            "AC": chance.randint(10, 14) + level // 3,
            "speed": chance.randint(-1, 3),
            "attacks": [special, attack] if number % 4 == 0 else [attack],
        }


def run(scratch):
    war_band = matchup(game_named("blade"), "War Band")
    took = seconds(lambda: simulate(war_band, tactics="practised", gm="typical", fights=20_000, seed=1))
    yield Row("20,000 fights of four against six, in a game's own rules", f"{took:.2f} s", "", "1 s", took <= 1)

    starter = scratch / "starter"
    hexwright("new", starter, "--dice", "combat", cache=scratch / "cache of new")
    took, _ = hexwright("check", starter, cache=scratch / "cache of check")
    yield Row("First `check` of the starter with combat", f"{took:.1f} s", "", "3 s", took <= 3)

    files = {"monsters.yaml": json.dumps(list(bestiary(150))), "encounters.yaml": "{name: One, foes: {Foe 0: 1}}"}
    folder = copy_of("blade", scratch / "bestiary", files)
    took, memory = hexwright("weigh", folder, cache=scratch / "cache of weigh")
    measured = f"{took:.1f} s, {memory:.0f} MB"
    yield Row("First `weigh` of 150 foes", measured, "", "30 s, 500 MB", took <= 30 and memory < 500)
