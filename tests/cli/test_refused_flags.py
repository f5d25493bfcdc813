"""A flag that does not apply is refused, and never ignored."""

import shlex

import pytest

from tests.systems.combat.games import BLADE

HARMONY = {"encounters.yaml": "{name: Wolves, goals: {Destroy: 3}, actions: [{name: Bite, cost: 1, damage: 1}]}"}
NO_FIGHTS = {"game.yaml": "title: T\nrules: false"}
BUDGETS = NO_FIGHTS | {
    "kinds/beasts.yaml": "fields: {HP: whole number}\nbudget: {formula: HP, range: under 5}",
    "beasts.yaml": "{name: Rat, HP: 2}",
}


def refusal(hexwright, call, source):
    ran = hexwright(*(source if word == "GAME" else word for word in shlex.split(call)))
    assert (ran.status, ran.out) == (2, "")
    return ran.err


@pytest.mark.parametrize(
    ("call", "flag"),
    [
        ("balance GAME --season 1", "--season"),
        ("balance GAME --adventure x", "--adventure"),
        ("balance GAME --deep", "--deep"),
        ("balance GAME --tactics skilled", "--tactics skilled"),
        ("compare GAME --set combat.order=sides --season 2", "--season"),
        ("compare GAME --set combat.order=sides --tactics skilled", "--tactics skilled"),
        ("playtest Troll GAME --goal Destroy", "--goal"),
        ("playtest Troll GAME --adventure", "--adventure"),
        ("playtest Troll GAME --tactics skilled", "--tactics skilled"),
    ],
)
def test_in_combat(hexwright, call, flag):
    assert f"{flag} does not apply to this game" in refusal(hexwright, call, BLADE)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("weigh GAME --against level", "--against does not apply"),
        ("balance GAME --json --csv", "--json does not go with --csv"),
        ("balance GAME --deep --csv", "--deep does not go with --csv"),
        ("compare GAME GAME --since 1", "--since does not go with a second folder"),
        ("playtest Wolves GAME --party 3-5", "one size"),
        ("playtest Wolves GAME --gm both", "tells one fight"),
        ("odds 2d6 GAME --needed 2", "it is for pool dice"),
        ("odds pool GAME --yin 0", "it is for elemental dice"),
        ("roll resonance GAME --facet 2", "it is for pool and elemental dice"),
        ("roll elemental GAME --dice 3", "it is for pool dice"),
    ],
)
def test_in_harmony(hexwright, folder, call, words):
    assert words in refusal(hexwright, call, folder(HARMONY))


@pytest.mark.parametrize("flag", ["--party 4", "--gm typical", "--fights 100", "--seed 1", "--adventure x", "--deep"])
def test_with_budgets_alone(hexwright, folder, flag):
    said = refusal(hexwright, f"balance GAME {flag}", folder(BUDGETS))
    assert f"{flag.split()[0]} does not apply to this game, which has budgets and no fights" in said


@pytest.mark.parametrize("call", ["balance GAME", "playtest Bugbear GAME", "tune Bugbear GAME", "weigh GAME"])
def test_a_game_with_no_fights_is_pointed_to_combat(hexwright, folder, call):
    assert 'under "combat" in game.yaml' in refusal(hexwright, call, folder(NO_FIGHTS))
