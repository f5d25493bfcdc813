import pytest

from builder.systems.harmony.balance.kept import Kept
from builder.systems.harmony.balance.tuning.dials import Dials, changes_of
from builder.systems.harmony.balance.tuning.steadiness import breaks_in, unevenness
from builder.systems.harmony.model.entries import Size
from builder.systems.harmony.model.game import all_encounters
from tests.helpers import load, write

ELEMENTAL = "title: Test\nencounters: {dice: elemental}\nbalance: {table: plain}"
MOTHS = """
    name: Moths
    turns: 2
    challenge: 2
    goals: {Destroy: 5, Outlast: 7}
    actions:
      - {name: Smother, cost: 2, drain: 2}
      - {name: "Bite, Hard", cost: 3, damage: 4}
"""


@pytest.fixture
def tune(hexwright, folder):
    source = folder({"game.yaml": ELEMENTAL, "encounters.yaml": MOTHS})

    def run(*flags):
        return hexwright("tune", "moths", source, "--fights", 2000, *flags)

    run.source = source
    return run


def changed_keys(proposal):
    return {change["path"][-1] for change in proposal["changes"]}


def test_numbers_come_before_the_story_and_the_goals_keep_their_gap(tune):
    first, *others = tune("--to", "hard", "--json").json["proposals"]
    assert not changed_keys(first) & {"unfavourable", "rounds"}
    for proposal in (first, *others):
        new = {change["what"]: change["new"] for change in proposal["changes"]}
        assert new.get("the difficulty of Outlast", 7) - new.get("the difficulty of Destroy", 5) == 2
        assert new.get("the damage of Bite, Hard", 4) <= 7
        assert new.get("challenge", 2) <= 3


def test_what_is_kept_stays_and_a_change_to_the_story_says_so(tune):
    flags = ["--to", "deadly", "--keep", "Challenge, turns,costs", "--keep", "bite, hard", "--keep", "drain"]
    assert 'give the encounter "silence: [wide-spread]"' in tune(*flags).out
    flags += ["--set", "silence=[wide-spread]"]
    proposals = tune(*flags, "--json").json["proposals"]
    assert set().union(*map(changed_keys, proposals)) <= {"difficulty", "rounds", "unfavourable"}
    assert "This changes the story: time can now run out. To forbid it, add --keep rounds." in tune(*flags).out


def test_with_everything_kept_it_finds_nothing(tune):
    ran = tune("--to", "hard", "--keep", "difficulty,cost,damage,drain,turns,challenge,rounds,unfavorable")
    assert ran.status == 1
    assert "Try keeping less" in ran.out
    assert "makes it" not in ran.out.partition("No small change")[0]


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--keep", "chalenge"], '"challenge"'), (["--keep", "sizes", "--sizes", "3"], "only one of them")],
)
def test_a_wrong_keep_is_refused(tune, flags, said):
    ran = tune("--to", "hard", *flags)
    assert ran.status == 2
    assert said in ran.err


def test_balance_then_shows_what_tune_promised_for_each_size(tune, hexwright):
    tune("--to", "easy", "--sizes", "3-6", "--write")
    promised = tune("--to", "standard", "--write", "--json").json
    rows = hexwright("balance", tune.source, "--party", "3-6", "--fights", 2000, "--json").json["results"]
    results = [promised["proposals"][0]["result"], *(size["result"] for size in promised["sizes"])]
    assert {result["party"] for result in results} == {3, 4, 5, 6}
    assert all(result in rows and result["rating"] == "standard" for result in results)
    (moths,) = all_encounters(load(tune.source))
    assert breaks_in(moths, moths.sizes) == 0


def test_harm_is_scaled_but_for_dice_a_stated_number_and_a_blow_that_would_fell(game):
    actions = [
        "{name: Nip, cost: 2, damage: 2}",
        "{name: Gnaw, cost: 3, damage: 3, text: It deals 3 damage.}",
        "{name: Claw, cost: 3, damage: 1d6}",
        "{name: Maul, cost: 3, damage: 5}",
    ]
    loaded = game({"encounters.yaml": f"{{name: Rat, goals: {{Destroy: 4}}, actions: [{', '.join(actions)}]}}"})
    changes = changes_of(Dials(harm=3), Kept(game=loaded, encounter=all_encounters(loaded)[0]))
    assert {change.what: change.new for change in changes} == {"the damage of Nip": 4, "the damage of Maul": 7}


STEADY = {3: Size(turns=1, difficulty=-2), 5: Size(turns=3, difficulty=2), 6: Size(turns=4, difficulty=4)}


@pytest.mark.parametrize(
    ("lines", "has_breaks"),
    [
        (STEADY, False),
        (STEADY | {6: Size(difficulty=11)}, True),
        (STEADY | {5: Size(difficulty=3)}, True),
        (STEADY | {6: Size(turns=4, difficulty=1)}, True),
        ({5: Size(), 6: Size(turns=3)}, False),
    ],
)
def test_lines_are_steady_if_they_grow_by_the_same_levers(game, lines, has_breaks):
    (moths,) = all_encounters(game({"game.yaml": ELEMENTAL, "encounters.yaml": MOTHS}))
    assert bool(breaks_in(moths, lines)) == has_breaks
    assert (unevenness(moths, lines) == 0) == (lines == STEADY)


def test_a_rating_on_the_line_is_called_so_by_balance_and_tune(hexwright, folder):
    source = folder({"game.yaml": ELEMENTAL, "encounters.yaml": MOTHS + "    rating: standard"})
    few = ["--fights", 2000]
    toll = hexwright("tune", "moths", source, *few, "--json").json["now"]["toll"]
    limits = f"{{easy_toll: 0, standard_toll: {100 * toll + 0.01}, standard_down: 100, hard_down: 100, hard_win: 0}}"
    few += ["--set", f"balance.ratings={limits}"]
    assert "easy/standard*" in hexwright("balance", source, *few, "--party", 4, "--tactics", "plain").out
    said = hexwright("tune", "moths", source, *few).out
    assert "is on the line between easy and standard" in said
    assert 'check accepts "rating: standard"' in said
    assert "too easy" not in said


def test_a_change_that_is_said_to_work_is_offered_though_a_warning_stays(hexwright, folder):
    gnat = "{name: Gnat, party: 2, turns: 2, rounds: 12, goals: {Destroy: 4}, actions: [{name: N, cost: 1, damage: 1}]}"
    source = folder({"game.yaml": ELEMENTAL, "encounters.yaml": gnat})
    flags = ["--to", "deadly", "--keep", "difficulty,turns", "--fights", 2000, "--json"]
    found = hexwright("tune", "gnat", source, *flags).json
    first = found["proposals"][0]
    (change,) = first["changes"]
    assert f'"rounds: {change["new"]}" makes it deadly' in found["levers"]
    assert first["warnings"] == ["too-many-turns"]


def test_too_many_turns_do_not_dip_for_a_larger_party(hexwright, folder):
    moths = MOTHS.replace("turns: 2", "turns: 3\n    party: 2")
    source = folder({"game.yaml": ELEMENTAL, "encounters.yaml": moths})
    flags = ["tune", "moths", source, "--fights", 2000]
    turns = [one["line"].get("turns") or 3 for one in hexwright(*flags, "--sizes", "2-4", "--json").json["sizes"]]
    assert turns == sorted(turns)
    write(source, {"encounters.yaml": moths + "    sizes: {6: {turns: 1}}"})
    assert 'Give it "turns: 1", and run this again.' in hexwright(*flags, "--sizes", 3).out
