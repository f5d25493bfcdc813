"""`schemas`: completion in an editor, filled in with this game's own words and kinds."""

import json
import os
from pathlib import Path

import msgspec

from builder.authoring.atomic_writes import write_whole
from builder.authoring.completion.globs import first_globs, globs_for
from builder.authoring.completion.schemas import entries_schema, file_schema
from builder.authoring.completion.settings import SECTION, LeftAlone, updated
from builder.authoring.completion.tables import as_typed
from builder.load.entries.table_columns import has_columns
from builder.load.playtests import playtest_schema
from builder.model.entries import Roll
from builder.model.game import Game
from builder.model.playtests import PLAYTESTS
from builder.schema.declared import schema_of
from builder.schema.referents import ANY_ROLL, CODES, one_of
from builder.schema.schemas import schema_for
from builder.source.files import inside
from builder.systems.listed import warning_codes

HOME = ".hexwright/schemas"
SETTINGS = ".vscode/settings.json"
# The settings as we last wanted them: it tells our globs from the author's, and is there to be copied from.
OUR_SETTINGS = ".hexwright/settings.json"


def write_schemas(game: Game) -> str | None:
    """Write the game's schemas, and point the editor at them.

    Return what is left for the author to do, if the editor's settings cannot be changed safely.
    """
    words = _choices(game)
    schemas = {name: file_schema(schema_for(name), words) for name in ("game", "kind")}
    for kind in game.kinds.values():
        entry = as_typed(schema_of(kind)) if has_columns(kind) else schema_of(kind)
        schemas[kind.id] = entries_schema(kind.id, entry, words)
    if of_a_playtest := playtest_schema(game.rules, game.kinds):
        schemas[PLAYTESTS] = entries_schema(PLAYTESTS, of_a_playtest, words)
    for name, schema in schemas.items():
        _write_json(game.folder / HOME / f"{name}.json", schema)
    extensions = game.folder / ".vscode/extensions.json"
    if not os.path.lexists(extensions):
        _write_json(extensions, {"recommendations": ["redhat.vscode-yaml"]})
    wanted = {f"./{HOME}/{name}.json": globs for name, globs in globs_for(game).items()}
    advice = None
    try:
        _write_settings(game.folder, wanted)
    except LeftAlone as reason:
        advice = (
            f"{SETTINGS} is left as it is, because {reason}.\n"
            f'For completion, copy the "{SECTION}" block of {OUR_SETTINGS} into it, in place of any older lines.'
        )
    _write_json(game.folder / OUR_SETTINGS, {SECTION: wanted})
    return advice


def _choices(game: Game) -> dict[str, tuple[str, ...]]:
    """Give the words that the editor offers for each "x-ref"."""
    choices = {one_of(CODES): tuple(warning_codes())}
    for word_list in game.word_lists:
        if word_list.words:
            choices[one_of(word_list.id)] = word_list.words
            choices[one_of(word_list.id, or_all=True)] = (*word_list.words, "all")
    choices[ANY_ROLL] = tuple(word for roll in game.all("rolls", Roll) for word in (roll.name, roll.id, roll.address))
    return choices


def _write_settings(folder: Path, wanted: dict[str, list[str]]) -> None:
    path = folder / SETTINGS
    if not os.path.lexists(path):
        _write_json(path, {SECTION: wanted})
        return
    if path.is_symlink() or not path.is_file() or not inside(folder, path):
        raise LeftAlone("it is not an ordinary file in the game's folder")
    try:
        text = path.read_bytes().decode()
        new_text = updated(text, wanted, _earlier_globs(folder, wanted))
        if new_text != text:
            write_whole(path, new_text.encode())
    except UnicodeError:
        raise LeftAlone("its encoding is not UTF-8") from None
    except OSError as error:
        raise LeftAlone(f"it cannot be changed ({error.strerror})") from None


def _earlier_globs(folder: Path, wanted: dict[str, list[str]]) -> dict[str, list[str]]:
    first = {path: first_globs(Path(path).stem) for path in wanted}
    try:
        last = json.loads((folder / OUR_SETTINGS).read_bytes())[SECTION]
        return {path: [*globs, *last.get(path, ())] for path, globs in first.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return first


def _write_json(path: Path, data: object) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(data), indent=2) + b"\n")
