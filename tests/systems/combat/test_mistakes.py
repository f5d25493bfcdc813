"""Each mistake in a game's combat gets one message, at its place, with a hint."""

import pytest

from tests.helpers import problems
from tests.systems.combat.games import copy_of

GAME = "game.yaml"
HEROES = "heroes.yaml"
MONSTERS = "monsters.yaml"
FIGHTS = "encounters.yaml"
KIND = "kinds/monsters.yaml"
HIT = "roll > 1 and roll < 20 and roll + action.bonus >= target.AC"
HARM = "lose: {HP: action.damage}"
WITH_MOVE = {KIND: ("name: text,", "name: text, move: text,")}
WITH_SIZE = {KIND: ("  AC:", "  size: [small, large]\n  AC:")}
WITH_DECIMALS = {KIND: ("AC: whole number", "AC: number")}


def rule(old, new):
    return {GAME: (old, new)}


def added(lines):
    return rule("  moves:", f"  {lines}\n  moves:")


def on_the_move(line):
    return rule("    attack:\n", f"    attack:\n      {line}\n      steps:\n")


def foes(typed):
    return {FIGHTS: ("{Raider: 3}", typed)}


# The changes to Blade; the code; the text that is underlined; and words of the message or its hint.
MISTAKES = [
    (rule("target.AC", "target.Armour"), "bad-expression", "target.Armour", 'field or a track called "Armour"'),
    (rule("d20 + speed", "d20 + sped"), "bad-expression", "sped", 'did you mean "speed"?'),
    (rule("roll = 20", "rol = 20"), "bad-expression", "rol", 'did you mean "roll"?'),
    (rule("action.bonus", "action.bonsu"), "bad-expression", "action.bonsu", 'did you mean "bonus"?'),
    (rule("action.bonus", "bonus"), "bad-expression", "bonus", "type action.bonus"),
    (rule("action.bonus", "action.speed"), "bad-expression", "action.speed", "type speed alone"),
    (rule("target.AC", "enemy.AC"), "bad-expression", "enemy.AC", "type target.AC"),
    (rule("target.AC", "target AC"), "bad-expression", "target AC", "type target.AC"),
    (rule("target.AC", "target"), "bad-expression", "target", "say which of its values"),
    (rule("target.AC", "target.attacks"), "bad-expression", "target.attacks", "is a list"),
    (rule("target.AC", "full(target.AC)"), "bad-expression", "full(target.AC)", "full takes one track"),
    (rule("target.AC", "ful(HP)"), "bad-expression", "ful", 'did you mean "full"?'),
    (rule("target.AC", "action.name"), "bad-expression", "action.name", "a word, and not a number"),
    (rule("target.AC", "1.5"), "bad-expression", "1.5", "whole numbers only"),
    (rule("target.AC", "(2"), "bad-expression", "(", "never closed"),
    (rule("d20 + speed", "speed d6"), "bad-expression", None, "(stat)d6"),
    (rule(HARM, "lose: {HP: action.name}"), "bad-expression", "action.name", "a word, and not a number"),
    (rule("{roll: d20}", "{roll: d20 +}"), "bad-expression", "+", "something is missing"),
    (rule("{roll: d20}", "{roll: roll + 1}"), "bad-expression", "roll", "has no value yet"),
    (rule("{roll: d20}", "{roll: d20, HP: 3}"), "bad-expression", "HP", "is a track"),
    (rule("{roll: d20}", "{roll: d20, round: 3}"), "bad-expression", "round", "a meaning in every fight"),
    (rule("{roll: d20}", "{roll: d20, d6: 3}"), "bad-expression", "d6", "cannot be a name"),
    (rule("- let:", "- lett:"), "unknown-key", "lett", "let"),
    (rule("- let:", "- set up:"), "unknown-key", "set up", "let"),
    (rule("roll = 20", "roll >= 96%"), "bad-expression", "%", "type 96,"),
    (rule("roll = 20", "roll >= 96% and foe"), "bad-expression", "%", "type 96,"),
    (rule("roll = 20", "roll % 11 = 0"), "bad-expression", "%", "test roll = roll / 11 * 11"),
    (rule("roll = 20", "roll"), "bad-expression", "roll", '"if" needs a test'),
    (rule("HP = 0", "HP"), "bad-expression", "HP", '"out" needs a test'),
    (rule("HP = 0", "target.HP = 0"), "bad-expression", "target.HP", '"out" has no target'),
    (rule("d20 + speed", "d20 + action.bonus"), "bad-expression", "action.bonus", "no action is being taken"),
    (rule("d20 + speed", "players first"), "unknown-choice", "players first", "party first"),
    (rule(HARM, "lose: {Health: action.damage}"), "unknown-track", "Health", "which has HP"),
    (rule(HARM, "lose: {AC: 1}"), "unknown-track", "AC", 'add it to "tracks"'),
    (rule(HARM, "lose: {target.HP: 1}"), "unknown-track", "target.HP", "type HP alone"),
    (rule(HARM, "lose: {HP: }"), "missing-key", "HP", "HP"),
    (rule(HARM, "lose: action.damage"), "wrong-type", "action.damage", "HP"),
    (rule(HARM, "lose: {HP: max(1, action.damge)}"), "bad-expression", "action.damge", '"damage"?'),
    (rule("if: roll = 20", "if:"), "missing-key", "if", "has no value"),
    (rule(HARM, f"{HARM}\n        lose: {{AC: 1}}"), "duplicate-key", "lose", "lose: {HP: action.damage, AC: 1}"),
    (rule(HARM, f"{HARM}\n        lose: {{HP: 1}}"), "duplicate-key", "lose", "with each key once"),
    (rule(HARM, f"{HARM}\n        else: {{HP: 1}}"), "unknown-key", "else", '"if: not hit"'),
    (rule(HARM, f"{HARM}\n        else: {{lose: {{HP: 1}}}}"), "unknown-key", "else", '"if: not hit"'),
    (rule(HARM, "skip: true"), "bad-step", "skip", 'works only in "each_turn"'),
    (rule(f"\n        {HARM}", f"\n      - {HARM}"), "bad-step", f"if: {HIT}", "does nothing"),
    (rule("[HP]", "[HPs]"), "unknown-track", "HPs", 'did you mean "HP"?'),
    (rule("[HP]", "[HP, attacks]"), "wrong-type", "attacks", "cannot be a track"),
    (added("toll: [Health]"), "unknown-track", "Health", "no track called"),
    (rule("actions: attacks", "actions: atacks"), "unknown-reference", "atacks", 'did you mean "attacks"?'),
    (rule("actions: attacks", "actions: speed"), "bad-kind", "speed", "not a list of records"),
    (rule("  actions: attacks\n", ""), "missing-key", "combat", 'add "actions: attacks"'),
    (rule("  tracks: [HP]\n", ""), "missing-key", "combat", '"tracks"'),
    (rule("Scout,", "Scot,"), "unknown-reference", "Scot", 'did you mean "Scout"?'),
    (rule("rules: false", "encounters: {advances: 3}"), "conflicting-settings", "encounters", "other rules"),
    (rule("rules: false", "balance: {haste: 0.5}"), "conflicting-settings", "haste", "remove it"),
    (rule("rules: false", "balance: {party: [Guard]}"), "conflicting-settings", "party", 'under "combat"'),
    (rule("rules: false", "balance: {table: skilled}"), "conflicting-settings", "skilled", "plain or practised"),
    (on_the_move("prefer: d6"), "bad-expression", "d6", "no dice"),
    (on_the_move("fits: round > 2"), "bad-expression", "round", "before any fight"),
    (rule("{roll: d20}", "{roll: d20}\n      - {}"), "bad-step", "{}", "does nothing"),
    (rule("      - if: roll = 20", "      - says: x\n" * 30 + "      - if: roll = 20"), "too-large", None, "30"),
    (rule("[HP]", f"[HP, {', '.join(f't{at}x' for at in range(12))}]"), "too-large", None, "12 entries"),
    (WITH_SIZE | rule("roll = 20", 'target.size = "huge"'), "bad-expression", '"huge"', "is never"),
    ({KIND: ("AC: whole number", "AC: text")}, "bad-expression", "target.AC", "a word in monsters"),
    ({KIND: ("AC: whole number", "AC: whole numbr")}, "bad-kind", "whole numbr", "whole number"),
    # Fighters
    ({MONSTERS: ("AC: 13, ", "")}, "cannot-fight", "target.AC", "Raider has no AC"),
    ({MONSTERS: ("AC: 14", "AC: —")}, "cannot-fight", "target.AC", "Troll has no AC"),
    ({MONSTERS: ("AC: 13, ", ""), HEROES: ("AC: 14, ", "")}, "cannot-fight", "target.AC", "Raider and Scout have no"),
    ({MONSTERS: ("bonus: 3, ", "")}, "cannot-fight", "action.bonus", "Raider's Axe has no bonus"),
    ({MONSTERS: ("HP: 2d8+2, ", "")}, "cannot-fight", "HP", "Raider has no HP"),
    ({MONSTERS: ("AC: 13", "AC: lots")}, "wrong-type", "lots", "whole number"),
    (WITH_SIZE | rule("roll = 20", 'target.size = "large"'), "cannot-fight", "target.size", "kinds/heroes.yaml"),
    (WITH_DECIMALS | {MONSTERS: ("AC: 13", "AC: 12.5")}, "cannot-fight", "12.5", "whole numbers only"),
    ({MONSTERS: ("times: 2", "times: 21")}, "cannot-fight", "21", "from 1 to 20"),
    ({MONSTERS: ("times: 2", "uses: -1")}, "cannot-fight", "-1", "from 0 to"),
    (WITH_MOVE | {MONSTERS: ("name: Axe", "name: Axe, move: atack")}, "unknown-move", "atack", '"attack"?'),
    ({MONSTERS: ("[{name: Axe", "[" + "{name: A, uses: 1}, " * 20 + "{name: Axe")}, "too-large", None, "20 at most"),
    # Foes
    (foes("{Rader: 3}"), "unknown-reference", "Rader", 'did you mean "Raider"?'),
    (foes("[Troll, 3 Rader]"), "unknown-reference", "Rader", 'did you mean "Raider"?'),
    (foes('"3 Raiders, 2 Trols"'), "unknown-reference", "Trols", 'did you mean "Troll"?'),
    (foes("{War Band: 1}"), "unknown-reference", "War Band", "one of the encounters"),
    (foes("{Raider: 0}"), "out-of-range", "0", "from 1 to 59"),
    (foes("0 Raider"), "out-of-range", "Raider", "from 1 to 59"),
    (foes("1d4 Raiders"), "wrong-form", "1d4 Raiders", "the usual number"),
    (foes("{Raider: 1, Raiders: 2}"), "duplicate-key", "Raiders", "already"),
    (foes("{Raider: 57}"), "too-large", "{Raider: 57}", "56 foes at most"),
    (foes("[]"), "missing-key", "[]", "empty"),
    # Warnings
    ({MONSTERS: ("name: Troll,", "name: Troll, draft: true,")}, "draft-foe", "{Troll: 1, Raider: 1}", "without Troll"),
    (rule("[HP]", "[HP, luck]"), "idle-track", "luck", "nothing changes luck"),
    (rule("[HP]", "[HP, AC]\n  each_turn: {gain: {AC: 1}}"), "idle-track", "AC", "starts full"),
    (rule("[HP]", "[HP, sped]\n  each_turn: {lose: {sped: 1}}"), "idle-track", "sped", 'did you mean "speed"?'),
    (rule("  out: HP = 0\n", ""), "endless-fight", "combat", 'like "out: HP = 0"'),
    (rule("HP = 0", "HP < 0"), "endless-fight", "HP < 0", "never goes below 0"),
    (rule("HP = 0", "AC = 0"), "endless-fight", "AC = 0", "names no track"),
    (rule("lose:", "gain:"), "endless-fight", "HP = 0", "nothing changes HP"),
    (rule("roll = 20", "roll > 20"), "never-applies", "roll > 20", "can never hold"),
    (rule("roll = 20", "target.HP > 500"), "never-applies", "target.HP > 500", "as HP never rises above"),
    (rule("roll = 20", "not foe and HP > 15"), "never-applies", "not foe and HP > 15", "above 15 in the party"),
    (rule("HP = 0", "HP > 500"), "endless-fight", "HP > 500", "as HP never rises above"),
    (rule("HP = 0", "HP > 0"), "out-at-once", "HP > 0", "every fighter"),
    ({HEROES: ("HP: 13", "HP: 0")}, "out-at-once", "Guard", "before any harm"),
    (rule(HARM, f"{HARM}\n    kick: {{fits: AC > 30, steps: [out: true]}}"), "unused-move", "kick", '"fits"'),
    (rule(HARM, f"{HARM}\n    kick: [out: true]"), "unused-move", "kick", 'add "move: kick"'),
    ({HEROES: (", uses: 2", "")}, "unused-action", "Staff", "Bolt comes first"),
    ({HEROES: (", uses: 2", "")}, "unused-action", "Staff", "list Staff before Bolt"),
    ({HEROES: ("uses: 2", "uses: 0")}, "unused-action", "Bolt", "no uses"),
    (on_the_move("when: action.bonus > 2"), "unused-action", "Staff", "no target can pass"),
]


@pytest.mark.parametrize(("changes", "code", "underlined", "words"), MISTAKES, ids=lambda one: str(one)[-24:])
def test_one_mistake_gives_one_message(tmp_path, changes, code, underlined, words):
    (found,) = problems(copy_of("blade", tmp_path, changes=changes))
    span = found.span
    assert found.code == code
    assert underlined in (None, span.source[span.column - 1 :][: span.length])
    assert words in f"{found.message}; {found.hints[0]}"


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({GAME: "title: Blade\ncombat:\n"}, "missing-key"),
        ({GAME: "title: Blade\ncombat:\n  party: [Guard\n   out: 'HP\n - {"}, "yaml-syntax"),
        ({"adventures.yaml": "{name: Road, rating: hard, scenes: [War Band]}"}, "unchecked-rating"),
    ],
)
def test_a_file_with_a_mistake_gives_no_other_messages(tmp_path, files, code):
    assert {found.code for found in problems(copy_of("blade", tmp_path, files))} == {code}


def test_a_fight_that_would_take_long_to_check_is_refused(tmp_path):
    step = f"\n      - lose: {{HP: {' + '.join(['d4'] * 40)}}}"
    attacks = ", ".join(["{bonus: 1, damage: 1, uses: 1}"] * 20)
    files = {
        MONSTERS: "\n".join(f"- {{name: M{at}, HP: 1, AC: 1, speed: 1, attacks: [{attacks}]}}" for at in range(3)),
        FIGHTS: "{name: Horde, foes: [M0, M1, M2]}",
    }
    (found,) = problems(copy_of("blade", tmp_path, files, rule(HARM, HARM + step * 20)))
    assert (found.code, found.span.file) == ("too-large", FIGHTS)


@pytest.mark.parametrize("test", ["not foe and HP >= 15", "foe and HP > 15", "not foe and target.HP > 15"])
def test_a_test_that_one_side_can_pass_gets_no_warning(tmp_path, test):
    assert problems(copy_of("blade", tmp_path, changes=rule("roll = 20", test))) == ()
