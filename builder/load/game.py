"""The steps of loading, in order."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from builder.codes import WARNINGS
from builder.diagnostics import Report
from builder.load.art_pages.reader import with_art_pages
from builder.load.assemble import assemble_game
from builder.load.chapters.art import with_chapter_art
from builder.load.chapters.reader import read_chapters
from builder.load.contents import order_contents
from builder.load.dice import DiceChecker
from builder.load.entries.catalogue import Catalogue, TooManyEntries, add_entries, read_kind
from builder.load.entries.references import References
from builder.load.entries.rolls import read_rolls
from builder.load.field_rolls import place_rolls
from builder.load.folder import is_asset, list_files, settings_files, sort_files
from builder.load.kinds import built_in_kinds, read_kinds
from builder.load.lines import with_checked_lines
from builder.load.page import check_page
from builder.load.playtests import check_playtests
from builder.load.prose.former_names import warn_of_former_names
from builder.load.prose.links import ProseChecker
from builder.load.prose.secrets import without_notes
from builder.load.prose.ties import has_gm_parts, prose_ties
from builder.load.settings import bare_settings, is_newer_format, read_settings, settings_from
from builder.load.shadowing import with_kinds_yielding
from builder.load.system_reader import SystemReader
from builder.load.terms import check_terms
from builder.load.theme import with_checked_theme
from builder.lookup.file_paths import index_pictures
from builder.model.game import SETTINGS, Game
from builder.model.gm_fields import gm_field_paths
from builder.model.kinds import Kind
from builder.model.rules import Rules, WordList
from builder.model.work import counting
from builder.schema.record import Record
from builder.source.nodes import Node


class Incoming(NamedTuple):
    """Entries that are not in a file yet, checked as if they were. `instead_of` names files to read no more."""

    kind: str
    nodes: list[Node]
    instead_of: Collection[str] = ()


class Sources(NamedTuple):
    """A game, with what was typed for it: game.yaml, each file in kinds/ by its id, and each entry by its address."""

    game: Game
    settings: Record
    kinds: dict[str, Record]
    entries: dict[str, Record]
    playtests: Sequence[Record] = ()

    @property
    def records(self) -> list[Record]:
        return [self.settings, *self.kinds.values(), *self.entries.values(), *self.playtests]


def read_game(
    folder: Path,
    readers: Sequence[SystemReader],
    report: Report,
    overrides: Sequence[str] = (),
    incoming: Incoming | None = None,
) -> Game | None:
    """Read as much of a game as can be read. It is whole and valid only if `report` has no errors."""
    sources = read_sources(folder, readers, report, overrides, incoming)
    return sources.game if sources else None


def read_sources(
    folder: Path,
    readers: Sequence[SystemReader],
    report: Report,
    overrides: Sequence[str] = (),
    incoming: Incoming | None = None,
) -> Sources | None:
    """Read a game with those of `readers` whose systems it uses, and keep what was typed for it."""
    typed_settings = _read_known_format(folder, overrides, report)
    if typed_settings is None:
        return None
    settings = settings_from(typed_settings)
    in_use = [reader for reader in readers if reader.is_used_by(typed_settings)]
    every_file = list_files(folder, report)
    replaced = incoming.instead_of if incoming else ()
    names = [name for name in every_file if not is_asset(name) and name not in replaced]
    declared = read_kinds(folder, names, in_use, settings.renamed.get("fields", {}), report)
    for kind in declared.kinds.values():
        if roles := tuple(role for reader in in_use for role in reader.roles_of(kind, typed_settings)):
            declared.kinds[kind.id] = replace(kind, roles=roles)
    files = sort_files(names, declared.kinds, report)

    catalogue = Catalogue()
    for kind_id, text in declared.misplaced.items():
        catalogue.note_unread(kind_id, text)
    stand_ins = [typed for typed in settings.core_rules.values() if isinstance(typed, str)]
    read_chapters(folder, files.chapters, stand_ins, catalogue, report)
    try:
        for kind in declared.kinds.values():
            # Against a kind whose own file has errors, its entries' errors could all be follow-ons.
            heard = Report() if kind.id in declared.faulty else report
            read_kind(folder, kind, files.entries.get(kind.id, []), catalogue, heard)
            if incoming and incoming.kind == kind.id:
                add_entries(incoming.nodes, kind, catalogue, report)
    except TooManyEntries:
        return None
    dice = _check_dice(catalogue, declared.kinds["rolls"], report)

    rules = {reader.name: reader.read_rules(typed_settings, declared.kinds, catalogue, report) for reader in in_use}
    references = References(
        folder=folder,
        settings=settings,
        kinds=declared.kinds,
        word_lists=_sound_word_lists(rules, typed_settings),
        warnings=[*WARNINGS, *(code for reader in readers for code in reader.warnings)],
        catalogue=catalogue,
        report=report,
    )
    for record in (typed_settings, *catalogue.nameless):
        references.resolve(record)
    for reader in in_use:
        rules[reader.name] = reader.resolve_rules(rules[reader.name], typed_settings, references)
    catalogue.nameless += declared.records.values()

    game = assemble_game(typed_settings, rules, in_use, references)
    for reader in in_use:
        game = reader.with_defaults(game)
    game = with_kinds_yielding(game)
    game = without_notes(game, (typed_settings, *catalogue.records.values(), *catalogue.nameless), report)
    game = with_checked_lines(game, declared.records, declared.faulty, report)
    game = replace(game, pictures=index_pictures(every_file))
    game = with_chapter_art(game, report)
    game = order_contents(game, catalogue, report)
    game = with_art_pages(game, declared, report)
    game = with_checked_theme(game, report)
    check_page(game, report)
    _check_prose(ProseChecker(game, catalogue, dice, report), typed_settings)
    if not report.has_errors:
        game = _with_prose_ties(game, typed_settings, catalogue)
    _check_legality(game, in_use, report)
    place_rolls(game, declared, report)
    sources = Sources(game=game, settings=typed_settings, kinds=declared.records, entries=catalogue.records)
    warn_of_former_names(game, sources.records, report)
    return sources._replace(playtests=check_playtests(files.playtests, game, references))


def _read_known_format(folder: Path, overrides: Sequence[str], report: Report) -> Record | None:
    """Read game.yaml, unless there is none, or it is in a later format, whose keys would all be mistakes here."""
    names = settings_files(folder)
    if not names:
        read_settings(folder, [], overrides, report)
        return None
    early = Report()
    settings = read_settings(folder, names, overrides, early)
    if is_newer_format(settings, report):
        return None
    report.add(*early.diagnostics)
    return settings


def _check_dice(catalogue: Catalogue, rolls: Kind, report: Report) -> DiceChecker:
    dice = DiceChecker(report)
    if not rolls.replaces_ours:
        read_rolls(catalogue, dice, report)
    for record in (*catalogue.records.values(), *catalogue.nameless):
        dice.check_values(record)
    return dice


def _sound_word_lists(rules: dict[str, Rules[Any]], settings: Record) -> dict[str, WordList]:
    every = (word_list for one in rules.values() for word_list in one.word_lists)
    return {one.id: one for one in every if one.words and settings.places.sound(*one.path)}


def _check_legality(game: Game, readers: Sequence[SystemReader], report: Report) -> None:
    check_terms(game, report)
    for kind in game.kinds.values():
        for check in kind.checks:
            check(game, report)
    for reader in readers:
        reader.check(game, report)


def _check_prose(checker: ProseChecker, settings: Record) -> None:
    game, catalogue = checker.game, checker.catalogue
    for record in (settings, *catalogue.nameless):
        checker.check(record, here=None)
    for address, record in counting("Checking texts", catalogue.records.items()):
        checker.check(record, here=catalogue.stubs[address])
        game.uses[address].update(checker.uses.get(address, ()))
    checker.embeds.check()


def _with_prose_ties(game: Game, settings: Record, catalogue: Catalogue) -> Game:
    """Record what each text shows and links to. Only editions ask, so a game that hides nothing skips this."""
    records = {address: [record] for address, record in catalogue.records.items()}
    records[SETTINGS] = [settings, *catalogue.nameless]
    of_a_kind = (entry for entry in game.entries.values() if entry.kind in game.kinds)
    gm_fields = {entry.address: gm_field_paths(entry, game.kinds[entry.kind]) for entry in of_a_kind}
    hides_entries = any(entry.draft or entry.audience == "gm" for entry in game.entries.values())
    has_passages = any(
        has_gm_parts(text, catalogue.stubs.get(address), game)
        for address, some in records.items()
        for record in some
        for _, text in record.prose
    )
    if not (hides_entries or has_passages or any(gm_fields.values())):
        return game
    ties = {
        address: prose_ties(some, gm_fields.get(address, []), catalogue.stubs.get(address), game)
        for address, some in records.items()
    }
    return replace(game, prose_ties=ties)


def default_game(readers: Sequence[SystemReader], overrides: Sequence[str], report: Report) -> Game:
    """Make a game of our rules as they come, for rolling dice outside any game."""
    settings = bare_settings(overrides, report)
    in_use = [reader for reader in readers if reader.is_used_by(settings)]
    kinds = built_in_kinds(in_use)
    return Game(
        folder=Path(),
        settings=settings_from(settings),
        rules={reader.name: reader.read_rules(settings, kinds, Catalogue(), report) for reader in in_use},
        entries={},
        origins={SETTINGS: settings.places},
        kinds=kinds,
    )
