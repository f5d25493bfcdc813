import re
from urllib.request import urlopen

import pytest

from builder.model.edition import Edition
from builder.outputs.listed import OUTPUTS
from builder.serve.preview import offered_pdfs
from tests.helpers import ROOT, load

FILES = {"items.yaml": "name: Rope", "classes.yaml": "name: Con", "characters.yaml": "{name: Ila, class: Con}"}


def printed_for_readers(game):
    return sorted(job.name for output in OUTPUTS if output.for_readers for job in output.print_jobs(Edition(game)))


def test_the_preview_offers_what_a_build_of_the_sample_does():
    game = load(ROOT / "content")
    assert sorted(offered_pdfs(game)) == printed_for_readers(game)


@pytest.mark.parametrize("settings", ["rules: false", "core_rules: false", "encounters: false"])
def test_and_of_other_games(game, settings):
    loaded = game({"game.yaml": f"title: Test\n{settings}", "items.yaml": "name: Rope"})
    assert sorted(offered_pdfs(loaded)) == printed_for_readers(loaded)


def test_a_deck_that_is_not_made_as_sheets_is_not_offered(game):
    loaded = game({"game.yaml": "{title: Test, print: {cards: {formats: [png]}}}", "items.yaml": "name: Rope"})
    assert [name for name in offered_pdfs(loaded) if name.startswith("cards/")] == []


def test_downloads_lists_each_and_a_sheet_is_made_when_asked_for(served, folder):
    source = folder(FILES)
    with served(source) as address:
        html = urlopen(f"{address}about/downloads.html").read().decode()
        assert sorted(re.findall(r'href="../downloads/([^"]+)"', html)) == printed_for_readers(load(source))
        assert urlopen(f"{address}downloads/sheets/classes/con_.pdf").read().startswith(b"%PDF")
