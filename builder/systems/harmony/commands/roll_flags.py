"""Reads the flags of `odds` and `roll` that name entries, and tells what came of them."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

from builder.diagnostics import WrongCall, counted, listing, suggest
from builder.dice.mechanic import Inputs, Mechanic
from builder.lookup.selection import choose
from builder.lookup.terms import Terms
from builder.model.answers import Part
from builder.model.game import Game
from builder.model.names import fold
from builder.systems.harmony.balance.flowers import character_as_bearer
from builder.systems.harmony.commands.triads import choose_triad
from builder.systems.harmony.commands.using import Circumstances, choose_powers, effects_of, notes_on_member
from builder.systems.harmony.model.entries import Character, Encounter, Phase
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.rules.mechanics.flags import Note, RollFlags
from builder.systems.harmony.rules.mechanics.mechanic import HarmonyMechanic
from builder.systems.harmony.rules.mechanics.roll_effects import RollEffects
from builder.systems.harmony.rules.phases import affinities
from builder.systems.harmony.sim.scenario import member_from

_NAMING = ("using", "against", "phase", "character")
_LINE_WIDTH = 100
# The flags that only some ways to roll read, and those ways. "own" is any roll of a designer's.
_READ_BY = {
    "dice": ("pool", "own"),
    "needed": ("pool",),
    "facet": ("pool", "elemental", "own"),
    "skill": ("pool", "elemental", "own"),
    "key": ("pool", "elemental", "own"),
    "yang": ("elemental",),
    "yin": ("elemental",),
    "favourable": ("elemental",),
    "unfavourable": ("elemental",),
    "penalty": ("elemental",),
}


def with_entries_read(game: Game, mechanic: Mechanic, inputs: Inputs) -> dict[str, Any]:
    """Put what the named entries do to a roll in the place of their names."""
    typed = {name: inputs.flags[name] for name in _NAMING}
    flags = {name: value for name, value in inputs.flags.items() if name not in _NAMING}
    _refuse_what_does_not_apply(mechanic, inputs.flags)
    _refuse_flags_of_other_dice(mechanic, inputs)
    if not isinstance(mechanic, HarmonyMechanic) or not any(typed.values()):
        return flags
    encounter = choose(game, "encounters", typed["against"], Encounter) if typed["against"] else None
    has_faces = bool(inputs.faces) or isinstance(flags["yang"], str)
    season = rules_of(game).season(flags["season"])
    roll = Circumstances(game=game, mechanic=mechanic, season=season, encounter=encounter, has_faces=has_faces)
    used = choose_powers(game, typed["using"] or ())
    if typed["character"]:
        character = choose(game, "characters", typed["character"], Character)
        member = member_from(character, game)
        bearer = character_as_bearer(character, game)
        triad = choose_triad(game, character, flags["hexes"]) if flags["hexes"] else ()
        roll = roll._replace(bearer=bearer, triad=triad)
        return flags | {
            "character": character,
            "bearer": bearer,
            "hexes": triad,
            "used": tuple(one.power.address for one in used),
            "notes": tuple(notes_on_member(member, used, roll)),
        }
    effects, notes = effects_of(used, roll)
    flags |= {"effects": effects, "notes": tuple(notes)}
    if encounter and mechanic.face_names:
        flags |= _facing(game, encounter, typed["phase"], flags)
    return flags


def _refuse_what_does_not_apply(mechanic: Mechanic, flags: Mapping[str, Any]) -> None:
    is_resonance = isinstance(mechanic, HarmonyMechanic) and mechanic.uses_flower
    has_elements = mechanic.face_names is not None
    if flags["hexes"] and not flags["character"]:
        raise WrongCall("--hexes needs --character")
    if flags["phase"] and not (flags["against"] and has_elements):
        raise WrongCall("--phase needs --against, and elemental dice")
    if (flags["using"] or flags["against"]) and not mechanic.is_ours:
        raise WrongCall("--using and --against are for resonance, pool and elemental; for this roll, use --with")
    if flags["character"] and not is_resonance:
        raise WrongCall("--character is for the resonance roll; name what they use here with --using")
    if flags["against"] and is_resonance:
        raise WrongCall("a resonance roll is not made against an encounter, so it takes no --against")
    if flags["against"] and not has_elements and not flags["using"]:
        raise WrongCall("pool dice have no elements, so --against only tells --using which tags the encounter has")


def _refuse_flags_of_other_dice(mechanic: Mechanic, inputs: Inputs) -> None:
    given = {**inputs.flags, "dice": inputs.dice}
    for flag, families in _READ_BY.items():
        is_given = given[flag] is not None and given[flag] is not False
        if is_given and mechanic.family not in families:
            ours = listing(family for family in families if family != "own")
            raise WrongCall(f"--{flag} does not apply to this roll; it is for {ours} dice")


def _facing(game: Game, encounter: Encounter, typed_phase: str | None, flags: Mapping[str, Any]) -> dict[str, Any]:
    """Give the flags that an encounter sets: its elements, and its Yin dice unless those are given."""
    t = Terms(game)
    phase = _choose_phase(encounter, typed_phase) if typed_phase else Phase("", after=0)
    weak_to, resists = affinities(encounter, phase)
    effects: RollEffects = flags["effects"]
    found: dict[str, Any] = {"effects": effects._replace(weak_to=weak_to, resists=resists)}
    sentences = [
        f"{verb} {t.join(map(t, elements))}."
        for verb, elements in (("Weak to", weak_to), ("Resists", resists))
        if elements
    ]
    sentences = sentences or ["It is weak to no element, and resists none."]
    if flags["yin"] is None:
        found["yin"] = encounter.challenge if phase.challenge is None else phase.challenge
        found["unfavourable"] = flags["unfavourable"] or encounter.unfavourable
        dice = counted(found["yin"], f"{t('yin')} die", f"{t('yin')} dice")
        sentences.append(f"{dice}, and 1 for being unfavourable." if encounter.unfavourable else f"{dice}.")
    name = f"{encounter.name}, in {phase.name}" if typed_phase else encounter.name
    notes = [Note(name, line=" ".join(sentences), is_counted=True)]
    for later in () if typed_phase else encounter.phases:
        changes_dice = later.challenge is not None and flags["yin"] is None
        if changes_dice or affinities(encounter, later) != (weak_to, resists):
            remark = f'It is a later phase: add --phase "{later.name}".'
            notes.append(Note(f"{encounter.name}, in {later.name}", line="", is_counted=False, remark=remark))
    return found | {"notes": (*flags["notes"], *notes)}


def _choose_phase(encounter: Encounter, typed: str) -> Phase:
    for phase in encounter.phases:
        if fold(phase.name) == fold(typed):
            return phase
    hint = suggest(typed, [phase.name for phase in encounter.phases]) if encounter.phases else "it has none"
    raise WrongCall(f'{encounter.name} has no phase called "{typed}"; {hint}')


def report_on(flags: RollFlags) -> tuple[dict[str, Any], list[Part]]:
    """Tell what of the named entries was counted, and what was not: as JSON, and for the screen."""
    if not flags.notes and not flags.character:
        return {}, []
    taken = [note for note in flags.notes if note.is_counted]
    left = [note for note in flags.notes if not note.is_counted]
    data = {
        "counted": [{"name": note.name, "effect": note.line, "note": note.remark} for note in taken],
        "uncounted": [{"name": note.name, "effect": note.line, "why": note.remark} for note in left],
    }
    heading = "Counted, in the triads where they hold:" if flags.character else "Counted, as if all conditions hold:"
    if flags.hexes:
        heading = "Counted in this triad:"
    return data, [*_paragraph(heading, taken), *_paragraph("Not counted:", left)]


def _paragraph(heading: str, notes: Sequence[Note]) -> list[str]:
    lines = [" ".join(filter(None, (f"{note.name}:", note.line, note.remark))) for note in notes]
    wrapped = [fill(line, _LINE_WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines]
    return ["\n".join([heading, *wrapped, ""])] if notes else []
