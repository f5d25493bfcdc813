"""A narrated fight is entered into the tracker, move by move, and the two must agree after each."""

import pytest

from builder.sim.codes import EVENT, EVERYONE, has
from builder.sim.narration import Names, narrate
from builder.sim.policies.habits import TYPICAL, USUAL
from builder.sim.scenario import scenario_for, standard_party
from builder.sim.simulation import Simulation
from tests.helpers import load

ENCOUNTER = """
    name: Ogre
    party: 3
    turns: 2
    challenge: 4
    goals: {Destroy: %d}
    actions:
      - {name: Club, cost: 5, damage: 9}
      - {name: Roar, cost: 3, drain: 3, target: all, block: Daring}
"""
SETTINGS = {
    "pool": ("encounters: {advances: 3}\ncharacters: {key: 1}", 6),
    "pool, banked, no opening": ("encounters: {advances: 3, surplus: bank, opening: false}\nmagic: 8", 5),
    "elemental": ("encounters: {advances: 3, dice: elemental}", 16),
    "elemental, surplus lost": ("encounters: {advances: 3, dice: elemental, surplus: lose}\nhealth: 6", 12),
}
# Spendthrift habits, so that a few fights have spells, Edges, Key words and advances that fall short.
HABITS = USUAL | TYPICAL | {"spell_price": 0, "edge_floor": 0.3, "reserve": 0, "gamble": 2}
PRESS = """async (presses) => {
    for (const [group, name] of presses) {
        const within = document.querySelector(group ? `[role=group][aria-label="${group}"]` : ".tool");
        const buttons = [...within.querySelectorAll("button")];
        const button = buttons.find((one) => (one.ariaLabel ?? one.textContent) === name);
        if (!button || button.disabled) throw new Error(`"${name}" cannot be pressed`);
        button.click();
        await new Promise((done) => setTimeout(done));
    }
    return JSON.parse(localStorage["hexwright.1.Test.tracker"])[0].fight;
}"""


class Gm:
    """Presses what a GM would on hearing of each event. The tracker leaves Health and Magic that are spent to them."""

    def __init__(self, page, simulation):
        self.page, self.scenario, self.setup = page, simulation.scenario, simulation.setup
        self.sides = ("Yang", "Yin") if self.setup.gm_pays else ("Successes", None)
        self.press("Start over")

    def press(self, *names, within=None):
        self.fight = self.page.evaluate(PRESS, [[within, name] for name in names])

    def hear(self, entry, following):
        """True if the event is the last of a move, so that the tracker has caught up."""
        who = f"Character {entry.who + 1}"
        match entry.event:
            case EVENT.round if self.fight["round"] == 0:
                self.press("Begin")
            case EVENT.refill:
                self.press(*["Magic +1"] * (self.setup.magic - self.fight["party"][entry.who]["magic"]), within=who)
            case EVENT.rolled | EVENT.cast:
                self.press(*[f"{self.sides[0]} +1"] * entry.successes, *[f"{self.sides[1]} +1"] * entry.gm_points)
                if entry.event == EVENT.cast:
                    self.press(*["Magic −1"] * entry.amount, within=who)
                return False
            case EVENT.edges:
                self.press(*["Health −1"] * entry.amount, within=who)
                self.press(*[f"{self.sides[0]} +1"] * entry.amount)
                return False
            case EVENT.banked if following == EVENT.advanced:
                return False
            case EVENT.banked:
                self.press("Contribute")
            case EVENT.advanced:
                self.press("Advance Destroy")
            case EVENT.fell_short:
                assert self.page.get_by_role("button", name="Advance Destroy").is_disabled()
                self.press(*[f"{self.sides[0]} −1"] * entry.successes, "Contribute")
            case EVENT.turn_ends if entry.progress < self.setup.advances:
                self.press("End the players’ turn")
            case EVENT.turn_ends:
                return False  # the tracker stops at the winning advance, with any blocks still shown
            case EVENT.gm_passes:
                self.press("Pass")
            case EVENT.gm_acts:
                if entry.who != EVERYONE:
                    self.page.get_by_label("Target").select_option(label=who)
                action = self.scenario.actions[entry.action].name
                self.press("Defend" if following == EVENT.defended else "Take", within=action)
                return False
        return following not in (EVENT.hit, EVENT.falls)

    def state(self):
        party = [(one["health"], one["magic"], one["blocked"]) for one in self.fight["party"]]
        return self.fight["pool"], self.fight["challenge"], self.fight["progress"].get("Destroy", 0), party


def state_in(entry, facets):
    party = [
        (entry.health[who], entry.magic[who], [name for at, name in enumerate(facets) if has(entry.blocked[who], at)])
        for who in range(3)
    ]
    return entry.pool, entry.challenge, entry.progress, party


def varied_fights(simulation):
    """Of many that are won or lost, the shortest few that have every sort of event and ending between them."""
    fights = [simulation.play(simulation.scenario.start, simulation.plan(HABITS), seed) for seed in range(300)]
    chosen, seen = [], {"stalemate"}
    for played in sorted(fights, key=lambda one: len(one.log)):
        has_in_it = {played.ending, *(int(entry.event) for entry in played.log)}
        if played.ending != "stalemate" and not seen >= has_in_it:
            chosen.append(played)
            seen |= has_in_it
    assert seen >= {"won", "lost", EVENT.cast, EVENT.advanced, EVENT.defended, EVENT.hit, EVENT.falls}
    return chosen


@pytest.mark.parametrize("name", SETTINGS)
def test_the_tracker_follows_a_narrated_fight(built, visit, name):
    settings, difficulty = SETTINGS[name]
    out = built({"game.yaml": f"title: Test\n{settings}", "encounters.yaml": ENCOUNTER % difficulty}, "site")
    game = load(out.parent)
    scenario = scenario_for(game, game.encounters[0], "Destroy", standard_party(game, 3, 1), names=True)
    simulation = Simulation(scenario, "skilled")
    page = visit((out / "site/play/tracker.html").as_uri())
    page.get_by_label("Encounter", exact=True).select_option("ogre")
    page.get_by_role("button", name="Start over").wait_for()
    for played in varied_fights(simulation):
        gm, story = Gm(page, simulation), narrate(simulation, played, Names("ABC", "Destroy", "Health", "Magic"))
        assert (gm.fight["round"] == 0) == bool(story.rounds[0]), "an opening"
        for entry, following in zip(played.log, [*(one.event for one in played.log[1:]), None], strict=True):
            if gm.hear(entry, following):
                assert gm.state() == state_in(entry, game.rules.facets.names), story.rounds[entry.round_number]
            if entry.event == EVENT.round:
                assert (gm.fight["round"], gm.fight["turns"]) == (entry.round_number, 0)
        assert ("The party wins" in page.locator(".verdict").inner_text()) == (story.ending == "won")
