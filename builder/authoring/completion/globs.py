"""Which files each schema is for.

The editor tries a glob against the end of a file's whole path, wherever the game's folder may be in it. So
`/tables.yaml` takes in `items/tables.yaml` too, and each schema must disown what is in the others' folders.
"""

import os
import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from urllib.parse import quote

from builder.diagnostics import Report
from builder.load.folder import YAML, is_asset, list_files
from builder.load.playtests import playtest_schema
from builder.model.game import Game
from builder.model.kinds import CHAPTERS
from builder.model.names import slug
from builder.model.playtests import PLAYTESTS

_NOT_ENTRIES = (CHAPTERS, "art", "fonts", "templates", "build", ".github")


def globs_for(game: Game) -> dict[str, list[str]]:
    """List each schema's globs, by its name.

    Other spellings, such as `Items/` or `.YML`, are included once the game has them.
    """
    names = {name: [name] for name in ("game", "kinds", *game.kinds)}
    if playtest_schema(game.rules, game.kinds):
        names[PLAYTESTS] = [PLAYTESTS]
    endings = list(YAML)
    for path in (PurePosixPath(name) for name in list_files(game.folder, Report()) if not is_asset(name)):
        top = path.parts[0] if len(path.parts) > 1 else path.stem
        if path.suffix.lower() in YAML and slug(top) in names:
            names[slug(top)].append(top)
            endings.append(path.suffix)
    ending = "." + _any_of(suffix[1:] for suffix in endings)
    folders = {name: spelt for name, spelt in names.items() if name != "game"}
    folder_names = [word for spelt in folders.values() for word in spelt]
    root = _root_glob(game, {*_NOT_ENTRIES, *folder_names})
    globs = {}
    for name, spelt in names.items():
        own = _any_of(spelt)
        places = [] if name == "kinds" else [f"{own}{ending}"]
        if name != "game":
            places.append(f"{own}/**/*{ending}")
        other_folders = [word for other in folders if other != name for word in folders[other]]
        others = _any_of([*other_folders, *_NOT_ENTRIES])
        included = [f"{root}/{place}" for place in places]
        excluded = [f"!{root}/{others}/**/{place}" for place in places]
        schema_name = "kind" if name == "kinds" else name
        globs[schema_name] = included + excluded
    return globs


def first_globs(name: str) -> list[str]:
    """List the globs that Hexwright 0.1.0 wrote, and kept no record of."""
    fixed = {"game": ["/game.yaml"], "kind": ["/kinds/*.yaml"]}
    return fixed.get(name, [f"/{name}.yaml", f"/{name}/**/*.yaml", f"!/kinds/{name}.yaml"])


def _root_glob(game: Game, folders: set[str]) -> str:
    """Name the game's folder, but only if a folder above it would be taken for one of its own.

    Otherwise the globs leave it out, so that the game can be renamed.
    """
    return f"/{_any_of([game.folder.name])}" if folders.intersection(game.folder.parts) else ""


def _any_of(words: Iterable[str]) -> str:
    """Write a glob that matches any of these words.

    The path that a glob meets is a URI's, in which a space is %20; but not every editor sends it so.
    """
    forms = []
    for word in words:
        forms.append(re.sub(r"[^\w .-]", "?", word))
        forms.append(quote(os.fsencode(word)))
    distinct = list(dict.fromkeys(forms))
    if len(distinct) == 1:
        return distinct[0]
    return "{" + ",".join(distinct) + "}"
