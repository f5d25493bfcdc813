"""Sets the scene for a fight: an encounter, a Goal, and a party with the effects that count there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from builder.model.game import Game
from builder.model.names import fold
from builder.systems.harmony.model.balance import CharacterState, Fighter, Scenario
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Ability, Character, Class, Encounter, Power
from builder.systems.harmony.model.game import abilities_of, all_classes, rules_of
from builder.systems.harmony.rules.advancement import today
from builder.systems.harmony.rules.flower import holding
from builder.systems.harmony.rules.neighbours import tags_of, without_tags
from builder.systems.harmony.rules.party import lenders, named_party, standard_facets
from builder.systems.harmony.rules.phases import actions_of, stages
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.rules.sizes import for_party


@dataclass(frozen=True)
class PartyMember:
    """A character, ready for any encounter. `skills` is None for one who has whatever Skill is asked for."""

    name: str
    fighter: Fighter
    state: CharacterState
    powers: tuple[Power, ...] = ()
    skills: tuple[str, ...] | None = None


def is_counted(power: Power) -> bool:
    """Tell whether a power has an effect that can be simulated: one that hangs on no story situation."""
    return any(not effect.situation for effect in power.effects)


def assists_of(class_: Class | None) -> tuple[Power, ...]:
    return class_.assist_pool.abilities if class_ and class_.assist_pool else ()


def rated_party(game: Game, size: int, season: int) -> tuple[PartyMember, ...]:
    """Make the party that ratings are for. Named characters take turns to fill it, each in their own Season."""
    named = [member_from(character, game) for character in named_party(game)]
    if not named:
        return standard_party(game, size, season)
    party = []
    for at in range(size):
        lap, place = divmod(at, len(named))
        member = named[place]
        party.append(replace(member, name=f"{member.name} {lap + 1}") if lap else member)
    return tuple(party)


def standard_party(
    game: Game, size: int, season: int, classes: Sequence[Class] | None = None
) -> tuple[PartyMember, ...]:
    """Make a rested party, which takes the game's classes in turn, and what its characters carry.

    With `classes`, it is a party of those that carries nothing.
    """
    characters = []
    if classes is None:
        classes = all_classes(game)
        characters = lenders(game)
    rules = rules_of(game)
    ruleset = ruleset_of(rules)
    party = []
    for at in range(size):
        class_ = classes[at % len(classes)] if classes else None
        title = class_.name if class_ else "Character"
        facets = tuple(max(0, score) for score in standard_facets(ruleset, at, season).values())
        skills = class_.skills if class_ and class_.skills else None
        member = PartyMember(
            name=f"{title} {at + 1}",
            fighter=Fighter(facets, season, track=ruleset.assist_track(class_)),
            state=CharacterState(rules.health, rules.magic),
            powers=(*_first_abilities(game, class_, ruleset.season(season)), *assists_of(class_)),
            skills=skills if ruleset.has_skills else (),
        )
        if characters:
            member = _carrying(member, characters[at % len(characters)], game)
        party.append(member)
    return tuple(party)


def _first_abilities(game: Game, class_: Class | None, season: int) -> list[Ability]:
    """Take the first abilities that a class offers in each Season so far, and prefer those that are counted."""
    if class_ is None:
        return []
    offered = sorted(abilities_of(game, class_), key=lambda ability: not is_counted(ability))
    taken: list[Ability] = []
    for now in range(1, season + 1):
        available = [ability for ability in offered if ability.season <= now and ability not in taken]
        count = rules_of(game).characters.abilities if now == 1 else 1
        taken += sorted(available, key=lambda ability: -ability.season)[:count]
    return taken


def member_from(character: Character, game: Game) -> PartyMember:
    """Make a member of a character, as their sheet has them.

    A Facet that is not stated is at its starting score, and one below 0 gives no dice.
    """
    rules = rules_of(game)
    ruleset = ruleset_of(rules)
    class_ = game.get("classes", character.class_, Class)
    scores = dict.fromkeys(rules.facets.names, rules.facets.start) | character.facets
    now = today(structs.replace(character, facets=scores), class_, rules)
    owned = [*(("abilities", id_) for id_ in now.abilities), ("specialties", character.specialty)]
    fighter = Fighter(
        facets=tuple(max(0, now.facets[name]) for name in rules.facets.names),
        season=now.season,
        opening_skill=ruleset.opening_skill in now.skills,
        track=ruleset.assist_track(class_),
    )
    state = CharacterState(
        health=_left(character.health, rules.health),
        magic=_left(character.magic, rules.magic),
        marked_keys=min(len(character.marked_keys), rules.characters.key),
        assist=character.assist,
    )
    skills = now.skills if ruleset.has_skills else ()
    powers = tuple(_powers_named(game, owned))
    member = PartyMember(name=character.name, fighter=fighter, state=state, powers=powers, skills=skills)
    member = _carrying(member, character, game)
    return replace(member, powers=(*member.powers, *assists_of(class_)))


def _carrying(member: PartyMember, character: Character, game: Game) -> PartyMember:
    """Give a member a character's flower, and their lists of items, emotions and afflictions."""
    items = [holding(item) for item in _powers_named(game, [("items", id_) for id_ in character.items])]
    hexes = character.hexes
    outside = (*character.emotions, *character.afflictions)
    if not rules_of(game).flower:
        outside += hexes
        hexes = ()
    things = dict.fromkeys((f"{hex_.holds}s", hex_.id) for hex_ in (*items, *hexes, *outside))
    powers = _powers_named(game, things)
    can_break = {power.address for power in powers if power.cost.dots}
    loose = (*(item for item in items if item.address in can_break), *(hex_ for hex_ in outside if hex_.id))
    state = structs.replace(member.state, hexes=hexes, loose=loose)
    return replace(member, state=state, powers=(*member.powers, *powers))


def _powers_named(game: Game, kinds_and_ids: Iterable[tuple[str, str | None]]) -> list[Power]:
    found = [game.get(kind, id_, Power) for kind, id_ in kinds_and_ids]
    return [power for power in found if power]


def _left(stated: int | None, full: int) -> int:
    return full if stated is None else min(stated, full)


def powers_in_play(member: PartyMember, givable: Iterable[Power], encounter: Encounter, goal: str) -> list[Power]:
    tags = {fold(tag) for tag in encounter.tags}

    def counts(effect: Effect) -> bool:
        return (
            not effect.situation
            and not effect.is_for_resonance
            and (not effect.goal or goal in effect.goal)
            and (not effect.against or any(fold(tag) in tags for tag in effect.against))
            and (not effect.skill or member.skills is None or any(skill in member.skills for skill in effect.skill))
        )

    held = (*member.powers, *(power for power in givable if power not in member.powers))
    powers = (structs.replace(power, effects=tuple(filter(counts, power.effects))) for power in held)
    return [power for power in powers if power.effects]


def bare(power: Power, named: bool = False) -> Power:
    """Keep only what a fight depends on."""
    name = power.name if named else ""
    return Power(kind=power.kind, id=power.id, name=name, effects=power.effects, uses=power.uses, cost=power.cost)


def givable_by(game: Game, encounters: Iterable[Encounter], powers: Iterable[Power] = ()) -> list[Power]:
    """List the afflictions that some encounters inflict, and the emotions that they or some powers stir."""
    named = []
    for encounter in encounters:
        for action in actions_of(encounter):
            named += [("emotions", action.stir), ("afflictions", action.afflict)]
    givable = _powers_named(game, dict.fromkeys(named))
    stirring = [*powers, *givable]
    for power in stirring:  # it grows, as an emotion may stir another
        stirred = [("emotions", effect.stir) for effect in power.effects if effect.stir and not effect.situation]
        new = [emotion for emotion in _powers_named(game, dict.fromkeys(stirred)) if emotion not in givable]
        givable += new
        stirring += new
    return givable


def with_tags_replaced(power: Power, game: Game) -> Power:
    """Put the entries that have a tag in its place, in each `next_to`, since a Scenario knows no tags."""
    if not any(wanted.tag for effect in power.effects for wanted in effect.next_to):
        return power
    tags = tags_of(game)
    effects = tuple(structs.replace(effect, next_to=without_tags(effect.next_to, tags)) for effect in power.effects)
    return structs.replace(power, effects=effects)


def _with_every_item_in_a_slot(member: PartyMember) -> CharacterState:
    """Give a slot to each item that has none, so that an action's dots can fall on it."""
    state = member.state
    in_slots = {hex_.address for hex_ in (*state.hexes, *state.loose)}
    others = [holding(power) for power in member.powers if power.kind == "items" and power.address not in in_slots]
    return structs.replace(state, loose=(*state.loose, *others))


def scenario_for(
    game: Game,
    encounter: Encounter,
    goal: str,
    party: Sequence[PartyMember],
    *,
    names: bool = False,
    beside: Sequence[Encounter] = (),
) -> Scenario:
    """Gather all that a fight depends on.

    `names` are kept only for a fight that is to be told. `beside` are all the encounters of its adventure.
    """
    givable = givable_by(game, beside or [encounter], (power for member in party for power in member.powers))
    has_dots = any(action.dots for one in beside or [encounter] for action in actions_of(one))
    encounter = for_party(encounter, len(party))

    def fighter(member: PartyMember) -> Fighter:
        powers = [with_tags_replaced(power, game) for power in powers_in_play(member, givable, encounter, goal)]
        return structs.replace(member.fighter, powers=tuple(bare(power, named=names) for power in powers))

    actions = actions_of(encounter)
    called = [fold(action.name) for action in actions]
    return Scenario(
        rules=rules_of(game),
        party=tuple(map(fighter, party)),
        start=tuple(_with_every_item_in_a_slot(member) if has_dots else member.state for member in party),
        stages=tuple(structs.replace(one, name=one.name if names else "") for one in stages(encounter, goal)),
        actions=tuple(structs.replace(action, name=action.name if names else "", text="") for action in actions),
        namesakes=tuple(map(called.index, called)),
        goal_facets=encounter.goals[goal].facets,
        rounds=encounter.rounds,
        givable=tuple(map(holding, givable)),
    )


def without_powers(scenario: Scenario) -> Scenario:
    """Take away the powers, as plain tactics use none. An emotion or an affliction that only harms stays."""

    def imposed(fighter: Fighter) -> tuple[Power, ...]:
        return tuple(one for one in fighter.powers if one.kind in ("emotions", "afflictions") and one.only_harms)

    party = tuple(structs.replace(fighter, powers=imposed(fighter)) for fighter in scenario.party)
    return structs.replace(scenario, party=party)
