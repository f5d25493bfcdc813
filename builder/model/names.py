"""How names become ids, and how a typed name finds its entry."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from builder.model.entries import Chapter, Entry

_STRAIGHT = str.maketrans("‘’ʼ“”–—‐", "'''\"\"---")
_ID_BYTES = 200  # file names may have 255
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)", re.IGNORECASE)
# What a file's name may have around its words: "03-" before them, or Notion's id after.
ORDER_NUMBER = re.compile(r"^\d+[\s._-]+(?=\S)")
NOTION_ID = re.compile(r" [0-9a-f]{32}$")
_PLURAL_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ice", "ouse"),
    ("i", "us"),
    ("ae", "a"),
)
INDEX_NAMES = ("index", "_index", "readme")  # of the page that stands for its folder


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """Drop the differences that nobody means: letter case, spacing, curly quotes."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_STRAIGHT).split())


@lru_cache(maxsize=65536)
def slug(name: str) -> str:
    """Make an id of a name: its letters and digits, of any script, joined by hyphens."""
    plain = unicodedata.normalize("NFKC", name).lower().translate(_STRAIGHT).replace("'", "")
    kept = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in plain)
    return "-".join(kept.split()).encode()[:_ID_BYTES].decode(errors="ignore")


@lru_cache(maxsize=4096)
def key_of(word: str) -> str:
    """Make a key of a word, so that `Spell Pieces`, `spell-pieces` and `spell_pieces` are one."""
    return fold(word.replace("-", " ").replace("_", " ")).replace(" ", "_")


def word_key(word: str) -> str:
    """Give what a choice or a text is compared by. A hyphen between letters is a space; other signs count."""
    return re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])", " ", fold(word).replace("−", "-"))


def flexible(words: str) -> str:
    """Give a pattern for these words, wherever their lines may be broken."""
    return r"\s+".join(map(re.escape, words.split()))


def singulars(name: str) -> list[str]:
    """List what a name could be the English plural of, as "Wolves of Winter" is of "Wolf of Winter"."""
    return [
        name[: found.start()] + one + name[found.end() :]
        for many, one in _PLURAL_ENDINGS
        for found in re.finditer(rf"{many}\b", name, re.IGNORECASE)
    ]


def current_name(typed: str, renamed: Mapping[str, str]) -> str:
    """Give the name that a former one has become, or else the word as it is."""
    return next((new for old, new in renamed.items() if fold(old) == fold(typed)), typed)


def portable(path: str) -> str:
    """Put an underscore after each name that Windows keeps for a device, such as "con", whatever its ending.

    No id has an underscore to clash with.
    """
    steps = []
    for step in path.split("/"):
        device = _WINDOWS_DEVICE.match(step)
        steps.append(f"{device[0]}_{step[device.end() :]}" if device else step)
    return "/".join(steps)


def _without_copies(found: list[Entry]) -> list[Entry]:
    if len(found) == 1:
        return found
    return [entry for entry in found if not any(map(entry.is_copy_of, found))]


class Names:
    """Finds entries by id, name, `kind/id`, alias or step."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._current: dict[str, list[Entry]] = defaultdict(list)
        self._former: dict[str, list[Entry]] = defaultdict(list)
        # A chapter that is only part of a file must not take a name from an entry, as a heading could not.
        self._parts: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            words = {fold(word) for word in (entry.id, entry.name, *entry.step_names)}
            as_part: set[str] = set()
            if isinstance(entry, Chapter) and entry.continues:
                as_part = words
                words = set()
            elif isinstance(entry, Chapter) and entry.overtitle:
                as_part = words
                words = {fold(entry.id), fold(entry.overtitle)}
            for word in words:
                self._current[word].append(entry)
            for word in as_part:
                self._parts[word].append(entry)
            for word in set(map(fold, entry.aliases)):
                self._former[word].append(entry)

    def find(self, typed: str, kinds: Collection[str] | None = None) -> list[Entry]:
        """Find every entry that `typed` could mean. A current name beats a former one."""
        word = fold(typed)
        for table in (self._current, self._former, self._parts if kinds else {}):
            if found := [entry for entry in table.get(word, ()) if kinds is None or entry.kind in kinds]:
                return _without_copies(found)
        kind, slash, rest = word.partition("/")
        if slash and (kinds is None or kind in kinds):
            found = self.find(rest, [kind])
            by_id = [entry for entry in (*found, *self._parts.get(rest, ())) if entry.address == word]
            return by_id[:1] or [entry for entry in found if fold(entry.id) == rest] or found
        return []

    def known(self, kinds: Collection[str] | None = None) -> list[str]:
        """List the names to suggest from."""
        chosen = [entry for entry in self.entries if kinds is None or entry.kind in kinds]
        steps = [step for entry in chosen for step in entry.step_names]
        return [entry.name for entry in chosen] + steps
