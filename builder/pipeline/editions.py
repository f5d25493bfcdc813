"""An edition: the game without what its readers must not see. Of such an entry, only its name is left."""

from dataclasses import replace
from typing import Any, TypeVar

from msgspec import Struct, structs

from builder.diagnostics import WrongCall, suggest
from builder.model.balance import AdventureResult, Rated
from builder.model.entries import Chapter, Character, Class, Emotion, Entry, Hex, Power, Skill
from builder.model.game import Game
from builder.model.kinds import Field
from builder.model.names import slug
from builder.rules.in_use import rules_in_use

EDITIONS = ("full", "players")
# The fields that refer to entries, at any depth of an entry or of the rules, and the kind that each refers to.
_REFERENCES = {
    **dict.fromkeys(("class_", "classes"), "classes"),
    **dict.fromkeys(("skill", "skills"), "skills"),
    **dict.fromkeys(("ability", "abilities"), "abilities"),
    "specialty": "specialties",
    "items": "items",
    **dict.fromkeys(("stir", "feeling"), "emotions"),
    "afflict": "afflictions",
    **dict.fromkeys(("encounter", "one_of"), "encounters"),
}
_UNKNOWN_STEP = "?"
T = TypeVar("T")


def check_edition(edition: str) -> None:
    if edition not in EDITIONS:
        raise WrongCall(f'there is no edition called "{edition}"; {suggest(edition, EDITIONS)}')


def shows_balance(edition: str) -> bool:
    """Players see an encounter's rating, and not the figures behind it."""
    return edition == "full"


def without_drafts(game: Game) -> Game:
    return game.without(lambda entry: entry.draft)


def in_edition(game: Game, edition: str, drafts: bool = False) -> Game:
    """Simulate first: what is hidden has no numbers after this."""
    check_edition(edition)
    shown = game if drafts else without_drafts(game)
    if edition == "players":
        # Players must know what ongoing damage is, though they may not know who deals it.
        shown = replace(shown, hidden_rules=rules_in_use(shown)).without(lambda entry: entry.audience == "gm")
    rated = {one.id: game.rated[one.id] for one in shown.encounters if one.id in game.rated}
    weights = tuple(weight for weight in game.weights if weight.entry in shown.entries)
    adventures = {one.id: game.rated_adventures[one.id] for one in shown.adventures if one.id in game.rated_adventures}
    if not shows_balance(edition):
        rated, weights = {id_: Rated(found.goals) for id_, found in rated.items()}, ()
        adventures = {id_: _rating_only(found) for id_, found in adventures.items()}
    shown = replace(shown, edition=edition, rated=rated, rated_adventures=adventures, weights=weights)
    return _with_names_only(shown) if shown.hidden else shown


def _rating_only(result: AdventureResult) -> AdventureResult:
    return structs.replace(result, goals=(), figures=structs.replace(result.figures, scenes=()))


def _with_names_only(game: Game) -> Game:
    stubs = {address: _name_only(entry) for address, entry in game.hidden.items()}
    # An id may give away what the name does not, so references use the name instead, as an author's could.
    ids = {address: entry.name for address, entry in stubs.items() if entry.id != slug(entry.name)}
    by_name = {f"{stubs[address].kind}/{name}": stubs[address] for address, name in ids.items()}
    entries = {address: _referring_by_name(entry, game, ids) for address, entry in game.entries.items()}
    return replace(game, entries=entries, hidden=by_name | stubs, rules=_renamed(game.rules, "", ids))


def _name_only(entry: Entry) -> Entry:
    """With the other words that links may find it by. No output prints those."""
    names: dict[str, Any] = {key: getattr(entry, key) for key in ("kind", "id", "name", "aliases")}
    if isinstance(entry, Chapter):
        return structs.replace(entry, text="", tags=())
    if isinstance(entry, Emotion):
        return Emotion(**names, steps=entry.steps)
    # Templates ask a character's class for its parts, and must find it to have none.
    return type(entry)(**names) if isinstance(entry, Class | Skill | Power) else Entry(**names)


def _referring_by_name(entry: Entry, game: Game, ids: dict[str, str]) -> Entry:
    if isinstance(entry, Character):
        flower = tuple(tuple(_hex(one, game, ids) for one in row) for row in entry.flower)
        lists = {key: tuple(_hex(one, game, ids) for one in getattr(entry, key)) for key in ("emotions", "afflictions")}
        entry = structs.replace(entry, flower=flower, **lists)
    if not ids or isinstance(entry, Chapter):
        return entry
    return structs.replace(_renamed(entry, "", ids), extra=_declared(entry.extra, game.kinds[entry.kind].fields, ids))


def _declared(values: dict[str, Any], fields: tuple[Field, ...], ids: dict[str, str]) -> dict[str, Any]:
    renamed = {}
    for field in (field for field in fields if field.key in values):
        value = values[field.key]
        if not field.fields:
            renamed[field.key] = _renamed(value, field.type, ids)
        elif field.list:
            renamed[field.key] = [_declared(record, field.fields, ids) for record in value]
        else:
            renamed[field.key] = _declared(value, field.fields, ids)
    return renamed


def _hex(one: Hex, game: Game, ids: dict[str, str]) -> Hex:
    address = one.address
    if address not in game.hidden:
        return one
    if one.holds != "emotion":
        return structs.replace(one, id=ids.get(address, one.id))
    # The sheet names the step that is felt, and neither the emotion nor its other steps.
    steps = tuple(step if step == one.name else _UNKNOWN_STEP for step in one.steps)
    return structs.replace(one, id="", steps=steps)


def _renamed(value: T, kind: str, ids: dict[str, str]) -> T:
    """`kind` is what any text in `value` refers to."""
    renamed: Any = value
    if isinstance(value, str):
        renamed = ids.get(f"{kind}/{value}", value)
    elif isinstance(value, tuple | list):
        renamed = type(value)(_renamed(one, kind, ids) for one in value)
    elif isinstance(value, Struct):
        fields = structs.asdict(value).items()
        renamed = structs.replace(value, **{key: _renamed(one, _REFERENCES.get(key, ""), ids) for key, one in fields})
    result: T = renamed
    return result
