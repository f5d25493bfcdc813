"""Finds effects and costs that can never apply in this game."""

from collections.abc import Iterator, Sequence

from builder.diagnostics import Report, counted, listing, suggest
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.names import fold
from builder.systems.harmony.lint.flower_and_elements import Fault, flower_and_element_faults, unfitted_neighbours
from builder.systems.harmony.model.conditions import SCALES
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Ability, Class, Emotion, Encounter, Power
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.model.game import all_classes, all_encounters, all_powers, rules_of
from builder.systems.harmony.model.settings import RuleSettings
from builder.systems.harmony.rules.phases import actions_of
from builder.systems.harmony.rules.ruleset import ruleset_of


def check_effects(game: Game, report: Report) -> None:
    if not game.has_sound_rules:
        return
    # Until the game has encounters, all of them readable, nothing can be said about what they lack.
    encounters = _Encounters(all_encounters(game) if game.whole("encounters") else [])
    for entry, path, power in all_powers(game):
        origin = game.origin(entry)
        if not origin.sound(*path):
            continue
        found = [(path, fault) for fault in _cost_faults(power, entry, game)]
        for at, effect in enumerate(power.effects):
            where = (*path, "effects", at)
            faults = _effect_faults(effect, power, game, encounters)
            if faults:
                found.append((where, faults[0]))
                continue
            for place, why, hint in unfitted_neighbours(effect, game):
                span = origin.span(*where, "next_to", place)
                report.warn("never-applies", span, f"this can never apply: {why}", hint)
        for where, (key, why, hint) in found:
            report.warn("never-applies", origin.span(*where, key), f"this can never apply: {why}", hint)


def _effect_faults(effect: Effect, power: Power, game: Game, encounters: "_Encounters") -> list[Fault]:
    if not effect.gains:
        return []
    rules = rules_of(game)
    faults = list(flower_and_element_faults(effect, power, game))
    if effect.is_for_resonance:
        return [*faults, *_step_faults(effect, power)]
    if rules.encounters:
        faults += _rule_faults(effect, power, rules)
        faults += _step_faults(effect, power)
        faults += _timing_faults(effect, power, rules)
        faults += encounters.faults(effect)
    return faults


def _cost_faults(power: Power, entry: Entry, game: Game) -> Iterator[Fault]:
    rules = rules_of(game)
    for track, full in (("magic", rules.magic), ("health", rules.health)):
        if getattr(power.cost, track) > full and rules.rolls:
            yield "cost", f"characters have {full or 'no'} {track.title()} to pay with", "lower the cost"
    if power.cost.steps and not isinstance(power, Emotion):
        yield "cost", "only an emotion has steps to pay with", 'remove "steps"'
    elif isinstance(power, Emotion) and power.cost.steps > len(power.steps):
        yield "cost", f"{power.name} has {counted(len(power.steps), 'step')} to pay with", "lower the cost"
    if power.cost.dots and power.kind != "items":
        yield "cost", "only an item takes dots", 'remove "dots"'
    elif power.cost.dots > rules.resonance.dots + 1:
        yield "cost", f"an item is destroyed by {counted(rules.resonance.dots + 1, 'dot')}", "lower the cost"
    tracks = [ruleset_of(rules).assist_track(class_) for class_ in _classes_that_can_have(entry, game)]
    if power.cost.assist > max(tracks, default=0) and game.whole("classes") and rules.classes.assist_pool:
        yield "cost", f"no Assist Pool that could pay has {power.cost.assist} boxes", "lower the cost"


def _classes_that_can_have(entry: Entry, game: Game) -> Sequence[Class | None]:
    if isinstance(entry, Class):
        return [entry]
    if isinstance(entry, Ability) and entry.classes:
        return [game.get("classes", id_, Class) for id_ in entry.classes]
    return all_classes(game)


def _rule_faults(effect: Effect, power: Power, rules: RuleSettings) -> Iterator[Fault]:
    ruleset = ruleset_of(rules)
    needs = {gain: GAINS[gain].needs for gain in effect.gains}
    if effect.per:
        needs["per"] = SCALES[effect.per].needs
    if effect.health_at_most:
        needs["health_at_most"] = "Health"
    for key, part in needs.items():
        if part and not ruleset.has(part):
            yield key, f"the game has no {part}", f'remove "{key}"'
    if effect.success_on >= ruleset.success_at:
        yield "success_on", f"a {effect.success_on} is a success already", "choose a lower face"


def _step_faults(effect: Effect, power: Power) -> Iterator[Fault]:
    if effect.per == "step" and not (effect.feeling or isinstance(power, Emotion)):
        yield "per", "only an emotion has steps", 'add "feeling:" and the emotion whose step counts'


def _timing_faults(effect: Effect, power: Power, rules: RuleSettings) -> Iterator[Fault]:
    opening = rules.encounters.opening if rules.encounters else None
    gains = set(effect.gains)
    timings = effect.timings
    when = effect.when
    if effect.is_reaction and timings & {"roll", "advance", "spell"} and effect.rounds == 0:
        yield "when", f"nobody rolls or casts at the moment of being {when}", 'add "lasts: round"'
    if when and when != "attacked" and "guard" in timings and effect.rounds == 0:
        yield "when", "a defence is made when attacked, and at no other moment", 'remove "when", or add "lasts: round"'
    if effect.is_reaction and power.cost.action:
        yield "when", "nobody has an action to spend during the GM's turn", 'remove "action" from the cost'
    if when == "down" and effect.target == "self" and gains & {"heal", "restore_magic"}:
        yield "when", "healing does not raise someone who is down", 'use "when: hurt", or "revive"'
    if effect.facet and timings == {"at once"} and (when is None or effect.is_reaction):
        yield "facet", "no Facet is rolled at that moment", 'add "when: contribute" or "when: advance"'
    if when in ("opening", "contribute") and "advance" in timings:
        yield "when", "only an advance has a difficulty", 'remove "when"'
    if when == "opening" and opening is None:
        yield "when", "the game has no opening roll", 'remove "when"'
    elif when == "opening" and opening and effect.facet and opening.facet not in effect.facet:
        yield "facet", f"the opening roll is always {opening.facet}", 'remove "facet"'
    if when == "opening" and effect.from_round:
        yield "from_round", "the opening comes before round 1", 'remove "when" or "from_round"'
    if when not in (None, "attacked") and "aim" in timings and effect.rounds == 0:
        yield "when", "a hit is taken as it is aimed, and at no other moment", 'remove "when", or add "lasts: round"'
    if "spell" in timings and effect.facet:
        yield "facet", "a spell is not rolled with a Facet", 'remove "facet"'


class _Encounters:
    """A game's encounters, for finding the conditions that none of them meets."""

    def __init__(self, encounters: list[Encounter]) -> None:
        self.all = encounters
        self.tags = {fold(tag): tag for encounter in encounters for tag in encounter.tags}

    def faults(self, effect: Effect) -> Iterator[Fault]:
        if not self.all:
            return
        against = {fold(tag) for tag in effect.against}
        if against and not against & self.tags.keys():
            hint = suggest(effect.against[0], self.tags.values(), 'add the word to the "tags" of an encounter')
            yield "against", f'no encounter has the tag "{effect.against[0]}"', hint
        met = [one for one in self.all if not against or against & {fold(tag) for tag in one.tags}]
        which = "such encounter" if against else "encounter"
        goals = [goal for one in met for name, goal in one.goals.items() if name in effect.goal]
        if effect.goal and not goals:
            yield "goal", f"no {which} offers {listing(effect.goal, 'or')}", "choose another Goal"
        elif goals and effect.facet and all(goal.facets and not {*goal.facets} & {*effect.facet} for goal in goals):
            yield "facet", f"no {which} lets that Facet advance that Goal", "choose another Facet"
        if met and all(one.rounds and one.rounds < effect.from_round for one in met):
            yield "from_round", f"no {which} lasts until round {effect.from_round}", "choose an earlier round"
        blocked = (facet for one in met for action in actions_of(one) for facet in action.block)
        if effect.unblock and not any(facet in effect.unblock or "all" in effect.unblock for facet in blocked):
            what = "a Facet" if "all" in effect.unblock else listing(effect.unblock, "or")
            yield "unblock", f"no {which} blocks {what}", 'give an action a "block", or choose another gain'
