"""One host, to which games and their later versions are published, and one browser that visits it."""

import shutil
from itertools import count
from urllib.parse import unquote, urlsplit

from builder import build_game
from tests.helpers import problems, write
from tests.player import ChromiumPlayer

SHEET = "play/character.html"
LIST = f"{SHEET}?who=all"
_ORIGIN = "https://games.test"  # the browser is answered from disk, and nothing is sent
_BUILT = {}  # several tests publish the same versions


def changed(files, *replacements):
    """The game with each pair's first text replaced by its second, in every file."""
    for old, new in replacements:
        assert any(old in text for text in files.values()), old
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


class Host:
    def __init__(self, top, page):
        self.top, self.page = top, page
        self.numbers = count()
        page.route(f"{_ORIGIN}/**", self._answer)

    def _answer(self, route):
        route.fulfill(path=self.top / "host" / unquote(urlsplit(route.request.url).path).lstrip("/"))

    def publish(self, files, at="game", base=None):
        """`base` is a game's folder that the files are laid over. Returns a player of it, at whatever page was open."""
        key = (base, *sorted(files.items()))
        if key not in _BUILT:
            source = self.top / f"source{next(self.numbers)}"
            if base:
                shutil.copytree(base, source)
            outcome = build_game(write(source, files), source / "build", only=["site"], balance=False)
            assert outcome.ok, outcome.diagnostics
            _BUILT[key] = source / "build/site"
        shutil.rmtree(self.top / "host" / at, ignore_errors=True)
        shutil.copytree(_BUILT[key], self.top / "host" / at)
        return self.player(at)

    def player(self, at):
        return ChromiumPlayer(self.page, f"{_ORIGIN}/{at}")

    def file(self, text):
        path = self.top / f"file{next(self.numbers)}.yaml"
        path.write_text(text, encoding="utf-8")
        return path

    def errors_with(self, files, exported):
        """What `check` makes of the game, with an exported file put in it."""
        source = write(self.top / f"source{next(self.numbers)}", files | {"characters/exported.yaml": exported})
        return [found.message for found in problems(source) if found.severity == "error"]

    def forget_everything(self):
        self.page.evaluate("localStorage.clear()")
