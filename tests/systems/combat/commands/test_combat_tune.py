"""`tune`, for a game with combat."""

import pytest

from builder.diagnostics import WrongCall
from builder.systems.combat.commands.encounter_yaml import rewritten_file
from builder.systems.combat.model.game import all_encounters
from tests.helpers import load
from tests.systems.combat.games import BLADE, copy_of

FEW = ("--fights", 400)


def test_what_it_promises_is_what_balance_then_shows(hexwright, tmp_path):
    typed = "\ufeff# Mine\r\n- name: Raid  # the first\r\n  foes: {Raider: 2}\r\n  rating: 'easy'\r\n"
    source = copy_of("blade", tmp_path, {"encounters.yaml": typed.encode()})
    tuned = hexwright("tune", "Raid", source, "--to", "deadly", "--write", *FEW, "--json").json
    (proposal,) = tuned["proposals"]
    assert proposal["changes"] == [{"path": ["foes", "monsters/raider"], "what": "Raider", "old": 2, "new": 7}]
    assert hexwright("balance", source, "--party", 4, *FEW, "--json").json["results"] == [proposal["result"]]
    assert (source / "encounters.yaml").read_bytes() == typed.replace("2", "7").replace("easy", "deadly").encode()
    (one_fewer,) = hexwright("balance", source, "--encounter", "6 Raider", "--party", 4, *FEW, "--json").json["results"]
    assert one_fewer["rating"] == "hard"


def test_keep_and_pick_choose_among_the_changes(hexwright, tmp_path):
    monsters = (BLADE / "monsters.yaml").read_text(encoding="utf-8")
    wolf = "- {name: Wolf, HP: 2d8, AC: 12, speed: 2, attacks: [{name: Bite, bonus: 4, damage: 2d4}]}"
    files = {"encounters.yaml": "{name: Hunt, foes: 'Raider, Wolf'}", "monsters.yaml": monsters + wolf}
    source = copy_of("blade", tmp_path, files)

    def proposed(*flags):
        found = hexwright("tune", "Hunt", source, "--to", "hard", *FEW, *flags, "--json").json["proposals"]
        return [tuple(one["result"]["foes"].values()) for one in found]

    assert [raiders for raiders, _ in proposed("--keep", "raiders")] == [1]
    every = proposed()
    assert len(set(every)) == 3
    proposed("--write", "--pick", 3)
    assert tuple(all_encounters(load(source))[0].foes.values()) == every[2]


def test_sizes_gives_foes_that_hold_the_rating(hexwright):
    sizes = hexwright("tune", "War Band", BLADE, "--sizes", "2,6", *FEW, "--json").json["sizes"]
    assert [(one["party"], one["result"]["rating"]) for one in sizes] == [(2, "hard"), (6, "hard")]
    assert sizes[0]["foes"]["monsters/raider"] < 6


def test_with_no_answer_it_fails_shows_the_nearest_and_writes_nothing(hexwright, tmp_path):
    source = copy_of("blade", tmp_path)
    ran = hexwright("tune", "under-the-bridge", source, "--to", "easy", "--keep", "Troll", "--write", *FEW)
    assert (ran.status, "  Troll is " in ran.out, "Nothing was written." in ran.out) == (1, True, True)
    assert (source / "encounters.yaml").read_bytes() == (BLADE / "encounters.yaml").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["War Band"], "--to hard"),
        (["3 Raider", "--to", "hard", "--write"], "nowhere for --write"),
        (["War Band", "--to", "easy", "--keep", "challenge"], "--keep takes foes of War Band"),
        (["War Band", "--to", "easy", "--keep", "Raider"], "every foe"),
        (["War Band", "--to", "easy", "--pick", 2], "add one of those"),
        (["War Band", "--sizes", "big"], "--sizes takes numbers"),
    ],
)
def test_flags_that_make_no_sense_are_refused(hexwright, arguments, words):
    ran = hexwright("tune", arguments[0], BLADE, *arguments[1:])
    assert (ran.status, words in ran.err) == (2, True)


def written(tmp_path, typed, raiders, trolls):
    source = copy_of("blade", tmp_path, {"encounters.yaml": typed})
    game = load(source)
    counts = {"monsters/raider": raiders, "monsters/troll": trolls}
    foes = {address: count for address, count in counts.items() if count}
    ((path, content),) = rewritten_file(game, all_encounters(game)[0], foes, "hard").items()
    path.write_bytes(content)
    assert all_encounters(load(source))[0].foes == foes
    return content.decode()


@pytest.mark.parametrize(
    ("before", "raiders", "trolls", "after"),
    [
        (" {Raider: 3, Troll: 1}", 12, 2, " {Raider: 12, Troll: 2}"),
        (" {Raider: 3, Troll: 1}  # two", 0, 1, " {Troll: 1}  # two"),
        (' {"raiders": "3", Troll: 1}', 4, 0, ' {"raiders": "4"}'),
        ("\n  Raider: 3  # cowards\n  Troll: 1  # old", 4, 0, "\n  Raider: 4  # cowards"),
        ("\n  Raider: 3  # cowards\n  Troll: 1  # old", 0, 2, "\n  Troll: 2  # old"),
        (" {\n  Raider: 3,\n  Troll: 1}", 0, 1, " {\n  Troll: 1}"),
        (" 3 Raiders, Troll", 1, 2, " 1 Raider, 2 Troll"),
        (" 'three Raiders and a Troll'", 5, 0, " '5 Raiders'"),
        (" Raider x3; Troll (1)", 10, 2, " Raider x10; Troll (2)"),
        (" [3x Raider, Troll]", 0, 3, " [3 Troll]"),
        ("\n- Raider: 3\n- Troll  # old", 0, 1, "\n- Troll  # old"),
        ("\n- 3 Raiders\n- {Troll: 1}", 2, 0, "\n- 2 Raiders"),
    ],
)
def test_write_keeps_the_foes_as_they_are_typed(tmp_path, before, raiders, trolls, after):
    around = "name: Café\nfoes:{}\ntext: Three Raiders, or 3.\n"
    assert written(tmp_path, around.format(before), raiders, trolls) == around.format(after)


@pytest.mark.parametrize(
    "typed",
    [
        "- {name: A, foes: &both {Raider: 3, Troll: 1}}\n- {name: B, foes: *both}",
        "{name: A, foes: [Raider, Troll, 2 Raider]}",
        "name: A\nfoes: 3 Raiders,\n  Troll",
    ],
)
def test_write_refuses_what_it_cannot_change_safely(tmp_path, typed):
    with pytest.raises(WrongCall, match="by hand"):
        written(tmp_path, typed, raiders=4, trolls=1)


def with_deadly_from(folder, win):
    settings = ("title: Blade", f"title: Blade\nbalance: {{ratings: {{deadly_win: {100 * win}}}}}")
    return copy_of("blade", folder, {"encounters.yaml": "{name: Raid, foes: 7 Raider}"}, {"game.yaml": settings})


def win_of_raid(hexwright, *flags):
    (result,) = hexwright("balance", BLADE, "--encounter", "7 Raider", "--party", 4, *flags, "--json").json["results"]
    return result["win"]


def test_it_prefers_a_number_whose_rating_is_beyond_doubt(hexwright, tmp_path):
    source = with_deadly_from(tmp_path, win_of_raid(hexwright, *FEW) + 0.001)
    (proposal,) = hexwright("tune", "2 Raider", source, "--to", "deadly", *FEW, "--json").json["proposals"]
    assert (proposal["result"]["foes"], proposal["result"]["ratings"]) == ({"monsters/raider": 8}, ["deadly"])


def test_it_writes_no_rating_that_only_its_few_fights_give(hexwright, tmp_path):
    few = ("--fights", 40)
    rough = win_of_raid(hexwright, *few)
    true = win_of_raid(hexwright)
    assert abs(rough - true) > 0.02
    source = with_deadly_from(tmp_path, (rough + true) / 2)
    ran = hexwright("tune", "Raid", source, "--to", "deadly" if rough < true else "hard", "--write", *few)
    assert ("Change 1 is written" in ran.out, "check accepts" in ran.out) == (True, False)
    assert "wrong-rating" not in str(hexwright("check", source, "--json").json)
