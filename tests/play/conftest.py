import os
from contextlib import ExitStack

import pytest

from builder import build_game
from tests.browser import hosting
from tests.helpers import write
from tests.play.games import GAMES
from tests.play.publishing import Host
from tests.player import ChromiumPlayer

OTHER_BROWSER = os.environ.get("HEXWRIGHT_BROWSER")  # set by ./run browsers


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    """Builds each of GAMES when it is first asked for."""
    top = tmp_path_factory.mktemp("play")

    def site(name):
        if not (top / name).exists():
            assert build_game(write(top / name, GAMES[name]), top / name / "build", only=["site"], balance=False).ok
        return top / name / "build/site"

    return site


@pytest.fixture
def player(request, sites):
    """A new browser, with nothing saved, at a game's site. It is opened from disk unless it is `hosted`."""
    with ExitStack() as stack:

        def start(game, path, hosted=False, **options):
            folder = sites(game) if isinstance(game, str) else game
            site = stack.enter_context(hosting(folder)) if hosted else folder.as_uri()
            if OTHER_BROWSER:
                from tests.other_browsers import SeleniumPlayer, launched

                return SeleniumPlayer(stack.enter_context(launched(OTHER_BROWSER)), site).open(path)
            return ChromiumPlayer(request.getfixturevalue("visit")(f"{site}/{path}", **options), site)

        yield start


@pytest.fixture
def host(tmp_path, visit):
    # With no service worker, each visit gets what was last published.
    return Host(tmp_path, visit("about:blank", service_workers="block"))
