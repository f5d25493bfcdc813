"""What the rules of combat, a game's fighters and its foes are read as."""

import json
import random
from itertools import product

import pytest

from builder import build_game
from builder.diagnostics import WrongCall
from builder.dice.notation.reader import read
from builder.dice.notation.tree import Number, Text
from builder.dice.own.odds import totals_of
from builder.systems.combat.foresight.bounds import bounds_of
from builder.systems.combat.foresight.endings import never_out
from builder.systems.combat.lint.uncounted import not_counted
from builder.systems.combat.load.fighters import CannotFight, bestiary_of, fighter_of
from builder.systems.combat.load.foes import foes_named
from builder.systems.combat.model.game import all_encounters, rules_of
from builder.systems.combat.sim.fights import simulate
from tests.helpers import load, problems, snapshot
from tests.systems.combat.games import BLADE, copy_of, game_named, matchup

RAIDER = "monsters/raider"
TROLL = "monsters/troll"
MORE_MONSTERS = """\
    - {name: "Ant, Giant"}
    - {name: 7 Sins}
    - {name: Wolf of Winter}
    - {name: Salt and Pepper}
    - {name: Unit 4}
    """


def figures(game, name="Toll Bridge"):
    return simulate(matchup(game, name), tactics="practised", gm="typical", fights=300, seed=1)


@pytest.mark.parametrize(
    "typed",
    [
        "{Raider: 3, Troll: 1}",
        "{raiders: 3, Troll}",
        "[3 Raider, Troll]",
        "[Raider, 2 Raiders, {Troll: 1}]",
        "3 Raiders, Troll",
        "Three raiders and a troll",
        "3x Raider; Troll x1",
        "Raider (3) + monsters/troll",
        "\n  - Raider: 3\n  - Troll",
        "\n  Raider: 3\n  Troll:",
    ],
)
def test_foes_are_read_as_people_type_them(tmp_path, typed):
    copy_of("blade", tmp_path, {"encounters.yaml": f"name: Troll\nfoes: {typed}"})
    (encounter,) = all_encounters(load(tmp_path))
    assert list(encounter.foes.items()) == [(RAIDER, 3), (TROLL, 1)]


def test_a_name_may_hold_a_comma_a_number_or_and(tmp_path):
    game = load(copy_of("blade", tmp_path, {"monsters/more.yaml": MORE_MONSTERS}))
    found = foes_named(game, "2 Ant, Giant, 7 Sins, 3 Wolves of Winter and Salt and Pepper, Unit 4, 2 7 Sins")
    assert list(found.values()) == [2, 3, 3, 1, 1]


@pytest.mark.parametrize(("typed", "words"), [("3 Rader", '"Raider"'), (" , ", "no foe"), ("1,000 Raiders", "1 to 59")])
def test_wrong_foes_on_the_command_line_are_refused(typed, words):
    with pytest.raises(WrongCall, match=words):
        foes_named(game_named("blade"), typed)


def test_a_setting_can_be_changed_for_one_run():
    settings = rules_of(load(BLADE, ["combat.order=Foes First", "combat.party=[Guard, Guard]", "balance.rounds=5"]))
    assert (settings.fighting.order, settings.party) == ("foes first", ("heroes/guard", "heroes/guard"))
    assert settings.balance.rounds == 5
    (found,) = problems(BLADE, ["combat.order=d20 + sped"])
    assert (found.span.file, found.span.column) == ("--set", 20)


@pytest.mark.parametrize(
    "changes",
    [
        {"game.yaml": ("target.AC", "Target.ac")},
        {"game.yaml": ("{HP: action.damage}", "{hp: max(action.damage, min(0, 1))}")},
        {"game.yaml": ("roll = 20", 'roll = 20 and action.name != "No Such Thing"')},
        {
            "game.yaml": ("target.AC", "target.Hard To Hit"),
            "kinds/heroes.yaml": ("  speed:", "  hard to hit: {formula: AC}\n  speed:"),
            "kinds/monsters.yaml": ("  speed:", "  Hard-to-hit: {formula: 2 * AC / 2}\n  speed:"),
        },
        {"monsters.yaml": ("HP: 2d8+2", "HP: 11 (2d8+2)")},
    ],
)
def test_other_spellings_make_the_same_fight(tmp_path, changes):
    assert figures(load(copy_of("blade", tmp_path, changes=changes))) == figures(game_named("blade"))


def test_only_those_whom_a_rule_can_come_to_need_its_fields(tmp_path):
    changes = {
        "game.yaml": ("  moves:", '  each_turn: {if: foe and not fearless and mood = "shy", out: true}\n  moves:'),
        "kinds/monsters.yaml": ("  speed:", "  fearless: yes/no\n  mood: [Shy, Bold]\n  speed:"),
        "monsters.yaml": ("speed: 1,", "speed: 1, mood: shy,"),
    }
    (found,) = problems(copy_of("blade", tmp_path, changes=changes))
    assert found.message.startswith("Troll has no mood")
    monsters = tmp_path / "monsters.yaml"
    monsters.write_text(monsters.read_text().replace("speed: -1,", "speed: -1, fearless: yes,"))
    game = load(tmp_path)
    fight = matchup(game, "Under the Bridge")
    assert [one.values["mood"].value for one in fight.foes] == ["", "shy"]
    assert [type(fight.party[0].values[key]) for key in ("mood", "fearless")] == [Text, Number]
    assert figures(game).rounds.value == 1


def test_a_text_that_is_left_empty_equals_no_word(tmp_path):
    changes = {
        "game.yaml": ("  moves:", '  each_turn: {if: foe and note = "flees", out: true}\n  moves:'),
        "kinds/monsters.yaml": ("  speed:", "  note: text\n  speed:"),
        "monsters.yaml": ("speed: 1,", "speed: 1, note: Flees,"),
    }
    fight = matchup(load(copy_of("blade", tmp_path, changes=changes)), "Under the Bridge")
    assert [one.values["note"].value for one in fight.foes] == ["", "flees"]


def test_an_action_takes_the_move_that_it_names_or_fits(tmp_path):
    moves = "{HP: action.damage}\n    flurry: {fits: action.times > 1, steps: [out: true]}\n    Big Swing: [out: true]"
    changes = {
        "game.yaml": ("{HP: action.damage}", moves),
        "kinds/heroes.yaml": ("name: text,", "name: text, move: text,"),
        "heroes.yaml": ("name: Maul,", "name: Maul, move: big swing,"),
    }
    party = matchup(load(copy_of("blade", tmp_path, changes=changes)), "Troll").party
    assert [[action.move for action in one.actions] for one in party] == [[0], [1], [2], [0, 0]]


def test_actions_may_be_entries_of_another_kind(tmp_path):
    files = {
        "kinds/weapons.yaml": "fields: {bonus: whole number, damage: dice}",
        "weapons.yaml": "{name: Axe, bonus: 3, damage: 1d6+1}",
        "kinds/monsters.yaml": "fields: {HP: dice, AC: number, speed: number, attacks: {type: weapons, list: true}}",
        "monsters.yaml": "{name: Raider, HP: 2d8+2, AC: 13, speed: 1, attacks: [Axe]}",
        "encounters.yaml": "{name: Toll Bridge, foes: 3 Raider}",
    }
    assert figures(load(copy_of("blade", tmp_path, files))) == figures(game_named("blade"))


def test_dice_with_a_number_added_are_refused_only_where_a_rule_looks_at_each_die(tmp_path):
    kick = "{HP: action.damage}\n    kick:\n      - let: {thrown: action.damage}\n        lose: {HP: highest(thrown)}"
    changes = {
        "game.yaml": ("{HP: action.damage}", kick),
        "kinds/monsters.yaml": ("name: text,", "name: text, move: text,"),
        "monsters.yaml": ("name: Axe,", "name: Axe, move: kick,"),
    }
    (found,) = problems(copy_of("blade", tmp_path, changes=changes))
    assert found.message == "the damage of Raider is 1d6+1, and a rule looks at its dice one by one"


def test_a_monster_in_no_encounter_may_be_unfinished(tmp_path):
    game = load(copy_of("blade", tmp_path, {"monsters/ghost.yaml": "{name: Ghost, HP: 3}"}))
    assert [entry.name for entry in bestiary_of(game)] == ["Ghost", "Raider", "Troll"]
    with pytest.raises(CannotFight, match="Ghost has no AC or speed"):
        fighter_of(game, game.entries["monsters/ghost"])


def test_an_encounter_that_neither_side_can_end_is_found(tmp_path):
    changes = {"monsters.yaml": ("Armour: 2, STR: 15", "Armour: 8, STR: 15")}
    assert problems(copy_of("barrow", tmp_path / "deadly", changes=changes)) == ()
    changes |= {"characters.yaml": ("Armour: 2", "Armour: 8")}
    rules = tmp_path / "endless" / "game.yaml"
    copy_of("barrow", rules.parent, changes=changes)
    assert problems(rules.parent) == ()  # the Wight may still lose heart
    rules.write_text(rules.read_text().replace("d20 > WIL", "d12 > WIL"))
    found = problems(rules.parent)
    assert [(one.code, one.span.line) for one in found] == [("endless-fight", 2), ("endless-fight", 3)]
    assert "cannot put Wight out, and the foes cannot put Friar out" in found[0].message
    game = load(rules.parent)
    assert {actor.is_foe for actor in never_out(matchup(game, "Nest"))} != {True, False}
    assert figures(game, "The Sleeper").stalemate.value == 1


@pytest.mark.parametrize(
    ("keys", "left_out"),
    [
        ("text: It hates the light.", []),
        ("attacks: []", ["has no actions"]),
        ("attacks: [{name: Club, damage: 1}, {name: Kick, damage: 1}]", ["never uses Kick"]),
        ("text: '- **Wail**: All who hear it sleep.'", ["has rules in its text (Wail)"]),
        ("text: It regains d4 HP a night.", ['has rules in its text ("d4" and "HP")']),
        ("attacks: [{name: Club, reach: 2}]", ["has actions with reach, which no rule names"]),
    ],
)
def test_what_is_not_counted_is_said(tmp_path, keys, left_out):
    attacks = "" if "attacks" in keys else "attacks: [{name: Club}]"
    changes = {"kinds/monsters.yaml": ("name: text,", "name: text, reach: whole number,")}
    game = load(copy_of("blade", tmp_path, {"monsters/ogre.yaml": f"name: Ogre\n{attacks}\n{keys}"}, changes))
    assert not_counted(game, game.entries["monsters/ogre"]) == left_out


def random_expression(chance, depth):
    if not depth:
        dice = ["0", "3", "d4", "2d3", "2dF", "3d4kh1", "d2!", "highest(2d3)", "count(2d3, 3)", "(d2)d3"]
        return f"(0 + {chance.choice(dice)})"
    one, other, third = (random_expression(chance, depth - 1) for _ in range(3))
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} / (d3)", "-{}", "max({}, {})", "min({}, {})", "not {}"]
    forms += [f"{{}} {sign} {{}}" for sign in ("<", "<=", ">", ">=", "=", "!=")]
    forms += ["{} > 2 and {} < 3", "{} > 2 or {} < 1", "{} if {} > 2 else {}"]
    return f"({chance.choice(forms).format(one, other, third)})"


def test_bounds_hold_every_value_that_an_expression_can_have():
    chance = random.Random(28)
    for depth, _ in product((1, 2), range(80)):
        typed = random_expression(chance, depth)
        bounds = bounds_of(read(typed))
        values = totals_of(f"0 + {typed}").chances()
        assert bounds.low <= min(values), typed
        assert max(values) <= bounds.high, typed


@pytest.mark.parametrize("hiding", ["audience: gm", "draft: true"])
def test_a_hidden_foe_is_in_no_file_for_players(tmp_path, hiding):
    changes = {
        "monsters.yaml": ("name: Troll,", f"name: Troll, {hiding},"),
        "encounters.yaml": ("War Band, foes: {Raider: 6}", "Lair, foes: [Troll]"),
    }
    folder = copy_of("blade", tmp_path / "game", changes=changes)
    assert build_game(folder, tmp_path / "out", only=["site", "data"], edition="players", balance=False).ok
    files = snapshot(tmp_path / "out")
    assert [name for name, content in files.items() if b"Troll" in content or b"7d10" in content] == []
    shown = {one["name"]: one["foes"] for one in json.loads(files["game.json"])["encounters"]}
    assert shown == {"Toll Bridge": {RAIDER: 3}, "Under the Bridge": {RAIDER: 1}}
