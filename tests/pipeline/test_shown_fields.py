import re

import pytest

from tests.helpers import pdf_text

FILES = {
    "game.yaml": "title: Test\nrules: false",
    "kinds/characters.yaml": """
        fields:
          HP: whole number
          doom: {type: text, audience: gm, default: drowns}
          true self: {type: [changeling, revenant], audience: gm}
          sanity: {type: whole number, audience: gm, current: true}
          days left: {formula: HP * 7, audience: gm}
          luck: {formula: days_left + 1}
          patron: {fields: {title: text, betrayal: {type: text, audience: gm}}}
          cabal: {fields: {oath: {type: text, audience: gm}}}
    """,
    "characters.yaml": "{name: Wren, HP: 6, true self: revenant}",
}
SECRETS = ("doom", "drowns", "true.self", "changeling", "revenant", "sanity", "days.left", "betrayal", "cabal")


def all_text(out):
    texts = [pdf_text(path) for path in out.rglob("*.pdf")]
    texts += [path.read_text("utf-8") for path in out.rglob("*") if path.suffix in (".html", ".js", ".json", ".css")]
    return "\n".join(texts).lower()


@pytest.mark.parametrize(("edition", "found"), [("players", ()), ("full", SECRETS)])
def test_only_the_gm_sees_the_labels_choices_and_defaults_of_their_fields(built, edition, found):
    text = all_text(built(FILES, "site", "sheets", "data", edition=edition))
    assert tuple(secret for secret in SECRETS if re.search(secret, text)) == found


def test_players_get_the_answer_of_a_formula_that_rests_on_a_secret(built):
    assert re.search(r"luck\W+43", all_text(built(FILES, "site", edition="players")))


LISTED = {
    "game.yaml": "title: Test\nrules: false",
    "kinds/rings.yaml": "fields: {cursed: {type: yes/no, audience: gm}}",
    "rings.yaml": "[{name: Gold, cursed: yes}, {name: Tin}]",
    "rules/a.md": "# Shop\n\nSee [[#Doomed|below]].\n\n## Wares\n\n```list\nof: rings\n```\n\n"
    "## Unwritten\n\n## Hushed\n\n### Doomed\n\n```list\nof: rings\nwhere: {cursed: yes}\n```\n\n"
    "Harmless\n---\n\n```list\nof: rings\nwhere: {cursed: no}\n```\n\n"
    "## Rumours\n\nBeware.\n\n```list\nof: rings\nwhere: {cursed: yes}\n```",
}


def test_a_heading_goes_with_the_lists_that_an_edition_empties(built):
    headings = ("wares", "unwritten", "hushed", "doomed", "harmless", "rumours")
    full, players = (all_text(built(LISTED, "site", "data", edition=edition)) for edition in ("full", "players"))
    assert all(f'id="{heading}"' in full for heading in headings)
    assert [heading for heading in headings if f'id="{heading}"' in players] == ["wares", "unwritten", "rumours"]
    assert "hushed" not in players and "harmless" not in players


def test_the_summary_counts_fields_as_fields(hexwright, folder, tmp_path):
    files = LISTED | {"rules/b.md": "# B\n\n:::gm\nHush.\n:::", "items.yaml": "{name: Key, audience: gm}"}
    ran = hexwright("build", folder(files), "--only", "data", "--no-balance", "--out", tmp_path / "out")
    assert "with the GM's material (1 entry, 1 passage and 1 field)" in ran.out
