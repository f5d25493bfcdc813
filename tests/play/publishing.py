"""One host, to which games and their later versions are published, and one browser that visits it."""

import shutil
from itertools import count

from builder import build_game
from tests.helpers import problems, write
from tests.player import ChromiumPlayer

SHEET = "play/character.html"
LIST = f"{SHEET}?who=all"
_BUILT = {}  # several tests publish the same versions


def changed(files, *replacements):
    """The game with each pair's first text replaced by its second, in every file."""
    for old, new in replacements:
        assert any(old in text for text in files.values()), old
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


class Host:
    def __init__(self, top, address, visit):
        self.top, self.address, self.visit = top, address, visit
        self.numbers = count()
        self.page = None

    def publish(self, files, at="game", base=None):
        """`base` is a game's folder that the files are laid over. Returns a player at the site, on no page yet."""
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
        if self.page is None:
            # With no service worker, each visit gets what was last published.
            self.page = self.visit(f"{self.address}/{at}/index.html", service_workers="block")
        return ChromiumPlayer(self.page, f"{self.address}/{at}")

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
