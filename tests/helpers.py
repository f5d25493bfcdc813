"""Tiny throwaway games, and ways to read what is built from them."""

import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from textwrap import dedent

import pypdfium2
import pytest

from builder.diagnostics import Report
from builder.load.game import default_game
from builder.pipeline.checking import read_and_lint
from builder.pipeline.rating import simulation_job
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.balance import Trial
from builder.systems.harmony.sim.scenario import scenario_for, standard_party
from builder.systems.listed import readers

ROOT = Path(__file__).parent.parent
# Odds and encounter figures from a separate implementation of the rules.
FIGURES = json.loads((ROOT / "tests" / "figures.json").read_text())
DEFAULT_GAME = default_game(readers(), (), Report())
KINDS = DEFAULT_GAME.kinds
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork, process groups or limits")


def write(folder, files):
    """`files` maps names to text or bytes. A game.yaml is added if there is none."""
    for name, content in ({"game.yaml": "title: Test"} | files).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def problems(folder, overrides=()):
    report = Report()
    read_and_lint(folder, report, overrides)
    return report.diagnostics


def load(folder, overrides=()):
    report = Report()
    game = read_and_lint(folder, report, overrides)
    assert not report.has_errors, report.diagnostics
    return game


def reference_files(settings=""):
    """The two encounters of figures.json. JSON is YAML."""
    return {
        "game.yaml": f"title: Test\n{settings}",
        "encounters.yaml": json.dumps(list(FIGURES["encounters"].values())),
    }


def boss_files():
    """The bosses of figures.json, and its adventure."""
    ford = {key: FIGURES["adventures"][0][key] for key in ("name", "scenes")}
    return {"encounters.yaml": json.dumps(FIGURES["boss_encounters"]), "adventures.yaml": json.dumps(ford)}


def simulator_for(game, **options):
    return Simulator.for_job(simulation_job(game, **options))


def trial(game, encounter, goal, size, **options):
    party = standard_party(game, size, 1)
    return Trial(scenario_for(game, game.names.find(encounter)[0], goal, party), **options)


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def pdf_pages(path):
    """Each page's text, with words that were hyphenated at a line's end made whole."""
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
    return [" ".join(re.sub(r"‐\s*|[\x02\ufffe]", "", page).split()) for page in pages]


def pdf_text(path):
    return " ".join(pdf_pages(path))


def html_text(html):
    parts = []
    parser = HTMLParser()
    parser.handle_data = parts.append
    parser.feed(html.read_text(encoding="utf-8") if isinstance(html, Path) else str(html))
    return " ".join("".join(parts).split())


def pdf_words(path):
    """For each page, Poppler's (word, left, top, right, bottom)."""
    html = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, check=True, encoding="utf-8").stdout
    word = re.compile(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<')
    return [[(text, *map(float, box)) for *box, text in word.findall(page)] for page in html.split("<page ")[1:]]


def words(count, prefix="w"):
    """Text in which every word is different, so that a lost one shows."""
    return " ".join(f"{prefix}{number}x" for number in range(count))


def pdf_pictures(path):
    """For each page, the (left, bottom, right, top) of each picture that is made of dots."""
    pages = pypdfium2.PdfDocument(path)
    return [[one.get_bounds() for one in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])] for page in pages]


def pdf_image(path, page, scale=1):
    """`page` counts from 0."""
    return pypdfium2.PdfDocument(path)[page].render(scale=scale).to_pil().convert("RGB")


class NoCache:
    def recall(self, key, kind):
        return None

    def keep(self, key, value):
        pass
