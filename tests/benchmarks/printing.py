"""200 cards and a book of about 100 pages, against one plain WeasyPrint process and against Typst."""

import json
import re
import sys
from pathlib import Path
from random import Random

import pypdfium2

from builder.model import BUNDLED
from tests.benchmarks.measure import Row, command, hexwright, seconds
from tests.helpers import ROOT, load, write

FONTS = (BUNDLED / "templates" / "fonts").resolve()
WORDS = re.findall("[a-z]+", (ROOT / "templates/rules/encounters.md").read_text(encoding="utf-8"))


def text(random, count):
    return " ".join(random.choices(WORDS, k=count))


def plain_html(folder):
    """The book and the deck as Hexwright writes them, each as one page of HTML with its style in it."""
    from builder.outputs.book.rulebook import book_jobs
    from builder.outputs.cards.formats import card_jobs
    from builder.views.view import FOLIO

    game = load(folder)
    book, (_, *batches) = book_jobs(game)[0].layouts[0], card_jobs(game)[0].layouts
    cards = "".join(
        f'<section class="card" style="font-size:8pt">{card}</section>' for job in batches for card in job.cards
    )
    pages = {
        "book": (book.css, book.html.replace(FOLIO, "00")),
        "deck": (batches[0].css, batches[0].html.replace("<!--cards-->", cards)),
    }
    for name, (css, html) in pages.items():
        (folder.parent / f"{name}.html").write_text(
            html.replace("<!--style-->", f"<style>{css}</style>"), encoding="utf-8"
        )
    return [folder.parent / f"{name}.html" for name in pages]


def typst_seconds(scratch, items):
    import typst

    cards = "#pagebreak()\n".join(f"= {item['name']}\n{item['text']}\n" for item in items)
    (scratch / "deck.typ").write_text(
        f'#set page(width: 180pt, height: 252pt, margin: 14pt)\n#set text(font: "Alegreya", size: 8pt)\n{cards}'
    )
    return seconds(lambda: typst.compile(str(scratch / "deck.typ"), font_paths=[str(FONTS)]))


def run(scratch):
    random = Random(1)
    items = [{"name": f"Thing {number}", "text": text(random, 90)} for number in range(200)]
    chapters = {
        f"rules/{number}.md": "".join(
            f"## Part {part}\n\n{text(random, 150)}\n\n{text(random, 150)}\n\n" for part in range(21)
        )
        for number in range(9)
    }
    folder = write(
        scratch / "game", chapters | {"game.yaml": "title: Bench\nrules: false", "items.yaml": json.dumps(items)}
    )
    book, deck = plain_html(folder)
    both, deck_only = (command("-m", __name__, *pages, cache=scratch)[0] for pages in ((book, deck), (deck,)))
    build = ("build", folder, "--out", scratch / "out", "--only")
    took, memory = hexwright(*build, "book,cards", cache=scratch / "cache")
    pages = len(pypdfium2.PdfDocument(scratch / "out/rulebook.pdf"))
    measured = f"{took:.1f} s ({took / both:.2f}×), {memory:.0f} MB"
    yield Row(
        f"First build: 200 cards, {pages}-page book",
        measured,
        f"WeasyPrint {both:.1f} s",
        "0.75×, 1 GB",
        took <= 0.75 * both and memory < 1000,
    )

    first = hexwright(*build, "cards", cache=scratch / "other")[0]
    yield Row(
        "First build of the 200 cards",
        f"{first:.1f} s",
        f"WeasyPrint {deck_only:.1f} s; Typst {typst_seconds(scratch, items):.2f} s, unfitted",
        "",
        None,
    )
    items[100]["text"] += " edited"
    write(folder, {"game.yaml": None, "items.yaml": json.dumps(items)})
    took = hexwright(*build, "cards", cache=scratch / "cache")[0]
    measured = f"{took:.1f} s ({took / both:.2f}× of both; {took / deck_only:.2f}× of the deck)"
    yield Row("The deck after one card is edited", measured, "as above", "0.25× of the deck", took <= 0.25 * deck_only)
    size = (scratch / "out/cards/items.pdf").stat().st_size / 1e6
    yield Row("Size of the 200-card deck", f"{size:.2f} MB", "", "1 MB", size < 1)


if __name__ == "__main__":
    from weasyprint import HTML

    for page in sys.argv[1:]:
        HTML(string=Path(page).read_text(encoding="utf-8"), base_url=f"{FONTS.parent.as_uri()}/").write_pdf(
            pdf_tags="book" in Path(page).name
        )
