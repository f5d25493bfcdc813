"""The cache's limit, and all that can go wrong with its folder."""

import os
import pickle
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import diskcache
import pytest

from builder.pipeline import cache
from builder.pipeline.cache import DiskCache
from builder.pipeline.cache_keys import PDFS, SIMULATIONS
from tests.helpers import needs_posix, snapshot


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def left_by_a_process(tmp_path_factory):
    left = tmp_path_factory.mktemp("left")
    python('DiskCache(SIMULATIONS).keep("key", "kept")', HEXWRIGHT_CACHE=str(left)).wait()
    return left


@pytest.fixture
def database(home, left_by_a_process):
    """A closed one, in which "key" is "kept"."""
    shutil.copytree(left_by_a_process, home)
    assert [path.name for path in (home / "store").iterdir()] == ["cache.db"]
    return home / "store/cache.db"


def python(code, **variables):
    imports = "from builder.pipeline.cache import DiskCache\nfrom builder.pipeline.cache_keys import SIMULATIONS\n"
    return subprocess.Popen([sys.executable, "-c", imports + code], env=os.environ | variables)


def execute(database, statement, *values):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute(statement, values)


def test_a_result_is_kept_for_its_own_sort(database):
    assert [DiskCache(sort).recall("key", str) for sort in (SIMULATIONS, PDFS)] == ["kept", None]


def test_the_limit_holds_and_the_least_recently_used_go_first(home, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT", 1_000_000)
    results = DiskCache(SIMULATIONS)
    results.keep("in use", b"first")
    for number in range(300):
        results.keep(number, bytes(10_000))
        assert results.recall("in use", bytes) == b"first"
    results.keep("large", bytes(400_000))
    results.keep("too large", bytes(1_100_000))
    keys = (0, 230, 299, "large", "too large")
    assert [key for key in keys if results.recall(key, bytes)] == [299, "large"]
    execute(home / "store/cache.db", "PRAGMA wal_checkpoint(TRUNCATE)")  # as when the last command ends
    assert 800_000 < sum(map(len, snapshot(home).values())) < 1_040_000  # SQLite's index of locks has 32 kB


DAMAGE = {
    "a changed value": lambda file: file.write_bytes(file.read_bytes().replace(b"kept", b"kelp")),
    "no database": lambda file: file.write_bytes(b"damaged" * 1000),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:9000]),
    "a torn table": lambda file: file.write_bytes(file.read_bytes()[:-12288] + b"\xff" * 12288),
    "a lost column": lambda file: execute(file, "ALTER TABLE Cache DROP COLUMN mode"),
    "a strange setting": lambda file: execute(file, "INSERT INTO Settings VALUES ('disk_strange', 1)"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_what_is_damaged_is_made_again(database, damage):
    DAMAGE[damage](database)
    results = DiskCache(SIMULATIONS)
    assert results.recall("key", str) is None
    results.keep("key", "again")
    assert DiskCache(SIMULATIONS).recall("key", str) == "again"


class Touches:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("where", ["in the database", "in a file"])
def test_a_planted_pickle_is_never_unpickled(database, tmp_path, where):
    sign, file = tmp_path / "unpickled", tmp_path / "planted"
    file.write_bytes(pickle.dumps(Touches(sign)))
    value = file.read_bytes() if where == "in the database" else None
    execute(
        database, "UPDATE Cache SET mode = ?, value = ?, filename = ?", diskcache.core.MODE_PICKLE, value, str(file)
    )
    results = DiskCache(SIMULATIONS)
    assert (results.recall("key", str), sign.exists()) == (None, False)
    with diskcache.Cache(database.parent) as trusting:
        trusting.get(next(iter(trusting)))
    assert sign.exists(), "left to itself, the library does unpickle it"
    results.keep("key", "again")
    assert (results.recall("key", str), file.exists()) == ("again", True)


def test_an_unwritable_cache_only_costs_time(home):
    home.write_text("a file in the folder's place")
    results = DiskCache(SIMULATIONS)
    results.keep("key", "kept")
    assert results.recall("key", str) is None


@needs_posix
def test_a_full_disk_loses_nothing_that_was_kept(database):
    code = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))
results = DiskCache(SIMULATIONS)
results.keep("large", bytes(1_000_000))
assert (results.recall("large", bytes), results.recall("key", str)) == (None, "kept")
"""
    assert python(code).wait() == 0


def test_a_busy_database_is_not_taken_for_a_damaged_one(database):
    results = DiskCache(SIMULATIONS)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert results.recall("key", str) is None
    assert results.recall("key", str) == "kept"


def test_threads_and_processes_share_a_new_cache():
    code = """
from concurrent.futures import ThreadPoolExecutor
from builder.pipeline import store
store._SETTINGS["timeout"] = 60  # a slow machine must not make it give up
results = DiskCache(SIMULATIONS)
def use(number):
    results.keep(number, str(number))
    assert results.recall(number, str) == str(number)
list(ThreadPoolExecutor(8).map(use, range({start}, {start} + 100)))
"""
    processes = [python(code.format(start=start)) for start in (0, 50, 100)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    results = DiskCache(SIMULATIONS)
    assert [results.recall(number, str) for number in range(200)] == [str(number) for number in range(200)]
