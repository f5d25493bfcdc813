"""Whether the intervals hold over seeds, how wide they are, and whether a small edit makes the figures jump."""

import json
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

from builder.model.work import NO_CACHE
from builder.systems.harmony.balance.adventures.rating import rate_adventure
from builder.systems.harmony.model.game import all_adventures, all_encounters
from tests.benchmarks.measure import Row
from tests.helpers import load, simulator_for, write

RATED = ("win", "down", "toll")
SEEDS = {"practised": range(101, 111), "skilled": range(101, 109)}
ENCOUNTERS = {"practised": 12, "skilled": 32}
ADVENTURES = {"practised": 3, "skilled": 1}
NUDGE = 0.0005  # added to `haste`, which changes the scores of the manners by about a twentieth of a point a round
SWEPT = 6  # encounters
SWEEP_STEP = 0.001
KIT = {
    "classes.yaml": "[{name: Guard}, {name: Seer}]",
    "abilities.yaml": """
        - {name: Brace, class: Guard, effects: {prevent_damage: 2}, uses: 1}
        - {name: Omen, class: Seer, effects: {extra_successes: 2}, cost: {magic: 1}, uses: 2}
    """,
    "items.yaml": "{name: Maul, effects: {extra_successes: 1}, cost: {dots: 1}}",
    "characters.yaml": "[{name: Ada, items: [Maul]}, {name: Bo}]",
}


def drawn_encounter(random, name, dice):
    actions = []
    for at in range(random.choice([2, 3])):
        action = {"name": f"Move {at}", "cost": random.randint(2, 4)}
        harm = random.choice(["damage", "damage", "drain"])
        if random.random() < 0.3:
            action |= {"target": "all", harm: random.randint(1, 2)}
        else:
            action |= {harm: random.randint(3, 5)}
        actions.append(action)
    encounter = {"name": name, "turns": random.choice([2, 3]), "actions": actions}
    if dice == "elemental":
        return encounter | {"challenge": 4, "rounds": random.randint(5, 8), "goals": {"Destroy": random.randint(6, 10)}}
    return encounter | {"goals": {"Destroy": random.randint(4, 7)}}


def drawn_game(scratch, number, settings=()):
    """Make a game that nothing was tuned on: one encounter, and an adventure that leads to it by two lesser ones."""
    random = Random(100 + number)
    dice = ("pool", "elemental")[number % 2]
    lesser = [drawn_encounter(random, name, dice) | {"goals": {"Destroy": 3}} for name in ("Gate", "Hall")]
    files = {
        "encounters.yaml": json.dumps([drawn_encounter(random, "Boss", dice), *lesser]),
        "adventures.yaml": "{name: Raid, scenes: [Gate, Hall, {rest: night}, Boss]}",
    }
    folder = write(scratch / str(number), files | (KIT if number % 4 > 1 else {}))
    return load(folder, [f"encounters.dice={dice}", *settings])


def figures_of(game, tactics, seed, adventure=False):
    simulator = replace(simulator_for(game, seed=seed), cache=NO_CACHE)
    if adventure:
        return rate_adventure(simulator, all_adventures(game)[0], tactics=tactics).figures
    return simulator.result(all_encounters(game)[0], "Destroy", tactics=tactics).figures


def held(estimates):
    """Tell of each interval whether it holds the mean, allowing for its own share in that mean."""
    mean = fmean(one.value for one in estimates)
    stretch = (len(estimates) / (len(estimates) - 1)) ** 0.5
    return [one.low <= one.value + (mean - one.value) * stretch <= one.high for one in estimates]


def rows_for(what, by_game):
    """Sum up some games' figures, each over seeds. A figure that hardly varies, such as a sure win, is left out."""
    series = [[getattr(figures, name) for figures in seeds] for seeds in by_game for name in RATED]
    varying = [one for one in series if stdev(estimate.value for estimate in one) > 0.0002]
    hits = [hit for estimates in varying for hit in held(estimates)]
    share = fmean(hits)
    yield Row(f"Intervals that hold the mean, {what}", f"{share:.0%} of {len(hits)}", "", "about 95%", share >= 0.92)
    widest = max(max(one.high - one.value, one.value - one.low) for estimates in series for one in estimates)
    yield Row(f"The widest, {what}", f"±{100 * widest:.1f} points", "", "±2.5", widest <= 0.025)


def pairs_of(before, after):
    return [(getattr(old, name), getattr(new, name)) for old, new in zip(before, after, strict=True) for name in RATED]


def nudge_rows(scratch, usual):
    """Compare each game with a copy that is all but the same, on the same seed and on the next."""
    games = [drawn_game(scratch, number, [f"balance.haste={0.01 + NUDGE}"]) for number in range(len(usual))]
    after = [figures_of(game, "practised", SEEDS["practised"][0]) for game in games]
    pairs = [pair for seeds, new in zip(usual, after, strict=True) for pair in pairs_of(seeds, [new] * len(seeds))]
    starred = fmean(old.high < new.low or new.high < old.low for old, new in pairs)
    yield Row("Figures that `compare` would star after a tiny edit", f"{starred:.1%}", "", "5%", starred <= 0.05)


def largest_jump(scratch):
    """Raise `haste` by small steps, across all the values at which one manner overtakes another."""
    jumps = []
    for number in range(SWEPT):
        games = [drawn_game(scratch, number, [f"balance.haste={step * SWEEP_STEP:.3f}"]) for step in range(21)]
        figures = [figures_of(game, "practised", SEEDS["practised"][0]) for game in games]
        jumps += [abs(new.value - old.value) for old, new in pairs_of(figures[:-1], figures[1:])]
    return max(jumps)


def run(scratch):
    jump = largest_jump(scratch)
    yield Row("The largest move between two small edits", f"{100 * jump:.1f} points", "", "1 point", jump <= 0.01)
    for tactics, seeds in SEEDS.items():
        games = [drawn_game(scratch, number) for number in range(ENCOUNTERS[tactics])]
        fights = [[figures_of(game, tactics, seed) for seed in seeds] for game in games]
        yield from rows_for(f"{tactics} encounters", fights)
        if tactics == "practised":
            yield from nudge_rows(scratch, fights)
        some = games[: ADVENTURES[tactics]]
        runs = [[figures_of(game, tactics, seed, adventure=True) for seed in seeds] for game in some]
        yield from rows_for(f"{tactics} adventures", runs)
