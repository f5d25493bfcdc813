import pytest

BAD = {"encounters/a.yaml": "name: A\ngoals: {Destroy: 3}\nactions:\n  - {name: Slam, cost: 3, block: Darring}"}


def test_a_diagnostic_reads_like_a_compilers(hexwright, folder):
    ran = hexwright("check", folder(BAD))
    assert ran.status == 1
    assert ran.out.splitlines()[:5] == [
        'error[unknown-facet]: this game has no Facet called "Darring"',
        "  encounters/a.yaml:4:34",
        "  4 |   - {name: Slam, cost: 3, block: Darring}",
        "    |                                  ^^^^^^^",
        '  hint: did you mean "Daring"?',
    ]


def test_json(hexwright, folder):
    (found,) = hexwright("check", folder(BAD), "--json").json["diagnostics"]
    place = {"severity": "error", "code": "unknown-facet", "file": "encounters/a.yaml", "line": 4, "column": 34}
    assert found.items() >= (place | {"hint": 'did you mean "Daring"?'}).items()


def test_a_warning_fails_only_a_strict_check(hexwright, folder):
    source = folder({"stray.yaml": "a: b"})
    assert [hexwright("check", source, *flags).status for flags in ([], ["--strict"])] == [0, 1]


def test_the_default_game_is_here_or_in_content(hexwright, folder, monkeypatch):
    source = folder({"game.yaml": None, "content/game.yaml": "title: Inner"})
    for place in (source, source / "content"):
        monkeypatch.chdir(place)
        assert hexwright("check").out.startswith("Inner")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--set", "elemental.qi=shutuot"], '"shutout"'),
        (["--set", "helth=3"], '"health"'),
        (["--set", "health"], "KEY=VALUE"),
        (["--only", "sight"], '"site"'),
        (["--paper", "a9"], "a4"),
    ],
)
def test_a_wrong_call_exits_with_2(hexwright, folder, flags, words):
    ran = hexwright("build", folder({}), *flags)
    assert (ran.status, words in ran.err) == (2, True)
