"""A build after some edits gives the bytes of a first build, and lays out again only what they touched."""

import json
from io import BytesIO
from random import Random

import pikepdf
import pypdfium2
import pytest
from PIL import ImageChops

from builder import build_game
from builder.model.edition import Edition
from builder.outputs.book.rulebook import rulebook
from builder.outputs.cards.formats import card_jobs
from builder.outputs.pdf.layout import typeset, worker
from builder.pipeline.cache import DiskCache
from builder.pipeline.cache_keys import PDFS
from tests.helpers import NoCache, load, pdf_image, pdf_pages, snapshot, words, write
from tests.outputs.test_cards import picture

# Each chapter has letters that the others lack, of which some are drawn from parts.
OWN_WORDS = ("*wax: Åsa*", "*quiz; jeż*", "**Élan** ![](art/map.png)")


def chapter(at, text=""):
    opening = f"# C{at}\n\n{OWN_WORDS[at]} See [[C{(at + 1) % 3}]], [[Rope]]."
    return f"{opening}\n\n{words(30, 'abc'[at])} {text}\n\n![](art/map.png)"


FILES = {
    "game.yaml": "title: Test\nrules: false\nprint: {book: a5}",
    "items.yaml": json.dumps([{"name": "Rope"}]),
    "art/map.png": picture((9, 9, 200)),
    **{f"rules/{at}.md": chapter(at) for at in range(3)},
}


@pytest.fixture
def laid_out(monkeypatch):
    """Lays a game's book out in this process, with a stretch for each chapter. It also tells which those were."""
    worker.get_ready()
    monkeypatch.setattr("builder.outputs.pdf.layout.assembly.whole_book._SHORTEST_STRETCH", 0)
    # A worker's care of its memory is slow in a process that holds as much as this one.
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    monkeypatch.setattr("gc.collect", lambda: 0)
    layout, seen = typeset.Typesetter.layout, []
    monkeypatch.setattr(typeset.Typesetter, "layout", lambda self, html: seen.append(html) or layout(self, html))

    def lay_out(source, cache):
        seen.clear()
        game = load(source)
        printed = worker.run(source, game.theme_css, rulebook(Edition(game)), cache)
        assert (printed.warnings, printed.losses) == ((), ())
        return printed, [at for html in seen for at in range(3) if f'data-from="rules/{at}"' in html]

    return lay_out


def test_only_what_has_moved_is_laid_out_again(folder, laid_out, own_cache):
    source, cache = folder(FILES), DiskCache(PDFS)

    def after(edit):
        return sorted(laid_out(write(source, {"game.yaml": None} | edit), cache)[1])

    assert after({"rules/0.md": chapter(0, str(source))}) == [0, 1, 2]
    assert after({"rules/1.md": chapter(1, "More.")}) == [1]
    # The first chapter gives the page of Rope, which is now further on.
    assert after({"rules/2.md": chapter(2, "\n\n\\page\n\nMore.")}) == [0, 1, 2]
    # The items are so few that they run on from the last chapter.
    assert after({"items.yaml": "{name: Rope, text: Long.}"}) == [2]
    assert after({"art/map.png": picture((200, 9, 9))}) == [0, 1, 2]


def test_seeded_edits_give_the_bytes_of_a_first_build(folder, laid_out, monkeypatch):
    source, cache, random = folder(FILES), DiskCache(PDFS), Random(5)
    for step in range(5):
        at = random.randrange(3)
        more = random.choice(["A word.", words(400), "\n\n## Aside\n\n[[C0]]", "\n\n![](art/map.png){.top}"])
        write(source, {"game.yaml": None, f"rules/{at}.md": chapter(at, more)})
        warm, _ = laid_out(source, cache)
        # Letting pages go, and laying them out again when their references are known, changes nothing either.
        monkeypatch.setattr("builder.outputs.pdf.layout.assembly.whole_book._MOST_PAGES_HELD", 200 * (step % 2))
        assert warm == laid_out(source, NoCache())[0], step


def test_a_book_in_stretches_is_the_book_in_one_piece(folder, laid_out):
    parted, _ = laid_out(folder(FILES), NoCache())
    whole, _ = laid_out(folder(FILES | {"theme.css": "q { counter-reset: it }"}), NoCache())
    assert (pdf_pages(parted.pdf), parted.sources) == (pdf_pages(whole.pdf), whole.sources)
    for page in range(len(parted.sources)):
        difference = ImageChops.difference(pdf_image(parted.pdf, page, 2), pdf_image(whole.pdf, page, 2))
        assert difference.convert("L").getextrema()[1] < 64, page  # the outline of an accent may be rounded
    assert structure_of(parted.pdf) == structure_of(whole.pdf)


def structure_of(pdf):
    """Its bookmarks, where its links lead, and how many fonts and pictures it holds."""
    marks = [(one.level, one.get_title(), one.get_dest().get_index()) for one in pypdfium2.PdfDocument(pdf).get_toc()]
    with pikepdf.open(BytesIO(pdf)) as book:
        anchors, owners = (
            pikepdf.NameTree(book.Root.Names.Dests),
            pikepdf.NumberTree(book.Root.StructTreeRoot.ParentTree),
        )
        links = [link for page in book.pages for link in page.get("/Annots", ())]
        assert all(any(kid.get("/Obj") == link for kid in owners[int(link.StructParent)].K) for link in links)
        leads = [pikepdf.Page(anchors[str(link.Dest)][0]).index for link in links]
        sorts = [
            str(one.get("/Subtype")) for one in book.objects if isinstance(one, pikepdf.Dictionary | pikepdf.Stream)
        ]
    return marks, leads, sorts.count("/Type0"), sorts.count("/Image")


def test_a_new_card_leaves_most_of_the_deck_as_it_was(game):
    items = [{"name": f"Thing {at}"} for at in range(100)]
    before, after = (
        {
            (job.html, getattr(job, "cards", ()))
            for job in card_jobs(Edition(game({"items.yaml": json.dumps(some)})))[0].layouts
        }
        for some in (items, [{"name": "First"}, *items])
    )
    assert (len(before) > 6, len(after - before)) == (True, 1)


def test_a_deck_after_seeded_edits_has_the_bytes_of_a_first_build(folder, tmp_path, monkeypatch):
    items, random = [{"name": f"Thing {at}", "text": words(5)} for at in range(24)], Random(2)
    source = folder({"game.yaml": FILES["game.yaml"]})
    for _ in range(4):
        random.choice(items)["text"] = words(random.choice([3, 60, 400]))
        items.insert(random.randrange(len(items)), items.pop())
        write(source, {"game.yaml": None, "items.yaml": json.dumps(items)})
        assert build_game(source, tmp_path / "warm", only=["cards"]).ok
    monkeypatch.setenv("HEXWRIGHT_CACHE", str(tmp_path / "empty"))
    assert build_game(source, tmp_path / "cold", only=["cards"]).ok
    assert snapshot(tmp_path / "warm/cards") == snapshot(tmp_path / "cold/cards")
