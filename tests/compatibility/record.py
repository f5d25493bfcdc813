"""Records what a release does, for the tests in this folder to hold every later one to.

Copy the last release's game/ into a new folder here, and add what the format has gained. Then, from the
repository's root, run this with the Python of a checkout of the release:

    CHECKOUT/.venv/bin/python -m tests.compatibility.record CHECKOUT tests/compatibility/NAME

A record is never made again, so the lists below may change freely for the next one.
"""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from tests.compatibility.observing import build_result, command_line, command_result, public_api
from tests.compatibility.playing import SESSIONS, shown
from tests.compatibility.running import DICE, build, copy_game, site_with
from tests.player import ChromiumPlayer

_KINDS = "classes abilities skills specialties emotions items afflictions characters encounters tables spells"
_KINDS += " adventures rolls beasts"
# Some flags check their own words, so only a run shows that each is still taken.
_CHOICES = {
    "--paper": "a4 letter",
    "--book": "a4 letter a5 6x9",
    "--theme": "classic modern ink",
    "--card-size": "poker tarot jumbo 63x88mm 2.5x3.5in",
    "--card-layout": "fronts duplex fold",
    "--card-art": "auto top bottom left right full none",
    "--card-ink": "light full",
    "--printer": "lulu drivethrurpg drivethrucards",
}
_FEW_FIGHTS = "--encounter wolves --party 3 --fights 50"
# Each list is run in order, in one copy of the game.
COMMANDS = {
    "check": [
        "check --no-balance --json",
        "check --no-balance --strict --json",
        "check --no-balance --set encounters.goals=Flee --json",
    ],
    "build": [
        "build --only data --no-balance --json",
        *(
            f"build --only data --no-balance {flag} {word}"
            for flag, words in _CHOICES.items()
            for word in words.split()
        ),
    ],
    "odds": [
        *(f"odds {roll} {form}" for roll in ("resonance", "pool", "elemental") for form in ("--json", "--csv")),
        "odds pool --facet 2 --skill --season 2 --key --needed 2 --json",
        "odds elemental --yang 3 --challenge 2 --favourable --unfavourable --penalty --json",
        *(f"odds {roll} {form}" for roll in ("Wade", "Haul", "Omens", "4d6kh3") for form in ("--json", "--csv")),
        "odds Wade --with depth=1 --json",
    ],
    "roll": [
        "roll resonance --seed 1 --json",
        "roll resonance --faces 1,6,4 --character ila --hexes 1,2,4 --json",
        "roll pool --dice 4 --needed 2 --seed 1 --json",
        "roll pool --faces 1,5,6 --json",
        "roll elemental --yang fire,water --yin metal --key --json",
        "roll elemental --facet 2 --skill --yin 2 --seed 1 --json",
        "roll Wade --with depth=1 --faces 6,2 --json",
        *(f"roll {roll} --seed 1 --json" for roll in ("Haul", "Omens", "4d6kh3")),
    ],
    "balance": [
        f"balance {_FEW_FIGHTS} --deep --json",
        f"balance {_FEW_FIGHTS} --tactics plain --gm both --season 2 --csv",
        "balance --encounter wolves --party ila --fights 50 --set encounters.dice=pool --json",
        "balance --encounter puddle --party 2-3 --fights 50 --tactics skilled --json",
        "balance --adventure the-crossing --party 3 --fights 50 --tactics plain --json",
    ],
    "weigh": [f"weigh --kind emotions --fights 50 {form}" for form in ("--json", "--csv")],
    "compare": [f"compare {_FEW_FIGHTS} --set encounters.advances=9 {form}" for form in ("--json", "--csv")],
    "playtest": [
        "playtest wolves --goal Destroy --tactics plain --json",
        "playtest the-crossing --tactics plain --json",
    ],
    "tune": ["tune flood --to trivial --set encounters.dice=pool --fights 200 --write --pick 1 --json"],
    "spreadsheets": [
        *(f"export {kind}-sheet.csv --kind {kind}" for kind in _KINDS.split()),
        "export spells-sheet.xlsx --kind spells --from .",
        "import items-sheet.csv --kind items --json",
        "import spells-sheet.xlsx --kind spells --into . --replace --json",
    ],
    "authoring": [
        "add item Lamp",
        "add spell Chill",
        "schemas",
        *(f"new new-{dice} --dice {dice}" for dice in ("pool", "elemental", "flower", "own", "none")),
    ],
}
BUILDS = {
    "everything": "--edition full --press --zip --card-formats sheets,single,png,tts",
    "players with pool dice": "--only site,data --edition players --no-balance --set encounters.dice=pool",
    "for a printer": "--only press --no-balance --set core_rules=false --book 6x9 --printer lulu",
}
# Those that docs/theming.md names.
TEMPLATES = (
    *("entries/entry.html", "entries/encounters.html", "entries/tables.html", "cards/card.html"),
    *("book/cover.html", "book/title.html", "book/back.html", "credits.html", "pages/home.html", "main.html"),
)


def record_builds(release, fresh_game):
    results = {}
    for name, flags in BUILDS.items():
        game = fresh_game()
        build(game, flags)
        results[name] = {"flags": flags, **build_result(game / "build")}
        if name == "everything":
            (release / "game.json").write_bytes((game / "build/game.json").read_bytes())
    return results


def record_commands(fresh_game):
    results = {}
    for name, commands in COMMANDS.items():
        game = fresh_game()
        results[name] = {command: command_result(game, command) for command in commands}
    return results


def record_templates(checkout, release):
    """An author starts from a copy of ours."""
    for name in TEMPLATES:
        source = checkout / "site/main.html" if name == "main.html" else checkout / "templates" / name
        copy = release / "templates" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(source.read_bytes())


def record_browser(release, game):
    from tests.browser import chromium  # it imports builder, which main() must choose first

    sites, results = {dice: site_with(game, dice) for dice in DICE}, {}
    with chromium() as browser:
        for name, (dice, path, play) in SESSIONS.items():
            page = browser.new_context().new_page()
            page.goto((sites[dice] / path).as_uri())
            you = ChromiumPlayer(page, "")
            play(you)
            storage = page.evaluate("({ ...localStorage })")
            page.reload()
            results[name] = {"dice": dice, "page": path, "storage": storage, "shown": shown(page)}
            if name == "sheet":
                (release / "character.yaml").write_text(you.export(), encoding="utf-8")
            if page.get_by_role("button", name="Undo").count():
                you.press("Undo")
                results[name]["shown after undo"] = shown(page)
    return results


def record_labels(checkout):
    labels = json.loads((checkout / "schemas/terms.schema.json").read_bytes())["properties"]
    return {label: about["default"] for label, about in labels.items()}


def record(checkout, release, scratch):
    def fresh_game():
        return copy_game(release, Path(mkdtemp(dir=scratch)))

    records = {
        "api": public_api(),
        "flags": command_line(),
        "labels": record_labels(checkout),
        "browser": record_browser(release, fresh_game()),
        "commands": record_commands(fresh_game),
        "builds": record_builds(release, fresh_game),
    }
    record_templates(checkout, release)
    for name, data in records.items():
        (release / f"{name}.json").write_text(_as_json(data) + "\n", encoding="utf-8")


def _as_json(data, indent=""):
    """A line for each fact, so that a record can be read and searched."""
    line = json.dumps(data, ensure_ascii=False)
    if len(line) <= 80 or not isinstance(data, dict | list):
        return line
    inner = indent + " "
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + _as_json(value, inner) for value in data) + f"\n{indent}]"
    pairs = (f"{inner}{_as_json(key)}: {_as_json(value, inner)}" for key, value in data.items())
    return "{\n" + ",\n".join(pairs) + f"\n{indent}}}"


def main():
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    checkout, release = (Path(argument).resolve() for argument in sys.argv[1:])
    sys.path.insert(0, str(checkout))
    import builder

    assert Path(builder.__file__).parent == checkout / "builder", f"builder comes from {builder.__file__}"
    with TemporaryDirectory() as scratch:
        os.environ["HEXWRIGHT_CACHE"] = str(Path(scratch, "cache"))
        record(checkout, release, scratch)


if __name__ == "__main__":
    main()
