"""Under any settings, the book, `odds`, the simulator and the browser give the same dice and the same chances."""

import json
import re
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from builder.model.edition import Edition
from builder.outputs.listed import print_jobs
from builder.systems.harmony.model.game import all_encounters
from builder.systems.harmony.sim.codes import EVENT
from builder.systems.harmony.sim.packing.odds import dice_of
from builder.systems.harmony.sim.policies.habits import TYPICAL, USUAL
from builder.systems.harmony.sim.scenario import scenario_for, standard_party
from builder.systems.harmony.sim.simulation import Simulation
from tests.helpers import html_text, load

CHOICES = {
    "checks": ["resonance", "pool", "elemental"],
    "advancement": ["spotlight", "abilities", False],
    "characters.skills": [9, 9, False],
    "characters.key": [5, 5, False],
    "encounters.surplus": ["lose", "bank"],
    "facets.max": [3, 4],
    "pool.success_at": [4, 5, 6],
    "pool.edge_at": [0, 1, 2],
    "pool.key_dice": [1, 2, 3],
    "elemental.qi": ["double", "shutout"],
    "elemental.numbering": ["elimination", "generation"],
    "elemental.max_dice": [3, 4, 5],
    "flower.spread": [1, 2, 3],
    "flower.cost_at": [1, 2],
}
SEEDS = range(12)
CHALLENGE = 2


class Case:
    """One game, with settings drawn by a seed, and its first character's best roll in the drawn Season."""

    def __init__(self, seed, dice, built, hexwright):
        random, settings = Random(f"{dice} {seed}"), {"title": "Test", "encounters": {"dice": dice}}
        for path, values in CHOICES.items():
            *groups, key = path.split(".")
            (settings.setdefault(groups[0], {}) if groups else settings)[key] = random.choice(values)
        self.season, self.hexwright = random.choice([1, 2, 3]), hexwright
        encounter = f"{{name: Wall, challenge: {CHALLENGE}, goals: {{Destroy: 9}}}}"
        out = built({"game.yaml": json.dumps(settings), "encounters.yaml": encounter}, "site")
        self.source, self.game = out.parent, load(out.parent)
        self.book_html = print_jobs(Edition(self.game), ["book"])[0].layouts[0].html
        self.book = html_text(self.book_html)
        script = (out / "site/assets/play-data.js").read_text(encoding="utf-8")
        self.browser = json.loads(json.loads(script[script.index('"') : script.rindex('"') + 1]))
        party = standard_party(self.game, 1, self.season)
        self.facet = max(party[0].fighter.facets)
        self.simulation = Simulation(scenario_for(self.game, all_encounters(self.game)[0], "Destroy", party), "plain")

    def odds(self, *flags):
        return self.hexwright("odds", flags[0], self.source, *flags[1:], "--json").json

    def best_roll(self, key):
        return ["--facet", self.facet, "--skill", "--season", self.season, *(["--key"] if key else [])]

    def simulated(self, key):
        """The dice that the character throws in round 1, and the chance of each outcome that they are drawn from."""
        simulation, plan = self.simulation, self.simulation.plan(USUAL | TYPICAL)
        log = simulation.play(simulation.scenario.start, plan, 1).log
        due = next(int(one.dice) for one in log if one.event == EVENT.rolled and one.round_number == 1)
        rolls, row = simulation.tables.odds[0], (due, int(key))
        chances = np.diff(rolls.upto[row], prepend=0).clip(0)
        thrown = dice_of(simulation.scenario).dice_thrown(due, key)
        return thrown, chances, rolls.successes[row], rolls.edges[row], rolls.gm_points[row]

    def book_row(self, table_has, heading):
        """The numbers in a row of a table of odds."""
        (table,) = [
            one for one in self.book_html.split('<figure class="odds"')[1:] if table_has in one.split("</thead>")[0]
        ]
        row = re.search(f'<th scope="row">{heading}</th>(.*?)</tr>', table, re.DOTALL)[1]
        return re.findall(r"[<>]?[\d.]+%?", html_text(row.replace("><", "> <")))


def rounds_to(shown, exact):
    """Whether a percentage on a page is this chance."""
    if shown[0] in "<>":
        return 0 < exact < 0.01 if shown[0] == "<" else 0.99 < exact < 1
    return abs(Fraction(shown.removesuffix("%")) - 100 * exact) <= Fraction(1, 2)


@pytest.mark.parametrize("seed", SEEDS)
def test_pool_dice(seed, built, hexwright):
    case = Case(seed, "pool", built, hexwright)
    skill = 0
    if "as many more as the number of the Season, if you have a fitting Skill" in case.book:
        skill = case.season
    elif "one more, if you have a fitting Skill" in case.book:
        skill = 1
    key_dice = re.search(r"(\d) more, if you mark a word", case.book)
    for key in (False, True):
        by_the_book = case.facet + skill + (int(key_dice[1]) if key and key_dice else 0)
        thrown, chances, successes, edges, _ = case.simulated(key)
        rows = case.odds("pool", *case.best_roll(key))["rows"]
        assert by_the_book == thrown == rows[0]["dice"]
        for row in rows[:3]:
            needed, exact = row["needed"], [Fraction(row["success"]), Fraction(row["with_edges"])]
            drawn = [chances[successes >= needed].sum(), chances[successes + edges >= needed].sum()]
            assert drawn == pytest.approx([float(one) for one in exact])
            assert all(map(rounds_to, case.browser["mechanics"]["pool"]["odds"][thrown][needed], exact))
        if thrown <= 8:  # where the book's table ends
            columns = ("success", "with_edges") if case.browser["mechanics"]["pool"]["edgeFaces"] else ("success",)
            exact = [Fraction(row[column]) for row in rows[:3] for column in columns]
            assert all(rounds_to(*pair) for pair in zip(case.book_row("Dice", thrown), exact, strict=True))
    faces = re.search(r"Each ([\d, or]+) is a success", case.book)[1]
    assert [int(face) for face in re.findall(r"\d", faces)] == case.browser["mechanics"]["pool"]["successFaces"]


@pytest.mark.parametrize("seed", SEEDS)
def test_elemental_dice(seed, built, hexwright):
    case = Case(seed, "elemental", built, hexwright)
    browser = case.browser["mechanics"]["elemental"]
    most = int(re.search(r"Neither side rolls more than (\d)", case.book)[1])
    by_the_book = min(most, case.facet + (1 if "one more with a fitting Skill" in case.book else 0))
    for key in (False, True):
        thrown, chances, points, _, gm_points = case.simulated(key)
        (row,) = case.odds("elemental", *case.best_roll(key), "--challenge", CHALLENGE)["rows"]
        assert by_the_book == thrown == row["yang"]
        assert row["key"] == (key and "to add one Yang Qi" in case.book)
        means = [float(Fraction(row[side])) for side in ("advantage", "challenge")]
        assert [(chances * points).sum(), (chances * gm_points).sum()] == pytest.approx(means)
        pages = [browser["odds"][thrown][CHALLENGE][key]]
        if not key:
            pages.append(case.book_row("Yin", f"Yang {thrown}")[3 * (CHALLENGE - 1) : 3 * CHALLENGE])
        for wins, *shown in pages:
            assert rounds_to(wins, Fraction(row["success"]))
            assert [float(mean) for mean in shown] == pytest.approx(means, abs=0.05)
    assert f"Each Qi left is worth {browser['qi']['points']}" in case.book
    assert ("scores nothing at all" in case.book) == browser["qi"]["shutsOut"]


@pytest.mark.parametrize("seed", SEEDS)
def test_surplus_and_resonance(seed, built, hexwright):
    case = Case(seed, ("pool", "elemental")[seed % 2], built, hexwright)
    encounters, setup = case.browser["ruleset"]["encounters"], case.simulation.setup
    assert bool(setup.rules.banks_surplus) == encounters["banksSurplus"] == ("any surplus is lost" not in case.book)
    assert bool(setup.rules.gm_pays) == encounters["gmPays"] == ("Challenge Pool" in case.book)
    if flower := case.browser["ruleset"]["flower"]:
        results = [
            flower["results"][0]["".join(sorted(f"{a}{b}{c}"))] for a in "123456" for b in "123456" for c in "123456"
        ]
        for name, heading in (("success", "Success"), ("failure", "Failure")):
            exact = Fraction(case.odds("resonance")["outcomes"][name])
            assert exact == Fraction(results.count(name), 216)
            assert rounds_to(case.book_row("Result", heading)[0], exact)
