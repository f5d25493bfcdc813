"""`weigh`, in a game with combat."""

import csv
import json

import pytest

from builder.systems.combat.balance.bestiary import batches, ranking
from tests.systems.combat.games import BLADE, copy_of

QUICK = ("--fights", 250)


def foe(name, hit_points, damage, **more):
    attacks = [{"name": "Blow", "bonus": 3, "damage": damage}]
    return {"name": name, "HP": str(hit_points), "AC": 12, "speed": 0, "attacks": attacks, **more}


def with_foes(folder, *foes):
    files = {"monsters.yaml": json.dumps(foes), "encounters.yaml": f"{{name: One, foes: {foes[0]['name']}}}"}
    return copy_of("blade", folder, files, {"kinds/monsters.yaml": ("fields:\n", "fields:\n  level: number\n")})


def test_the_counts_agree_with_balance(hexwright):
    foes = hexwright("weigh", BLADE, "--fights", 1500, "--json").json["foes"]
    assert [(one["name"], one["deadly"]) for one in foes] == [("Troll", 2), ("Raider", 7)]
    for one in foes:
        for band in one["bands"]:
            for count in {band["fewest"], band["most"] or band["fewest"]}:
                fight = ("--encounter", f"{count} {one['name']}", "--party", 4, "--fights", 1500)
                (result,) = hexwright("balance", BLADE, *fight, "--json").json["results"]
                assert result["rating"] == band["rating"]
                if count == band["fewest"] and band["fights"] == 1500:
                    assert result["toll"] == band["toll"]


def test_it_says_what_it_could_not_count(hexwright, tmp_path, monkeypatch):
    monkeypatch.setattr(ranking, "MOST_FOES", 6)
    monkeypatch.setattr(ranking, "LARGEST_PARTY", 6)
    foes = [
        foe("Wolf", 11, "d6", text="**Howl.** Everyone saves or flees."),
        foe("Titan", 300, "4d10"),
        foe("Gnat", 1, "0"),
        foe("Wall", 9000, "0"),
        {"name": "=Ghost", "HP": "5", "AC": 10, "speed": 0, "text": "Whoever sees it dies."},
        {"name": "Sketch", "attacks": [{"name": "Blow", "bonus": 1, "damage": "d4"}]},
    ]
    folder = with_foes(tmp_path, *foes)
    lines = [" ".join(line.split()) for line in hexwright("weigh", folder, *QUICK).out.splitlines()]
    for start in ("Titan <1 <1 <1 1+", "Gnat >6 >6 >6 >6 <0.67", "Wall †", "Wolf *", "Wolf has rules in its text"):
        assert any(line.startswith(start) for line in lines), start
    assert "=Ghost: it has no actions, so any danger is all in its text." in lines
    assert any(line.startswith("Sketch: ") and "HP" in line for line in lines)

    rows = {row["id"]: row for row in csv.DictReader(hexwright("weigh", folder, *QUICK, "--csv").out.splitlines())}
    assert (rows["titan"]["easy"], rows["titan"]["deadly"]) == ("", "1")
    assert "easy: one is too many" in rows["titan"]["no_count"]
    assert (rows["ghost"]["weighed"], rows["ghost"]["name"]) == ("False", "'=Ghost")


def test_foes_past_either_end_of_the_search_are_still_in_order(hexwright, tmp_path, monkeypatch):
    monkeypatch.setattr(ranking, "MOST_FOES", 4)
    monkeypatch.setattr(ranking, "LARGEST_PARTY", 5)
    foes = [foe("Rat", 4, "d4"), foe("Adder", 1, "3d6"), foe("Giant", 300, "2d8"), foe("Titan", 300, "9d8")]
    ranked = hexwright("weigh", with_foes(tmp_path, *foes), *QUICK, "--json").json["foes"]
    found = [(one["name"], one["strength_bound"]) for one in ranked]
    assert found == [("Titan", "more"), ("Giant", "more"), ("Adder", "less"), ("Rat", "less")]


def test_against_names_the_foe_whose_level_is_wrong(hexwright, tmp_path, monkeypatch):
    monkeypatch.setattr(ranking, "_FOES_AT_ONCE", 5)  # so that worker processes share them
    honest = [foe(f"Foe {level}", 12 * level, f"{level}d6", level=level) for level in range(1, 7)]
    folder = with_foes(tmp_path, *honest, foe("Liar", 60, "5d6", level=1), foe("Stray", 12, "d8"))
    assert hexwright("weigh", folder, *QUICK, "--against", "Level", "--json").json["against"]["stronger"] == ["Liar"]
    screen = " ".join(hexwright("weigh", folder, *QUICK, "--against", "level").out.split())
    assert "Fights like" in screen
    assert "Level 5 Each is at least" in screen
    assert "having no Level: Stray" in screen


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--against", "sped"), 'did you mean "speed"'),
        (("--against", "attacks"), "is not one number"),
        (("--kind", "encounters"), "choose heroes or monsters"),
    ],
)
def test_a_wrong_flag_is_refused(hexwright, flags, message):
    ran = hexwright("weigh", BLADE, *flags)
    assert ran.status == 2
    assert message in ran.err


def test_an_edit_weighs_only_that_foe_again(hexwright, tmp_path, monkeypatch, own_cache):
    weighed = []
    weigh_batch = batches.weigh_batch

    def noting(asked, duels):
        weighed.append([duel.foes[0].name for duel in duels.values()])
        return weigh_batch(asked, duels)

    monkeypatch.setattr(batches, "weigh_batch", noting)
    for hit_points in (40, 40, 45):
        hexwright("weigh", with_foes(tmp_path, foe("Ogre", 50, "2d8"), foe("Bear", hit_points, "2d8")), *QUICK)
    assert weighed == [["Ogre", "Bear"], ["Bear"]]
