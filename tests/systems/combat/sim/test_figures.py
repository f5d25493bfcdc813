"""The simulator's figures, against a separate implementation's and against exact chances."""

import json
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import pytest

from builder.systems.combat.model.game import all_encounters
from tests.systems.combat.games import game_named, matchup
from tests.systems.combat.sim.made_up import action, fight, fighter, figures, is_near, move, rules, step

REFERENCE = json.loads((Path(__file__).parent / "figures.json").read_text())
NAMES = ("win", "rounds", "toll", "down")


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['encounter']}-{row['tactics']}-{row['gm']}")
def test_the_reference_figures_are_met(row):
    game = game_named(row["game"])
    (encounter,) = (one for one in all_encounters(game) if one.id == row["encounter"])
    found = figures(matchup(game, encounter.name), tactics=row["tactics"], gm=row["gm"])
    assert found.fights == 20_000
    for name in NAMES:
        assert is_near(getattr(found, name), row[name], more=0.0001), name


def exact_duel(hero, foe, hero_blow, foe_blow, hero_first=1.0, rounds=30):
    """Follow the chance of each pair of states. A blow gives the chances of its victim's next state, None for out."""
    sums = Counter()

    def end(chance, number, state, is_won, is_down):
        sums.update(win=chance * is_won, rounds=chance * number, down=chance * is_down)
        sums.update(toll=chance * (1 - sum(state) / sum(hero)))

    for order, share in (("hf", hero_first), ("fh", 1 - hero_first)):
        open_fights = {(hero, foe): share}
        for number, actor in product(range(1, rounds + 1), order):
            after = defaultdict(float)
            for (ours, theirs), chance in open_fights.items():
                for state, is_out, odds in hero_blow(theirs) if actor == "h" else foe_blow(ours):
                    pair = (ours, state) if actor == "h" else (state, theirs)
                    if is_out:
                        end(chance * odds, number, pair[0], actor == "h", actor == "f")
                    else:
                        after[pair] += chance * odds
            open_fights = after
        for (ours, _), chance in open_fights.items():
            end(chance, rounds, ours, False, False)
    return sums


def d20_blow(needs, sides):
    """Hit on `needs` or more, and throw the damage twice on a 20."""
    damage = Counter({0: (needs - 1) / 20})
    for one, other in product(range(1, sides + 1), repeat=2):
        damage[one] += (20 - needs) / 20 / sides**2
        damage[one + other] += 1 / 20 / sides**2
    return lambda state: [((max(0, state[0] - harm),), harm >= state[0], odds) for harm, odds in damage.items()]


def blow_with_a_save(sides, armour):
    """Take what passes the first track from the second, which must then be saved against."""

    def blow(state):
        for face in range(1, sides + 1):
            harm = max(0, face - armour)
            over = max(0, harm - state[0])
            after = (max(0, state[0] - harm), max(0, state[1] - over))
            saved = after[1] / 20 if over else 1
            yield after, False, saved / sides
            yield after, True, (1 - saved) / sides

    return lambda state: [one for one in blow(state) if one[2]]


D20 = move(
    step(let={"a": "d20"}),
    step("a = 20", lose={"hp": "action.damage + action.damage"}),
    step("a < 20 and a >= target.ac", lose={"hp": "action.damage"}),
)
SAVE = move(
    step(let={"a": "max(action.damage - target.armour, 0)", "b": "max(a - target.hp, 0)"}),
    step(lose={"hp": "a", "mp": "b"}),
    step("b > 0 and d20 > target.mp", out=True),
)


def d20_duel(order, rounds=30):
    return fight(fighter(9, action("d6"), ac=14), fighter(7, action("d8"), ac=11), rules(D20, order=order), rounds)


def exact_d20_duel(hero_first, rounds=30):
    return exact_duel((9,), (7,), d20_blow(11, 6), d20_blow(14, 8), hero_first, rounds)


@pytest.mark.parametrize(
    ("order", "hero_first", "rounds"),
    [("party first", 1, 30), ("foes first", 0, 30), ("sides", 0.5, 30), ("d4", 10 / 16, 30), ("sides", 0.5, 3)],
)
def test_a_duel_against_armour_has_its_exact_chances(order, hero_first, rounds):
    found = figures(d20_duel(order, rounds), fights=40_000)
    exact = exact_d20_duel(hero_first, rounds)
    for name in NAMES:
        assert is_near(getattr(found, name), exact[name]), name
    assert is_near(found.stalemate, 1 - exact["win"] - exact["down"])


def test_a_duel_with_saves_has_its_exact_chances():
    hero = fighter(4, action("d8"), mp=12, armour=1)
    foe = fighter(6, action("d6"), mp=9, armour=2)
    found = figures(fight(hero, foe, rules(SAVE, out="mp = 0", toll=("hp", "mp"))), fights=40_000)
    exact = exact_duel((4, 12), (6, 9), blow_with_a_save(8, armour=2), blow_with_a_save(6, armour=1))
    for name in NAMES:
        assert is_near(getattr(found, name), exact[name]), name


def test_the_intervals_cover_the_exact_figures_95_times_in_100():
    exact = exact_d20_duel(0.5, rounds=4)
    duel = d20_duel("sides", rounds=4)
    found = [figures(duel, fights=400, seed=seed) for seed in range(300)]
    for name in NAMES:
        covered = sum(getattr(one, name).low <= exact[name] <= getattr(one, name).high for one in found)
        assert 272 <= covered <= 296, name  # 285, give or take three standard errors
