import json

from playwright.sync_api import expect

FILES = {
    "game.yaml": "title: Test\nrules: false",
    "rules/a.md": "# A\n\n![[Wind]]\n\n![[Luck]]\n\n![[Finds]]",
    "tables.yaml": """
        - {name: Wind, dice: d6-3, rows: {"-2, 0, 2": Even, "-1 or 1": Odd, 3+: Gale}}
        - {name: Luck, dice: 4dF, rows: {<0: Bad, 0: Even, +1 to +4: Good}}
        - {name: Finds, dice: d66, rows: {11-36: Junk, 41-66: Gold}}
    """,
}


def test_each_roll_finds_its_row(built, visit):
    out = built(FILES, "site", "data")
    page = visit((out / "site/rules/a.html").as_uri())
    expect(page.locator("table.rolls").first.locator("th")).to_have_text(["d6-3", "Result", "-2, 0, 2", "-1, 1", "3+"])

    def results(face):
        """A d66 is thrown as one die of 36 faces, of which this picks the fourth in each ten."""
        page.evaluate(f"Math.random = () => {face - 0.5} / 6")
        return page.evaluate(
            "[...document.querySelectorAll('.roll-table')].map((p) => (p.firstChild.click(), p.lastChild.value))"
        )

    assert [results(face) for face in range(1, 7)] == [
        ["-2: Even", "-4: Bad", "14: Junk"],
        ["-1: Odd", "-4: Bad", "24: Junk"],
        ["0: Even", "0: Even", "34: Junk"],
        ["1: Odd", "0: Even", "44: Gold"],
        ["2: Even", "4: Good", "54: Gold"],
        ["3: Gale", "4: Good", "64: Gold"],
    ]
    rows = json.loads((out / "game.json").read_text())["tables"][0]["rows"]
    odd = [(row["low"], row["high"], row["chance"]) for row in rows if row["text"] == "Odd"]
    assert odd == [(-1, -1, "1/6"), (1, 1, "1/6")]
