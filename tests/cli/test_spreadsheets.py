import shutil
from datetime import date

import openpyxl
import pytest

from builder.model.kinds import KINDS
from tests.helpers import ROOT, load, snapshot

CLEAN = 'name,text,tags,copies\nÉpée,"Sharp, thin","a, b",2\nNo,Страх,,\n'


@pytest.fixture
def imported(hexwright, folder, tmp_path):
    def run(content, kind="items", name="in.csv", files=None, *flags):
        source = folder(files or {})
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return hexwright("import", tmp_path / name, "--kind", kind, "--into", source, "--json", *flags), source

    return run


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        'My items;;;\n;;;\n NAME ;Description;Tags;Copies\n\nÉpée;Sharp, thin;"a; b";2,0\n;;;\nNo;Страх;;\n',
        "sep=\t\ncopies\tname\ttag 1\ttag2\ttext\t\n2\tÉpée\ta\tb\tSharp, thin\t\n\tNo\t\t\tСтрах",
    ],
)
def test_spreadsheets_as_people_save_them(imported, saved):
    clean = load(imported(CLEAN)[1]).of("items")
    assert (clean[0].tags, clean[0].copies, clean[1].name) == (("a", "b"), 2, "No")
    assert load(imported(saved)[1]).of("items") == clean


def test_goals_and_actions_have_a_column_form(imported):
    ran, source = imported(
        "Name,Destroy,Destroy text,Action 1 name,action_1_cost,Actions.1.Block,Lair\nWolf,3,Hit it,Bite,2,daring,Cave",
        "encounter",
    )
    (wolf,) = load(source).encounters
    assert (wolf.goals["Destroy"].text, wolf.actions[0].block, wolf.fields) == ("Hit it", ("Daring",), {"Lair": "Cave"})
    assert [found["code"] for found in ran.json["diagnostics"]] == ["extra-column"]


@pytest.mark.parametrize(
    ("saved", "code", "words"),
    [
        ("Title\nname,copies\nA,1\nB,many", "wrong-type", 'row 4, column B ("copies")'),
        ("name,text\nA,Sharp, thin", "bad-spreadsheet", "row 2, column C"),
        ('name,text\nA,"open\nB,x', "bad-spreadsheet", "row 2"),
        ("name,text\nA,[[Nothing]]", "broken-link", "row 2, column B"),
        ("name,copise\nA,1", "unknown-key", "row 1, column B"),
        ("a,b\n1,2", "bad-spreadsheet", '"name"'),
        (CLEAN[:30].encode("cp1252"), "encoding", "UTF-8"),
    ],
)
def test_a_bad_cell_is_named_and_nothing_is_written(imported, saved, code, words):
    ran, source = imported(saved)
    assert [(found["code"], words in found["message"]) for found in ran.json["diagnostics"]] == [(code, True)]
    assert (ran.status, list(snapshot(source))) == (1, ["game.yaml"])


def test_cells_that_a_workbook_has_changed_are_refused(imported, tmp_path):
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["A", date(2020, 1, 3)], ["B", "=1+1"]):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    assert [(found["line"], found["column"]) for found in imported(None, name="in.xlsx")[0].json["diagnostics"]] == [
        (2, 2),
        (3, 2),
    ]


def test_entries_are_replaced_only_when_asked_and_a_copy_is_kept(imported):
    old = {"items.yaml": "name: Épée # mine"}
    assert imported(CLEAN, files=old)[0].status == 1
    ran, source = imported(CLEAN, "items", "in.csv", old, "--replace")
    assert (ran.json["files"], (source / ".replaced/1/items.yaml").read_text()) == (["items.yaml"], old["items.yaml"])
    assert (
        imported(CLEAN, "items", "in.csv", {"items.yaml": "[{name: Épée}, {name: Other}]"}, "--replace")[0].status == 1
    )


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_every_kind_of_the_sample_comes_back_unchanged(hexwright, tmp_path, suffix):
    source = shutil.copytree(ROOT / "content", tmp_path / "game")
    before = load(source)
    for kind in before.kinds:
        assert hexwright("export", tmp_path / f"{kind}.{suffix}", "--kind", kind, "--from", source).status == 0
        assert (
            hexwright("import", tmp_path / f"{kind}.{suffix}", "--kind", kind, "--into", source, "--replace").status
            == 0
        )
    assert load(source).entries == before.entries
    assert len(list((source / ".replaced").iterdir())) >= len(KINDS)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_formula_stays_text(hexwright, imported, folder, tmp_path, suffix):
    source, path = (
        folder({"items.yaml": """{name: "=SUM(A1)", text: "'+1", tags: ["a, b", "007"]}"""}),
        tmp_path / f"out.{suffix}",
    )
    hexwright("export", path, "--kind", "items", "--from", source)
    if suffix == "xlsx":
        assert openpyxl.load_workbook(path).active["A2"].data_type == "s"
    else:
        assert "\n'=SUM(A1)" in path.read_text()
    assert load(imported(None, name=path.name)[1]).of("items") == load(source).of("items")


def test_a_row_of_sums_is_pointed_out(imported):
    assert [(found["code"], found["line"]) for found in imported(f"{CLEAN}Total,,,2")[0].json["diagnostics"]] == [
        ("total-row", 4)
    ]
