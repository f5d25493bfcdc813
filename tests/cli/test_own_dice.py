import pytest

from tests.helpers import ROOT
from tests.test_docs import blocks

FILES = {name: text for _, name, text in blocks(ROOT / "docs/dice.md") if name in ("game.yaml", "rolls.yaml")}
FILES["tables.yaml"] = "{name: Loot, dice: 2d4kh1, rows: {'1, 3': Dust, 2: Rags, 4: Gold}}"


def test_odds_of_a_roll_of_a_table_and_of_bare_dice(hexwright, folder):
    game = folder(FILES)
    move = {"with": {"stat": 1}, "outcomes": {"Strong hit": "5/18", "Weak hit": "4/9", "Miss": "5/18"}}
    assert hexwright("odds", "move", game, "--with", "Stat=+1", "--json").json == {"rows": [move]}
    assert [row["with"]["stat"] for row in hexwright("odds", "Move", game, "--json").json["rows"]] == [-1, 0, 1, 2, 3]
    push = hexwright("odds", "Push", game, "--dice", 2, "--json").json
    assert (push["points"], push["mean"]) == ({"0": "49/100", "1": "21/50", "2": "9/100"}, "3/5")
    (loot,) = hexwright("odds", "Loot", game, "--json").json["rows"]
    assert loot["outcomes"] == {"1, 3: Dust": "3/8", "2: Rags": "3/16", "4: Gold": "7/16"}
    bare = hexwright("odds", "2d6+1", "--json").json
    assert (bare["totals"]["3"], bare["totals"]["4"], bare["mean"]) == ("1/36", "1/18", "8")
    assert hexwright("odds", "d2+n", "--with", "n=-3", "--csv").out == "n,outcome,chance\n-3,-2,0.5\n-3,-1,0.5\n"
    assert "27.8%" in hexwright("odds", "Move", game).out


def test_given_faces_are_explained(hexwright, folder):
    game = folder(FILES)
    said = hexwright("roll", "Gamble", game, "--with", "rating=2", "--faces", "6,2,5").out
    assert said.splitlines() == [
        "With rating 2.",
        "2d6 (mine): 6 and 2.",
        "1d8 (theirs): 5.",
        "So best is 6.",
        "Result: Success.",
    ]
    steps = hexwright("roll", "3d6r1!kh2+1", "--faces", "1 6 3 4 6 2", "--json").json["steps"]
    assert steps == ["3d6: 1→4, 6+6+2 and 3.", "Keep 4 and 14.", "The total is 19."]
    assert hexwright("roll", "Loot", game, "--faces", "3,1").out.endswith("1, 3: Dust\n")
    assert hexwright("roll", "9d20", "--seed", 1) == hexwright("roll", "9d20", "--seed", 1)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["odds", "Mvoe"], 'did you mean "Move"'),
        (["odds", "2d6 +* 1"], "column 6"),
        (["odds", "2d6+stat"], "--with stat=1"),
        (["odds", "Move", "--with", "stat=9"], "takes -1 to 3"),
        (["odds", "Move", "--with", "stats=1"], 'did you mean "stat"'),
        (["odds", "Move", "--with", "stat"], "like stat=1"),
        (["odds", "Move", "--skill"], "use --with"),
        (["roll", "Move", "--faces", "1"], "more than 1 face;"),
        (["roll", "Move", "--faces", "1,2,3"], "takes 2 faces"),
        (["roll", "Move", "--faces", "1,7"], "shows 1 to 6"),
    ],
)
def test_a_wrong_call_is_explained(hexwright, folder, words, said):
    ran = hexwright(*words[:2], folder(FILES), *words[2:])
    assert (ran.status, said in ran.err) == (2, True), ran


def test_a_mistake_in_the_roll_is_shown_at_its_column(hexwright, folder):
    game = folder({"rolls.yaml": "- name: Move\n  dice: '2d6  +  stta'\n  with: {stat: 0-1}"})
    (found,) = hexwright("odds", "Move", game, "--json").json["diagnostics"]
    assert (found["line"], found["column"], found["hint"]) == (2, 18, 'did you mean "stat"?')
    assert hexwright("odds", "d6", game).status == 0


def test_a_roll_may_have_the_name_of_one_of_ours(hexwright, folder):
    game = folder({"rolls.yaml": "{name: Pool, dice: d2}"})
    assert hexwright("odds", "Pool", game, "--json").json["mean"] == "3/2"
    assert "with_edges" in hexwright("odds", "pool", game, "--json").json["rows"][0]


def test_balance_lists_budgets_where_there_is_nothing_to_simulate(hexwright, folder):
    files = {
        "game.yaml": "title: T\nrules: false",
        "kinds/weapons.yaml": "fields: {cost: number, damage: dice}\nbudget: {formula: cost / damage, range: under 2}",
        "weapons.yaml": "[{name: Club, cost: 1, damage: d3}, {name: Axe, cost: 7, damage: d6}, {name: Fist}]",
    }
    found = hexwright("balance", folder(files), "--json").json["budgets"]
    assert [(one["id"], one["value"], one["verdict"]) for one in found] == [
        ("axe", 2, "above"),
        ("club", 0.5, "within"),
    ]
    assert "above" in hexwright("balance", folder(files)).out
