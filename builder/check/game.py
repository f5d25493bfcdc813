"""The steps of checking, in order."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from builder.check.assemble import assemble
from builder.check.chapters import read_chapters
from builder.check.characters import check_characters
from builder.check.classes import check_classes
from builder.check.contents import order_contents
from builder.check.effects import check_effects
from builder.check.emotions import check_emotions
from builder.check.entries import Shelf, TooManyEntries, read_kind, shelve_all
from builder.check.folder import list_files, settings_files, sort_files
from builder.check.kinds import read_kinds
from builder.check.links import Links
from builder.check.locating import index_pictures
from builder.check.numbers import check_numbers
from builder.check.record import Record
from builder.check.references import References
from builder.check.settings import bare_settings, is_newer_format, read_settings, rules_from, settings_from
from builder.check.tables import check_tables
from builder.check.terms import check_terms
from builder.check.theme import check_theme
from builder.diagnostics import Report
from builder.model.entries import Chapter, Entry
from builder.model.game import SETTINGS, Game, Origin
from builder.model.settings import Rules
from builder.source.nodes import Node


class Incoming(NamedTuple):
    """Entries that are not in a file yet, checked as if they were. `instead_of` names files to read no more."""

    kind: str
    nodes: list[Node]
    instead_of: Collection[str] = ()


def read_game(
    folder: Path, report: Report, overrides: Sequence[str] = (), incoming: Incoming | None = None
) -> Game | None:
    """The game as far as it can be read. It is whole and valid only if `report` has no errors."""
    if not (names := settings_files(folder)):
        read_settings(folder, [], overrides, report)
        return None
    early = Report()
    settings = read_settings(folder, names, overrides, early)
    if is_newer_format(settings, report):
        return None
    report.add(*early.diagnostics)
    rules, shelf = rules_from(settings, report), Shelf()
    names = [name for name in list_files(folder, report) if not incoming or name not in incoming.instead_of]
    declared = read_kinds(folder, names, report)
    files = sort_files(names, declared.kinds, report)
    stand_ins = [typed for typed in settings_from(settings).core_rules.values() if isinstance(typed, str)]
    read_chapters(folder, files.chapters, stand_ins, shelf, report)
    pictures = index_pictures(folder, names)
    try:
        for kind in declared.kinds.values():
            # Against a kind whose own file has errors, its entries' errors could all be follow-ons.
            heard = Report() if kind.id in declared.faulty else report
            read_kind(folder, kind, files.entries.get(kind.id, []), shelf, heard)
            if incoming and incoming.kind == kind.id:
                shelve_all(incoming.nodes, kind, shelf, report)
    except TooManyEntries:
        return None
    references = References(folder, rules, declared.kinds, settings.places, shelf, report)
    for record in (settings, *shelf.nameless):
        references.resolve(record)
    shelf.nameless += declared.records
    game = _assemble_game(folder, settings, _with_opening_skill(rules, settings, references), references)
    game = check_theme(order_contents(replace(game, pictures=pictures), shelf, report), report)
    _check_prose(game, settings, shelf, report)
    checks = [check_emotions, check_tables, check_numbers]
    if settings.places.sound("facets") and settings.places.sound("encounters"):
        checks.append(check_terms)
    # Against rules that are in doubt, every other finding could be a follow-on error.
    if all(settings.places.sound(key) for key in ("rules", *Rules.__struct_encode_fields__)):
        checks += [check_classes, check_characters, check_effects]
    for check in checks:
        check(game, report)
    return game


def _with_opening_skill(rules: Rules, settings: Record, references: References) -> Rules:
    if rules.encounters is None or rules.encounters.opening is None:
        return rules
    opening = rules.encounters.opening
    if opening.skill:
        skill = references.entry(opening.skill, ["skills"], settings.places.span("encounters", "opening", "skill"))
    else:
        skill = next(iter(references.names.find("Tactics", ["skills"])), None)
    opening = structs.replace(opening, skill=skill.id if skill else None)
    return structs.replace(rules, encounters=structs.replace(rules.encounters, opening=opening))


def _assemble_game(folder: Path, settings: Record, rules: Rules, references: References) -> Game:
    shelf = references.shelf
    entries: dict[str, Entry] = {}
    broken: dict[str, Entry] = {}
    uses: dict[str, set[str]] = {}
    for address, stub in shelf.stubs.items():
        record, references.used = shelf.records[address], []
        references.resolve(record)
        entry = stub if isinstance(stub, Chapter) else assemble(record, stub, references.kinds[stub.kind], references)
        (entries if entry else broken)[address] = entry or stub
        uses[address] = set(references.used)
    origins: dict[str, Origin] = {address: record.places for address, record in shelf.records.items()}
    origins[SETTINGS] = settings.places
    unread = frozenset((*shelf.unread, *(stub.kind for stub in broken.values())))
    return Game(
        folder, settings_from(settings), rules, entries, origins, (), references.kinds, broken, unread, uses=uses
    )


def _check_prose(game: Game, settings: Record, shelf: Shelf, report: Report) -> None:
    links = Links(game, shelf, report)
    for record in (settings, *shelf.nameless):
        links.check(record, None)
    for address, record in shelf.records.items():
        links.check(record, shelf.stubs[address])
        game.uses[address].update(links.uses.get(address, ()))
    links.embeds.check()


def default_game(overrides: Sequence[str], report: Report) -> Game:
    """Our rules as they come, for rolling dice outside any game."""
    settings = bare_settings(overrides, report)
    return Game(Path(), settings_from(settings), rules_from(settings, report), {}, {SETTINGS: settings.places})
