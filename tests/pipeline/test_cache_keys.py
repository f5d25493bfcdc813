"""A cached result's key covers all that shapes it, and little else."""

import shutil
import sys
from importlib.metadata import requires, version
from importlib.util import find_spec
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from builder.model import BUNDLED
from builder.outputs.pdf.layout import styles
from builder.outputs.pdf.layout.typeset import Typesetter
from builder.pipeline import cache_keys
from builder.pipeline.cache_keys import BUILDS, PDFS, SIMULATIONS, files_of, fingerprint
from tests.imports import imported_by

SORTS = {"simulations": SIMULATIONS, "pdfs": PDFS, "builds": BUILDS}
MADE_BY = {
    "simulations": ("builder.systems.harmony.sim", "builder.systems.harmony.balance", "builder.systems.combat.sim"),
    "pdfs": ("builder.outputs.pdf.layout",),
    "builds": ("builder",),
}
ADD_THEM = "add these in builder/pipeline/cache_keys.py"


def fingerprints():
    return {name: fingerprint.__wrapped__(sort) for name, sort in SORTS.items()}


def changed_since(before):
    return {name for name, now in fingerprints().items() if now != before[name]}


@pytest.mark.parametrize("sort", SORTS)
def test_a_key_covers_every_module_that_makes_its_result(sort):
    modules, _ = imported_by(*MADE_BY[sort])
    assert {Path(find_spec(module).origin) for module in modules} - set(files_of(SORTS[sort])) == set(), ADD_THEM


@pytest.mark.parametrize(("sort", "engine"), [("simulations", "numba"), ("pdfs", "weasyprint")])
def test_a_key_covers_every_library_that_makes_its_result(sort, engine):
    _, libraries = imported_by(*MADE_BY[sort])
    libraries |= {canonicalize_name(one.name) for one in map(Requirement, requires(engine)) if not one.marker}
    assert libraries - set(map(canonicalize_name, SORTS[sort].libraries)) == set(), ADD_THEM
    for library in SORTS[sort].libraries:
        assert cache_keys._installed((library,))[0] == f"{library}-{version(library)}.dist-info"


def test_a_pdfs_key_covers_the_files_that_layout_reads(tmp_path, monkeypatch):
    fonts = '@font-face { font-family: "Alegreya"; src: url("fonts/Alegreya-Regular.ttf"); }\n'
    opened, real = set(), Path.open
    monkeypatch.setattr(Path, "open", lambda path, *more, **named: opened.add(path) or real(path, *more, **named))
    styles._our_fonts.cache_clear()  # or an earlier test's fonts would serve, and none be opened
    Typesetter(tmp_path, fonts, "", east_asian=True).layout("<p>Text")
    ours = {path for path in opened if path.is_relative_to(BUNDLED)}
    assert {path.suffix for path in ours} >= {".css", ".ttf"}
    assert ours - set(files_of(PDFS)) == set(), ADD_THEM


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = tmp_path_factory.mktemp("package") / "builder"
    return shutil.copytree(BUNDLED.parent, copy, ignore=shutil.ignore_patterns("__pycache__"))


@pytest.mark.parametrize(
    ("file", "changed"),
    [
        ("systems/harmony/sim/new/step.py", {"simulations", "builds"}),
        ("systems/harmony/rules/__init__.py", {"simulations", "builds"}),
        ("model/game.py", {"simulations", "builds"}),
        ("outputs/pdf/layout/columns.py", {"pdfs", "builds"}),
        ("bundled/templates/fonts/Alegreya-Bold.ttf", {"pdfs", "builds"}),
        ("bundled/templates/preview/live.html", {"builds"}),
        ("bundled/site/assets/new.js", {"builds"}),
        ("bundled/schemas/new.json", {"builds"}),
        ("cli/main.py", {"builds"}),
        ("systems/harmony/sim/__pycache__/loop.nbi", set()),
    ],
)
def test_a_changed_file_changes_just_its_keys(package, monkeypatch, file, changed):
    monkeypatch.setattr(cache_keys, "_PACKAGE", package)
    before = fingerprints()
    (package / file).parent.mkdir(exist_ok=True)
    (package / file).write_text("changed")
    assert changed_since(before) == changed


@pytest.mark.parametrize(
    ("library", "changed"),
    [
        ("llvmlite", {"simulations", "builds"}),
        ("Pillow", {"pdfs", "builds"}),
        ("msgspec", {"simulations", "pdfs", "builds"}),
        ("markdown_it_py", {"builds"}),
    ],
)
def test_a_changed_version_changes_just_its_keys(tmp_path, monkeypatch, library, changed):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / f"{library}-1.0.dist-info").mkdir()
    before = fingerprints()
    (tmp_path / f"{library}-1.0.dist-info").rename(tmp_path / f"{library}-1.1.dist-info")
    assert changed_since(before) == changed


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, only WeasyPrint may know where they are")
@pytest.mark.parametrize("missing", ["libpango-1.0.so.0", "libharfbuzz.so.0", "libharfbuzz-subset.so.0"])
def test_a_missing_system_library_changes_just_the_keys_of_print(monkeypatch, missing):
    before, load = fingerprints(), cache_keys.ctypes.CDLL
    monkeypatch.setattr(cache_keys.ctypes, "CDLL", lambda file: load("libabsent.so" if file == missing else file))
    assert changed_since(before) == {"pdfs", "builds"}
