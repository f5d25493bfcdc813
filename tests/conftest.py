import json
import os
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from hypothesis import settings

from builder import build_game
from builder.cli.main import main
from builder.outputs.processes import Workers
from tests.browser import chromium
from tests.helpers import load, write

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    os.environ["HEXWRIGHT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True, scope="session")
def one_pdf_worker(own_cache):
    """Starting workers takes longer than most tests' layouts. Tests that run the command have workers of their own."""
    shared = Workers(1)
    kept_running = SimpleNamespace(submit=shared.submit, shutdown=lambda kill_workers: None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("builder.outputs.pdf.printing.Workers", lambda count: kept_running)
        yield
    shared.shutdown(kill_workers=True)


@pytest.fixture
def folder(tmp_path):
    numbers = count()
    return lambda files: write(tmp_path / f"game{next(numbers)}", files)


@pytest.fixture
def game(folder):
    return lambda files, *overrides: load(folder(files), overrides)


@pytest.fixture
def built(folder):
    """Builds parts of a game, and returns the output folder. A layout warning fails the test."""

    def build(files, *only, **options):
        source = folder(files)
        outcome = build_game(source, source / "build", only=only, **{"balance": False} | options)
        assert outcome.ok, outcome.diagnostics
        assert not [found for found in outcome.diagnostics if found.code in ("layout", "missing-glyph")]
        return source / "build"

    return build


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def hexwright(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Ran(int(ended.value.code or 0), *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens an address. A console error or a request that leaves the machine fails the test."""
    faults, contexts = [], []

    def stay_here(route):
        if route.request.url.startswith("http://127.0.0.1:"):
            return route.continue_()
        faults.append(route.request.url)
        return route.abort()

    def open_(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.route(lambda url: url.startswith("http"), stay_here)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(address)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
