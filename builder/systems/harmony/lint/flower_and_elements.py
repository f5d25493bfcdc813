"""Finds the effects on the flower, on resonance rolls and on elemental dice that can never apply in this game."""

from collections.abc import Iterator

from builder.diagnostics import suggest
from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.model.names import fold
from builder.schema.referents import ANY
from builder.systems.harmony.model.conditions import SCALES
from builder.systems.harmony.model.effects import HOLDS, Effect, Neighbour
from builder.systems.harmony.model.entries import Power
from builder.systems.harmony.model.gains import GAINS, Part
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.rules.ruleset import ruleset_of

# The key at fault, why it can never apply, and the hint.
Fault = tuple[str, str, str]

_TO_GET: dict[Part | None, str] = {
    "flower": 'set "checks: resonance" in game.yaml',
    "resonance roll": 'set "checks: resonance" in game.yaml',
    "elemental dice": 'set "dice: elemental" under "encounters" in game.yaml',
}
_ON_THE_FLOWER = {"stir", "calm", "mend", "cure"}
_IN_RESONANCE = {"wider", "reroll", "nudge", "spare", "heal", "restore_magic", "refill_assist", *_ON_THE_FLOWER}
_BY_DICE_LEFT = {"extra_successes", "fewer_successes", "lower_difficulty"}


def flower_and_element_faults(effect: Effect, power: Power, game: Game) -> Iterator[Fault]:
    yield from _missing_parts(effect, game)
    yield from _resonance_faults(effect, power)
    yield from _nearness_faults(effect, power)
    yield from _element_faults(effect, game)
    yield from _flower_faults(effect, game)


def _missing_parts(effect: Effect, game: Game) -> Iterator[Fault]:
    needs = {gain: GAINS[gain].needs for gain in effect.gains}
    if effect.when == "resonance":
        needs["when"] = "resonance roll"
    if effect.next_to:
        needs["next_to"] = "flower"
    if effect.per:
        needs["per"] = SCALES[effect.per].needs
    for key, part in needs.items():
        if part and part in _TO_GET and not ruleset_of(rules_of(game)).has(part):
            yield key, f"the game has no {part}", f'remove "{key}", or {_TO_GET[part]}'


def _resonance_faults(effect: Effect, power: Power) -> Iterator[Fault]:
    for gain in effect.gains:
        if GAINS[gain].timing == "resonance" and effect.when not in (None, "resonance"):
            yield "when", f'"{gain}" is for resonance rolls, which are made outside encounters', 'remove "when"'
        if effect.when == "resonance" and gain not in _IN_RESONANCE:
            hint = 'help the roll with "wider", "reroll", "nudge" or "spare", or remove "when"'
            yield gain, f'"{gain}" does nothing in a resonance roll', hint
    if not effect.is_for_resonance:
        return
    if power.kind == "afflictions":
        key = "when" if effect.when else effect.gains[0]
        yield key, "a hex with an affliction is never one of a roll's three", "give the effect to something else"
    if effect.facet:
        yield "facet", "a resonance roll has no Facet", 'remove "facet"'
    for key in ("goal", "against", "from_round"):
        if getattr(effect, key):
            yield key, "a resonance roll is made outside encounters", f'remove "{key}"'
    if effect.per_element or effect.per == "advance made":
        yield "per", "a resonance roll has no elements and makes no advances", 'remove "per"'


def _nearness_faults(effect: Effect, power: Power) -> Iterator[Fault]:
    if effect.next_to and power.kind not in HOLDS.values():
        hint = 'give the effect to an item or an emotion, or ask for an emotion with "feeling"'
        yield "next_to", f"{power.name} lies in no hex, so nothing is next to it", hint
    if effect.per == "neighbour" and not effect.next_to:
        yield "per", "nothing says which neighbours count", 'add a line such as "next_to: emotions"'


def _element_faults(effect: Effect, game: Game) -> Iterator[Fault]:
    if not effect.per_element:
        return
    dice = f"the {Terms(game)(effect.per_element)} dice that are left"
    for gain in effect.gains:
        if GAINS[gain].timing == "at once" and effect.when not in ("contribute", "advance"):
            yield "per", f"{dice} are counted only just after a roll", 'add "when: contribute" or "when: advance"'
        elif GAINS[gain].timing != "at once" and gain not in _BY_DICE_LEFT:
            hint = 'give "extra_successes" or "lower_difficulty" instead, or remove "per"'
            yield "per", f'"{gain}" is not counted just after a roll, so it cannot go by {dice}', hint


def _flower_faults(effect: Effect, game: Game) -> Iterator[Fault]:
    if effect.mend and not rules_of(game).resonance.dots:
        yield "mend", "an item is destroyed by its first dot", 'remove "mend", or raise "dots" under "flower"'
    if effect.calm == ANY and has_none("emotions", game):
        yield "calm", "the game has no emotions", "add one to emotions"
    if effect.when == "down" and effect.target == "self" and _ON_THE_FLOWER & {*effect.gains} and not effect.revive:
        yield "when", "someone who is down gains nothing of this", 'use "when: hurt", or add "target: party"'


def has_none(kind: str, game: Game) -> bool:
    return game.whole(kind) and not game.of(kind)


def unfitted_neighbours(effect: Effect, game: Game) -> Iterator[tuple[int, str, str]]:
    """Find each word of a `next_to` that nothing can fit. Give its place, the reason and a hint."""
    for at, wanted in enumerate(effect.next_to):
        if wanted.tag:
            yield from ((at, *words) for words in _unknown_tag(wanted, game))
        elif wanted.holds in ("item", "emotion", "skill") and has_none(HOLDS[wanted.holds], game):
            yield at, f"the game has no {HOLDS[wanted.holds]}", f"add one to {HOLDS[wanted.holds]}"


def _unknown_tag(wanted: Neighbour, game: Game) -> Iterator[tuple[str, str]]:
    if not all(game.whole(kind, "tags") for kind in HOLDS.values()):
        return
    tags = {fold(tag): tag for kind in HOLDS.values() for entry in game.of(kind) for tag in entry.tags}
    if fold(wanted.tag) in tags:
        return
    known = [*game.names.known(HOLDS.values()), *tags.values(), *HOLDS.values(), "empty"]
    hint = suggest(wanted.tag, known, 'add the word to the "tags" of an item, an emotion, a Skill or an affliction')
    if others := [entry for entry in game.names.find(wanted.tag) if entry.kind not in HOLDS.values()]:
        hint = f'"{others[0].name}" is one of the {others[0].kind}, which no hex holds'
    yield f'nothing that a hex can hold is called "{wanted.tag}", or has that tag', hint
