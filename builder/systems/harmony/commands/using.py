"""What `--using`, `--against` and `--character` bring to a roll, and what of them is not counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from builder.diagnostics import WrongCall, listing, suggest
from builder.lookup.terms import Terms
from builder.model.game import Game
from builder.model.names import fold
from builder.systems.harmony.model.balance import Bearer
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Emotion, Encounter, Power
from builder.systems.harmony.model.gains import MAX_REROLLS
from builder.systems.harmony.model.game import all_powers
from builder.systems.harmony.rules.mechanics.flags import Note
from builder.systems.harmony.rules.mechanics.mechanic import HarmonyMechanic
from builder.systems.harmony.rules.mechanics.resonance.aids import Aids
from builder.systems.harmony.rules.mechanics.resonance.bearers import (
    AFTERWARDS,
    is_settled_by_the_sheet,
    needs_a_hex,
    resonance_gains,
    times_in,
    with_only,
)
from builder.systems.harmony.rules.mechanics.roll_effects import RollEffects
from builder.systems.harmony.rules.neighbours import tags_of, without_tags
from builder.systems.harmony.sim.scenario import PartyMember
from builder.systems.harmony.views.lines import effect_line

_KINDS = ("abilities", "specialties", "items", "emotions", "afflictions")
_ON_THE_THROW = ("extra_dice", "fewer_dice", "reroll", "exploding", "attuned")
_SIGNS = {"extra_successes": 1, "fewer_successes": -1}
_ANOTHER_ROLL = "It does not change this roll."
_STORY = "It hangs on the story."


class Used(NamedTuple):
    """A power that --using names. An emotion is at `step`, which `name` is that of."""

    power: Power
    name: str
    step: int = 0


class Circumstances(NamedTuple):
    """The roll that powers are used in. With `has_faces`, its dice have been thrown at the table.

    A character's resonance roll has a `bearer`, and a `triad` if one was named.
    """

    game: Game
    mechanic: HarmonyMechanic
    season: int
    encounter: Encounter | None
    has_faces: bool
    bearer: Bearer | None = None
    triad: tuple[int, ...] = ()


def choose_powers(game: Game, typed: Sequence[str]) -> list[Used]:
    used = [_choose_power(game, name) for name in typed]
    for at, one in enumerate(used):
        if any(one.power is other.power for other in used[:at]):
            raise WrongCall(f"--using names {one.power.name} twice")
    return used


def _choose_power(game: Game, typed: str) -> Used:
    assists = [power for _, path, power in all_powers(game) if path]
    found = [entry for entry in game.names.find(typed, _KINDS) if isinstance(entry, Power)]
    found += [power for power in assists if fold(typed) in (fold(power.name), power.address)]
    if not found:
        known = [*game.names.known(_KINDS), *(power.name for power in assists)]
        hint = suggest(typed, known) if known else "this game has none"
        raise WrongCall(f'no ability, Specialty, item, emotion or affliction is called "{typed}"; {hint}')
    if len(found) > 1:
        raise WrongCall(f'"{typed}" names more than one thing; type {listing((one.address for one in found), "or")}')
    (power,) = found
    if not isinstance(power, Emotion):
        return Used(power, power.name)
    steps = [fold(step) for step in power.steps]
    step = steps.index(fold(typed)) if fold(typed) in steps else 0
    return Used(power, power.steps[step], step + 1)


def effects_of(used: Sequence[Used], roll: Circumstances) -> tuple[RollEffects, list[Note]]:
    """Add up what some powers do to a roll in which their conditions hold, and say what was counted."""
    total = _Total(used, roll)
    for one in used:
        if not one.power.effects:
            total.notes.append(Note(one.name, line="", is_counted=False, remark="It has no effects."))
        for effect in one.power.effects:
            total.add(one, effect)
    return total.effects(), total.notes


class _Total:
    """The gains that have been counted so far, and a note on each effect."""

    def __init__(self, used: Sequence[Used], roll: Circumstances) -> None:
        self.used = used
        self.roll = roll
        self.notes: list[Note] = []
        self._counted: list[tuple[str, Effect]] = []
        self._sums: Counter[str] = Counter()
        self._per_element: Counter[str] = Counter()
        self._others: dict[str, Any] = {}

    def add(self, one: Used, effect: Effect) -> None:
        times, remark = self._times(one, effect)
        for why_not, part in _parts_by_reason(effect, {gain: self._why_not(effect, gain) for gain in effect.gains}):
            line = effect_line(part, self.roll.game, Terms(self.roll.game))
            self.notes.append(Note(one.name, line=line, is_counted=not why_not, remark=why_not or remark))
            if not why_not:
                self._counted.append((one.name, part))
                for gain in part.gains:
                    self._add_gain(part, gain, times)

    def effects(self) -> RollEffects:
        sums: dict[str, Any] = dict(self._sums)
        sums["reroll"] = min(self._sums["reroll"], MAX_REROLLS)
        return RollEffects(**sums, **self._others, per=tuple(self._per_element.items()))

    def _add_gain(self, effect: Effect, gain: str, times: int) -> None:
        amount = getattr(effect, gain)
        if effect.per_element:
            self._per_element[effect.per_element] += _SIGNS[gain] * amount
        elif gain in _SIGNS:
            self._sums["successes"] += _SIGNS[gain] * amount * times
        elif gain == "success_on":
            self._others[gain] = min(amount, self._others.get(gain, amount))
        elif gain in ("exploding", "attuned"):
            self._others[gain] = amount
        else:
            self._sums[gain] += amount * times

    def _times(self, one: Used, effect: Effect) -> tuple[int, str]:
        """Count what an effect's `per` names, and say what it was taken to be."""
        if effect.per is None or effect.per_element:
            return 1, ""
        if effect.per == "season":
            return self.roll.season, f"In Season {self.roll.season}; --season changes that."
        if effect.per != "step":
            return 1, "Once over."
        felt = [other.step for other in self.used if other.step and other.power.id in effect.feeling]
        step = max(felt, default=1) if effect.feeling else one.step
        return step, f"At step {step}; --using takes the name of any step."

    def _why_not(self, effect: Effect, gain: str) -> str:
        """Say why a gain is not counted, or nothing if it is."""
        roll = self.roll
        if why_not := _why_not_in(roll, effect, gain):
            return why_not
        if effect.against and roll.encounter and not {*map(fold, effect.against)} & {*map(fold, roll.encounter.tags)}:
            return f"{roll.encounter.name} has no such tag."
        if effect.per_element and (gain not in _SIGNS or not roll.mechanic.face_names):
            return "Only the points of elemental dice go by the dice that are left."
        if gain == "attuned" and "attuned" in self._others:
            return "Only one die can be set."
        rival = next((name for name, other in self._counted if _never_together(effect, other)), None)
        return f"It cannot hold in the same roll as what is counted of {rival}." if rival else ""


def _why_not_in(roll: Circumstances, effect: Effect, gain: str) -> str:
    """Say why a gain has no part in this kind of roll, or nothing if it has."""
    is_for_resonance = gain in resonance_gains(effect)
    if roll.mechanic.uses_flower and is_for_resonance and gain in AFTERWARDS:
        return "It comes after the roll."
    if gain not in roll.mechanic.gains_on_a_roll or is_for_resonance != roll.mechanic.uses_flower:
        return _ANOTHER_ROLL
    if effect.situation:
        return _STORY
    return "The faces that you gave are taken as they ended." if roll.has_faces and gain in _ON_THE_THROW else ""


def _never_together(one: Effect, other: Effect) -> bool:
    def moments(effect: Effect) -> tuple[str, ...]:
        return (effect.when,) if effect.when and not effect.is_reaction else ()

    pairs = ((one.facet, other.facet), (one.goal, other.goal), (one.skill, other.skill), (moments(one), moments(other)))
    return any(ours and theirs and not {*ours} & {*theirs} for ours, theirs in pairs)


def _parts_by_reason(effect: Effect, reasons: dict[str, str]) -> Iterator[tuple[str, Effect]]:
    """Split an effect by why each of its gains is not counted."""
    for reason in dict.fromkeys(reasons.values()):
        yield reason, with_only(effect, [gain for gain in reasons if reasons[gain] == reason])


def notes_on_member(member: PartyMember, used: Sequence[Used], roll: Circumstances) -> list[Note]:
    """Say which of a character's effects count in their triads. Those for fights are told of only if they are used."""
    for one in used:
        if one.power not in member.powers:
            raise WrongCall(f"{member.name} does not have {one.power.name}; for its odds alone, leave out --character")
    notes = []
    for power in member.powers:
        is_used = any(one.power is power for one in used)
        if is_used and not power.effects:
            notes.append(Note(power.name, line="", is_counted=False, remark="It has no effects."))
        for effect in power.effects:
            told = effect if is_used else with_only(effect, resonance_gains(effect))
            reasons = {gain: _why_not_for(member, roll, power, told, gain, is_used=is_used) for gain in told.gains}
            for why_not, part in _parts_by_reason(told, reasons):
                line = effect_line(part, roll.game, Terms(roll.game))
                notes.append(Note(power.name, line=line, is_counted=not why_not, remark=why_not))
    return notes


def _why_not_for(
    member: PartyMember, roll: Circumstances, power: Power, effect: Effect, gain: str, *, is_used: bool
) -> str:
    if why_not := _why_not_in(roll, effect, gain):
        return why_not
    if effect.target == "ally":
        return "It is for an ally."
    if not is_settled_by_the_sheet(effect, skills=None):
        return "The sheet does not show whether it holds."
    if not is_settled_by_the_sheet(effect, member.skills):
        return f"{member.name} has no such Skill."
    if why_not := _why_not_in_the_triad(roll, power, effect):
        return why_not
    needs_a_use = not (power.is_free or effect.is_passive) and gain in Aids._fields
    return f'It needs a use: add --using "{power.name}".' if needs_a_use and not is_used else ""


def _why_not_in_the_triad(roll: Circumstances, power: Power, effect: Effect) -> str:
    """Say why an effect does not hold in the triad that was named, or nothing if it does."""
    bearer = roll.bearer
    if bearer is None or not roll.triad:
        return ""
    places = [at for at, hex_ in enumerate(bearer.hexes) if hex_.address == power.address]
    is_loose = any(hex_.address == power.address for hex_ in bearer.loose)
    if needs_a_hex(bearer, power) and places and not is_loose and not {*places} & {*roll.triad}:
        return f"It lies outside this triad, in hex {listing(at + 1 for at in places)}."
    if not times_in(bearer, power, structs.replace(effect, next_to=(), per=None), roll.triad):
        return "That emotion is not felt."
    next_to = without_tags(effect.next_to, tags_of(roll.game))
    if not times_in(bearer, power, structs.replace(effect, next_to=next_to, per=None), roll.triad):
        return "Nothing next to it fits."
    return ""
