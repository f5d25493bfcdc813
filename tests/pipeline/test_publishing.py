"""`publish`, against a bare repository in a scratch folder."""

import subprocess

import pytest

from builder.pipeline import publishing
from builder.pipeline.delivery.branch import without_password
from builder.pipeline.publishing import pages_url
from tests.helpers import snapshot, write

FILES = {
    "game.yaml": "title: Ferry\nrules: false",
    "rules/open.md": "# Crossing\n\nOPENWORDS",
    "rules/plot.md": "---\naudience: gm\n---\n# Plot\n\nHUSH",
}


def git(folder, *arguments):
    identity = ["-c", "user.name=Ila", "-c", "user.email=ila@example.invalid"]
    ran = subprocess.run(["git", *identity, *map(str, arguments)], cwd=folder, capture_output=True, check=True)
    return ran.stdout.decode(errors="replace").strip()


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "my site.git")
    return tmp_path / "my site.git"


@pytest.fixture
def source(folder):
    return folder(FILES)


def files_on(remote):
    return git(remote, "ls-tree", "-r", "--name-only", "gh-pages").split("\n")


def everything_on(remote):
    return git(remote, "log", "--all", "--patch", "--text")


def commit_by_hand(remote, clone, files, *options):
    exists = bool(git(remote, "branch", "--list", "gh-pages"))
    git(remote.parent, "clone", *(["--branch", "gh-pages"] if exists else []), remote, clone)
    write(clone, {"game.yaml": None} | files)
    git(clone, "add", "--all")
    git(clone, "commit", *(options or ("-m", "By hand")))
    git(clone, "push", "--force", "origin", "HEAD:refs/heads/gh-pages")
    return git(remote, "rev-parse", "gh-pages")


def test_only_the_players_site_is_pushed(hexwright, source, remote):
    before = snapshot(source)
    ran = hexwright("publish", remote, source)
    assert ran.status == 0 and "Published the players' edition, without the GM's material (1 " in ran.out
    assert {"index.html", ".nojekyll", "rules/open.html", "downloads/rulebook.pdf"} <= set(files_on(remote))
    assert not [name for name in files_on(remote) if name.endswith((".yaml", ".md", "game.json")) or "plot" in name]
    assert "OPENWORDS" in everything_on(remote) and "HUSH" not in everything_on(remote)
    assert git(remote, "for-each-ref", "--format=%(refname)") == "refs/heads/gh-pages"
    assert snapshot(source) == before
    assert hexwright("publish", remote, source, "--edition", "full").status == 2


def test_what_is_hidden_later_is_not_left_in_the_history(hexwright, source, remote):
    assert hexwright("publish", remote, source, "--json").json["pushed"] is True
    assert hexwright("publish", remote, source, "--json").json["pushed"] is False
    write(source, FILES | {"rules/open.md": "---\naudience: gm\n---\nOPENWORDS", "rules/new.md": "# New"})
    assert hexwright("publish", remote, source).status == 0
    assert "rules/new.html" in files_on(remote) and "OPENWORDS" not in everything_on(remote)


@pytest.mark.parametrize("how", ["their own", "added to", "amended"])
def test_someone_elses_work_is_never_overwritten(hexwright, source, remote, tmp_path, how):
    if how != "their own":
        assert hexwright("publish", remote, source).status == 0
    options = ("--amend", "--no-edit") if how == "amended" else ()
    theirs = commit_by_hand(remote, tmp_path / "clone", {"blog.html": "Theirs"}, *options)
    ran = hexwright("publish", remote, source, "--json")
    (found,) = ran.json["diagnostics"]
    assert (ran.status, found["code"]) == (1, "cannot-publish")
    assert ("blog.html" if how == "added to" else "did not write") in found["message"]
    assert git(remote, "rev-parse", "gh-pages") == theirs


def test_a_push_during_the_build_is_not_overwritten(hexwright, source, remote, tmp_path, monkeypatch):
    build, theirs = publishing.build, []

    def slow_build(*arguments, **options):
        theirs.append(commit_by_hand(remote, tmp_path / "clone", {"blog.html": "Theirs"}))
        return build(*arguments, **options)

    monkeypatch.setattr(publishing, "build", slow_build)
    assert hexwright("publish", remote, source).status == 1
    assert [git(remote, "rev-parse", "gh-pages")] == theirs


def test_a_domain_that_github_added_is_kept(hexwright, source, remote, tmp_path):
    assert hexwright("publish", remote, source).status == 0
    commit_by_hand(remote, tmp_path / "clone", {"CNAME": "ferry.example"})
    for words in ("SECOND", "THIRD"):
        write(source, FILES | {"rules/open.md": words})
        assert hexwright("publish", remote, source).status == 0
        assert git(remote, "show", "gh-pages:CNAME") == "ferry.example"
        assert words in git(remote, "show", "gh-pages:rules/open.html")


def test_a_named_remote_and_the_authors_own_settings(hexwright, source, remote, tmp_path, monkeypatch):
    git(source, "init")
    git(source, "remote", "add", "web", f"../{remote.name}")
    write(
        tmp_path, {"game.yaml": None, "ignore": "*.pdf", "config": f"[core]\nexcludesFile={tmp_path.as_posix()}/ignore"}
    )
    before = snapshot(source)
    with monkeypatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
        patch.setenv("GIT_INDEX_FILE", str(source / ".git/index"))
        assert hexwright("publish", "web", source).status == 0
    assert "downloads/rulebook.pdf" in files_on(remote)
    assert snapshot(source) == before


def test_nothing_is_pushed_after_a_mistake(hexwright, source, remote, tmp_path):
    nowhere = hexwright("publish", tmp_path / "nowhere.git", source)
    assert nowhere.status == 1 and "check that the repository exists" in nowhere.out
    write(source, FILES | {"rules/open.md": "[[Nothing]]"})
    assert hexwright("publish", remote, source, "--strict").status == 1
    assert git(remote, "for-each-ref") == ""


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("https://github.com/Ila/ferry.git", "https://ila.github.io/ferry/"),
        ("git@github.com:ila/ila.github.io.git", "https://ila.github.io/"),
        ("https://notgithub.com/ila/ferry", None),
    ],
)
def test_the_address_of_the_pages(address, url):
    assert pages_url(address) == url


def test_a_password_is_not_shown():
    assert without_password("cannot use https://ila:word@host.invalid/a") == "cannot use https://host.invalid/a"
