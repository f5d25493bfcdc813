"""The private parts of WeasyPrint that our layout relies on."""

import ast
import inspect
import re
import sys
from hashlib import sha256
from pkgutil import resolve_name

import pytest

from builder.outputs.pdf.layout import columns, line_breaks, repairs, typeset
from builder.outputs.pdf.layout.book import copyfitting, tags
from builder.outputs.pdf.layout.boxes import boxes
from tests.helpers import ROOT

# Each part that we replace, subclass, call or read; a digest of its source; and our files that rely on it.
# A whole module stands for a part whose callers matter too, or whose objects we read.
PARTS = {
    "CSS": ("c9b29e561ebe", "styles.py"),
    "HTML": ("77bbd748d3b2", "typeset.py"),
    "document.Document": ("54092421bd31", "typeset.py, stretches.py, fit.py"),
    "document.Page": ("69061840d66b", "boxes.py, forms.py, stretches.py, proofreading.py, tables.py"),
    "anchors.gather_anchors": ("373f8c676f27", "forms.py, page_numbers.py, stretches.py, proofreading.py"),
    "css.StyleFor": ("dac5a1326168", "proofreading.py, typeset.py"),
    "css.ComputedStyle": ("4ff0512c0af1", "columns.py, forms.py, proofreading.py, repairs.py, tables.py"),
    "css.preprocess_stylesheet": ("1e8c36ce5967", "styles.py"),
    "css.tokens.Pending": ("7dafa4a32b2e", "styles.py"),
    "css.properties": (
        "872a2e5602b5",
        "columns.py, copyfitting.py, forms.py, gaps.py, page_art.py, proofreading.py, repairs.py, tables.py",
    ),
    "draw.text.draw_text": ("ebaf96239c6c", "page_numbers.py, repairs.py"),
    "formatting_structure.boxes": (
        "8ffd28ab74a1",
        "flaws.py, art_positions.py, boxes.py, columns.py, forms.py, gaps.py, spreading.py, stretches.py, "
        "proofreading.py, repairs.py, tables.py",
    ),
    "formatting_structure.build": ("335ad8b54129", "boxes.py, proofreading.py, repairs.py, tables.py"),
    "images": ("a1637ab32a69", "pictures.py"),
    "layout.LayoutContext": ("211f859ff4e2", "columns.py, gaps.py, typeset.py"),
    "layout.absolute": ("240e268cec1e", "columns.py, proofreading.py"),
    "layout.block": ("9457dca0528c", "columns.py, gaps.py, repairs.py"),
    "layout.column": ("83ae1a3e8359", "columns.py, repairs.py, tables.py"),
    "layout.float": ("4e6cc308ad2a", "repairs.py"),
    "layout.inline": ("0e7c1569330f", "page_numbers.py, proofreading.py, repairs.py"),
    "layout.layout_document": ("a5cbf437e99c", "copyfitting.py, repairs.py"),
    "layout.leader": ("c24948d1a2f2", "repairs.py"),
    "layout.page": ("d99c5aceb36d", "copyfitting.py, gaps.py, page_art.py, repairs.py"),
    "layout.percent.percentage": ("ebe404ccd9da", "columns.py"),
    "layout.preferred": ("a7973703cd8a", "repairs.py"),
    "layout.table": ("3a5b6442410f", "repairs.py, tables.py"),
    "matrix.Matrix": ("312bf3b1eee9", "proofreading.py"),
    "pdf._use_references": ("4d1abd9646c3", "pictures.py"),
    "pdf.generate_pdf": ("626343ef25c3", "repairs.py, tags.py"),
    "pdf.stream.Stream": ("624257224db6", "pictures.py, repairs.py, tags.py"),
    "pdf.tags": ("fae488b77368", "repairs.py, tags.py"),
    "text.line_break.Layout": ("681b737d1ba5", "line_breaks.py, page_numbers.py, repairs.py"),
    "text.line_break.line_size": ("03fa04fd51fc", "page_numbers.py"),
    "text.line_break.split_first_line": ("39ad1016863c", "line_breaks.py, repairs.py"),
    "text.line_break.strut": ("b57885b70dd0", "styles.py"),
    "urls.URLFetcher": ("2bd2febdc135", "fetcher.py"),
}
PUBLIC = {"CSS", "DEFAULT_OPTIONS", "HTML", "FontConfiguration", "URLFetcherResponse"}
REPLACED = {
    "layout.column.columns_layout": columns.columns_layout,
    "layout.table.table_layout": repairs._table_with_its_heading,
    "layout.inline.first_letter_to_box": repairs._first_letter_once,
    "layout.leader.handle_leader": repairs._leader_in_one_piece,
    "document.Document._build_layout_context": typeset.Typeset._build_layout_context,
    "layout.page.make_all_pages": copyfitting.make_all_pages,
    "pdf.tags.add_tags": tags.add_tags,
}
LAYOUT = ROOT / "builder/outputs/pdf/layout"


def original(name):
    """Whether or not an earlier test has put ours in its place."""
    part = resolve_name(f"weasyprint.{name}")
    return repairs._first_letter_to_box if part is repairs._first_letter_once else part


def digest(name):
    return sha256(inspect.getsource(original(name)).encode()).hexdigest()[:12]


def test_the_parts_are_as_they_were():
    changed = [
        f'weasyprint.{name} has changed: review {files} in builder/outputs/pdf/layout, then note "{digest(name)}" here'
        for name, (known, files) in PARTS.items()
        if digest(name) != known
    ]
    assert not changed, "\n".join(changed)


def test_a_remembered_line_depends_on_all_that_weasyprint_reads_of_its_style():
    readers = ("split_first_line", "Layout", "create_layout", "first_line_metrics", "line_size", "get_font_description")
    source = "".join(inspect.getsource(original(f"text.line_break.{name}")) for name in readers)
    assert set(re.findall(r"style\['(\w+)'", source)) == {*line_breaks.PROPERTIES, "text_decoration_line"}


def named_in(file):
    """All that a file imports from WeasyPrint, with what it uses of a module in that module's place."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("weasyprint")]
    for name, module in ((one.name, node.module) for node in imports for one in node.names if one.name not in PUBLIC):
        part = resolve_name(f"{module}.{name}")
        if inspect.ismodule(part):
            uses = (node for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == name)
            yield from (getattr(part, use.attr) for use in uses)
        else:
            yield part


def test_every_part_that_we_name_is_watched():
    unwatched = set()
    for file in LAYOUT.rglob("*.py"):
        watched = {f"weasyprint.{name}" for name, (_, files) in PARTS.items() if file.name in files.split(", ")}
        for part in named_in(file):
            name = f"{part.__module__}.{part.__name__}"
            if name.startswith("weasyprint") and watched.isdisjoint((name, part.__module__)):
                unwatched.add((name, file.name))
    assert unwatched == set()


@pytest.fixture(scope="module")
def callers(tmp_path_factory):
    """For each function's code, the packages that call it in a layout that needs all our repairs."""
    css, found = "div { columns: 2 } p::first-letter { float: left }", {}
    typesetter = typeset.Typesetter(tmp_path_factory.mktemp("game"), css, "")

    def note(frame, event, _):
        if event == "call":
            found.setdefault(frame.f_code, set()).add(frame.f_back.f_globals.get("__name__", "").partition(".")[0])

    sys.setprofile(note)
    try:
        document = typesetter.layout("<html lang=en><div><p>Text</p><table><tr><td>Cell</table></div>")
        tags.write_tagged(document, lambda *_: None)
    finally:
        sys.setprofile(None)
    return found


@pytest.mark.parametrize("name", REPLACED)
def test_weasyprint_calls_our_replacement_and_not_its_own(callers, name):
    assert "weasyprint" in callers.get(REPLACED[name].__code__, ())
    assert "weasyprint" not in callers.get(original(name).__code__, ())


def test_a_line_that_only_just_fits_before_a_link_is_not_broken_after_one_word(tmp_path):
    paragraphs = "".join(f"<p style='width:{width}px'>one two three four <b>five</b></p>" for width in range(100, 140))
    css = "@font-face { font-family: A; src: url(fonts/Alegreya-Regular.ttf) } p { font-family: A }"
    pages = typeset.Typesetter(tmp_path, css, "").layout(paragraphs).pages
    texts = {box.text.strip() for page in pages for box in boxes(page) if hasattr(box, "text")}
    assert {"one two three", "one two three four"} <= texts and "one" not in texts


def test_a_row_of_dots_is_one_piece_that_ends_where_its_number_begins(tmp_path):
    (page,) = typeset.Typesetter(tmp_path, "b::before { content: leader('.') }", "").layout("<p>Title<b>7</b>").pages
    title, dots, number = (box for box in boxes(page) if hasattr(box, "text"))
    assert set(dots.text) == {"."} and len(dots.text) > 50
    step = dots.width / len(dots.text)
    assert 0 <= dots.position_x - title.position_x - title.width < step
    assert 0 <= number.position_x - dots.position_x - dots.width < 2 * step
