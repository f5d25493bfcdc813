"""Resonance rolls with effects: the sheet's figures against Python's, and what a player presses."""

from itertools import product

import pytest

from builder import build_game
from builder.systems.harmony.balance.flowers import flower_of
from builder.systems.harmony.model.game import all_characters, rules_of
from builder.systems.harmony.rules.flower import legal_triads
from builder.systems.harmony.rules.mechanics.hands import hands
from builder.systems.harmony.rules.mechanics.resonance import aids
from builder.systems.harmony.rules.mechanics.resonance.bearers import aids_in
from builder.systems.harmony.sim.flower.wear import wear
from tests.browser import too_small, violations
from tests.helpers import write
from tests.scripts import in_node

FILES = {
    "game.yaml": "{title: T, encounters: false, flower: {hexes: 7, surge: true}}",
    "emotions.yaml": """
        - name: Hope
          steps: [Glimmer, Hope, Faith]
          effects: {reroll: 1, per: step, when: resonance}
          cost: {steps: 1}
        - {name: Anger, steps: [Cross, Anger], effects: {nudge: 1, per: step, next_to: tool}}
    """,
    "items.yaml": """
        - {name: Pole, tags: tool, effects: {wider: 1, next_to: Anger}}
        - {name: Locket, effects: {spare: 1, next_to: emotions, per: neighbour}}
        - {name: Map, effects: {nudge: 2, spare: 1}, uses: 2}
        - {name: Needle, effects: {mend: 1, when: resonance}}
        - {name: Drum, effects: {stir: Anger, when: resonance}, uses: 3}
        - {name: Salts, effects: {cure: any, when: resonance}, uses: 2}
        - {name: Tea, effects: {calm: any, cure: Lame}, uses: 1}
        - {name: Coin, effects: {reroll: 1, when: resonance, feeling: Anger}}
    """,
    "afflictions.yaml": "name: Lame",
    "characters.yaml": """
        - {name: Ana, items: [Map, Tea], flower: [[Hope, Pole], [Locket, Anger, Needle], [Lame, {item: Coin, dots: 1}]]}
        - {name: Bo, items: Coin, flower: [[., Drum], [., ., Salts], [., Pole]]}
        - {name: Cy, flower: [[., .], [., ., .], [., .]]}
        - {name: Di, items: Map, flower: [[Hope, Locket], [., ., .], [Lame, Needle]]}
    """,
}
EVERY_HAND = [hand for hand, _ in hands(3)]
PLAYS = """
    import { playWith } from "./browser/play/dice/aids";
    export default (aids, hands) => {
      const { results, costs, kept, turned } = playWith(aids);
      return [[...results, ...costs], hands.map(kept), hands.map(turned)];
    };
"""
FORECASTS = """
    import { GAME } from "./browser/play/game/game";
    import { legalTriads } from "./browser/play/rules/flower";
    import { lifetimeOf, livesOfCopies } from "./browser/play/rules/lasting";
    import { aidsIn } from "./browser/play/rules/resonance";
    import { newMember } from "./browser/play/rules/table";
    export default (id) => {
      const member = newMember(0, GAME.characters.find((one) => one.id === id).who);
      const table = { party: [member], fight: null, journey: null };
      const aids = legalTriads(member.who.flower).map((triad) => aidsIn(table, member, triad));
      return [aids, lifetimeOf([...livesOfCopies(member)])];
    };
"""


def test_the_dice_are_played_as_odds_plays_them(game):
    loaded = game({}, "flower.spread=1", "flower.cost_at=3")
    rules = rules_of(loaded).resonance
    every = [aids.Aids(*amounts) for amounts in product((0, 2), (0, 1, 3), (0, 2), (0, 1))]
    found = in_node(PLAYS, [(one._asdict(), EVERY_HAND) for one in every], loaded)
    for one, (chances, kept, turned) in zip(every, found, strict=True):
        exact = [*aids.odds(rules, one).values(), *aids.cost_odds(rules, one)]
        assert chances == pytest.approx([float(chance) for chance in exact]), one
        assert kept == [list(aids.best_to_keep(hand, rules, one)) for hand in EVERY_HAND], one
        assert turned == [list(aids.nudged(hand, rules, one)) for hand in EVERY_HAND], one


def test_each_triad_and_the_flowers_life_are_as_odds_has_them(game):
    loaded = game(FILES)
    rules = rules_of(loaded).resonance
    characters = all_characters(loaded)
    found = in_node(FORECASTS, [[who.id] for who in characters], loaded)
    for who, (by_triad, life) in zip(characters, found, strict=True):
        bearer = flower_of(who, loaded)
        assert by_triad == [aids_in(bearer, triad)._asdict() for triad in legal_triads(who.hexes, rules)], who.name
        worn = wear(bearer, rules, careful=True, trials=5000, seed=1)
        assert life["isEndless"] == worn.endless == (who.name == "Ana"), who.name
        # The sheet's thousand trials leave it about 2% out.
        assert worn.endless or life["mean"] == pytest.approx(worn.rolls.value, rel=0.06), who.name


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("resonance"), FILES)
    assert build_game(source, source / "build", only=["site"], balance=False).ok
    return source / "build/site"


@pytest.fixture
def ana(player, site):
    you = player(site, "play/character.html", viewport={"width": 320, "height": 568})
    you.press("Play Ana")
    return you


def read(you, faces):
    you.type("Or type real dice", faces)
    you.press("Read these dice")


def test_an_empty_hex_shows_the_number_that_triads_call_it_by(player, tmp_path):
    files = {
        "game.yaml": "{title: T, flower: {hexes: 7}}",
        "items.yaml": "name: Rope",
        "characters.yaml": "{name: Ana, flower: [[., Rope], [., ., .], [., .]]}",
    }
    source = write(tmp_path, files)
    assert build_game(source, source / "build", only=["site"], balance=False).ok
    you = player(source / "build/site", "play/character.html")
    you.press("Play Ana")
    shown = you.run("""() => [...document.querySelectorAll('.live-flower button')].map(
        (hex) => getComputedStyle(hex.querySelector('small'), '::after').content)""")
    assert shown == ['"1"', "none", '"3"', '"4"', '"5"', '"6"', '"7"']


def test_a_roll_is_rerolled_nudged_and_spared_by_the_things_in_it(ana):
    ana.hex(1, 3, 4)
    ana.sees("Once you have rolled, you may use Map and Hope.", at=".flower-panel")
    assert "Pole" not in ana.text(".at-work b").split()
    read(ana, "1 2 6")
    ana.press("Use", within=["Flower", "Hope"])
    ana.press("Reroll 1", "Reroll 6")
    read(ana, "6")
    ana.sees("This roll takes 2 dice", at=".flower-panel")
    read(ana, "1 6")
    ana.press("Turn the 6 down", "Turn the 5 down")
    assert ana.is_refused("Turn the 4 down")
    ana.sees("Partial", at=".verdict")
    ana.reload()
    ana.press("Undo")
    ana.sees("Failure", at=".verdict")
    ana.press("Redo", "Spare Locket")
    assert (violations(ana.page), too_small(ana.page)) == ([], [])
    ana.press("Apply")
    ana.sees("Ana rolls 1, 2 and 4: Partial. Glimmer is spared. Locket gets a dot.")
    assert "at work" not in ana.text()


def test_what_was_paid_for_waits_for_a_roll_that_has_its_hex(ana):
    ana.hex(1, 3, 4)
    read(ana, "1 2 6")
    ana.press("Use", within=["Flower", "Hope"])
    ana.press("Clear the dice")
    ana.hex(1, 3, 2, 5)
    read(ana, "1 2 6")
    ana.sees("Give one die to each hex.")
    assert "roll them again" not in ana.text(".flower-panel")


def test_the_player_says_what_is_mended_once_the_costs_are_paid(ana):
    ana.hex(2, 4, 5)
    ana.sees("Success", at=".triad-chances")
    read(ana, "2 5 5")
    ana.choose("To mend", "Coin")
    ana.press("Apply")
    ana.sees("Ana rolls 2, 5 and 5: Success. Ana uses Needle. Pole gets a dot. Ana: a dot on Coin is rubbed out.")


def test_a_power_calms_the_emotion_that_is_chosen_and_cures(ana):
    assert ana.is_refused("Use", within="Map")
    ana.choose("To calm", "Anger", within="Tea")
    ana.press("Use", within="Tea")
    ana.sees("Ana uses Tea. Ana: Anger drops to Cross. Ana is rid of Lame.")


def test_the_flower_shows_what_feeds_what_and_its_chances(ana):
    ana.find("button", "4: Anger, Emotion, 2/2, fed by Pole, feeds Pole and Locket")
    ana.sees("Locket is fed by Hope and Anger.", "Pole is fed by Anger.", at=".feedings")
    assert ana.run("() => document.querySelectorAll('.live-flower path').length") == 3
    ana.press("Chances, and how long the Flower lasts")
    ana.sees("As it stands, it may last over 1000 rolls.")
    ana.press("Hope · Locket · Anger")
    ana.sees("Once you have rolled")
    ana.press("Edit hexes")
    ana.hex(4)
    ana.choose("Hex 4", "—")
    ana.sees("Pole is not fed.", "Locket is fed by Hope.", at=".feedings")
    ana.hex(3)
    ana.choose("Hex 3", "—")
    ana.press("Edit hexes", "Chances, and how long the Flower lasts")
    ana.sees("As it stands, it lasts about")
