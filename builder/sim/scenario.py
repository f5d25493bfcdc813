"""Sets the scene for a fight: an encounter, a Goal, and a party with the effects that count there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import structs

from builder.model.balance import Fighter, Scenario
from builder.model.effects import Effect
from builder.model.entries import Ability, Character, Class, Encounter, Power
from builder.model.game import Game
from builder.model.names import fold
from builder.model.settings import RuleSettings
from builder.rules.advancement import today
from builder.rules.party import standard_facets


@dataclass(frozen=True)
class PartyMember:
    """A party member, whatever the encounter. `skills` is None for one who has whatever Skill is asked for."""

    name: str
    member: Fighter
    powers: tuple[Power, ...] = ()
    skills: tuple[str, ...] | None = None


def is_counted(power: Power) -> bool:
    """False for what is prose only, or hangs on a story situation."""
    return any(not effect.situation for effect in power.effects)


def _from_class(game: Game, class_: Class | None) -> tuple[int, tuple[Power, ...]]:
    pool = class_.assist_pool if class_ else None
    return (pool.track or game.rules.classes.assist_pool, pool.abilities) if pool else (0, ())


def standard_party(
    game: Game, size: int, season: int, classes: Sequence[Class] | None = None
) -> tuple[PartyMember, ...]:
    """The classes take turns. Each member has the first counted abilities of each Season so far."""
    classes, party = game.classes if classes is None else classes, []
    for at in range(size):
        class_ = classes[at % len(classes)] if classes else None
        offered = sorted(game.abilities_of(class_) if class_ else [], key=lambda ability: not is_counted(ability))
        taken: list[Ability] = []
        for now in range(1, (season if game.rules.advancement else 1) + 1):
            open_ = [ability for ability in offered if ability.season <= now and ability not in taken]
            taken += sorted(open_, key=lambda ability: -ability.season)[
                : game.rules.characters.abilities if now == 1 else 1
            ]
        track, assists = _from_class(game, class_)
        member = Fighter(tuple(standard_facets(game.rules, at, season).values()), season, track=track)
        name = f"{class_.name if class_ else 'Character'} {at + 1}"
        party.append(PartyMember(name, member, (*taken, *assists), class_.skills or None if class_ else None))
    return tuple(party)


def member_from(character: Character, game: Game) -> PartyMember:
    """At full Health and Magic. A Facet that is not stated is at its starting score."""
    rules, class_ = game.rules, game.get("classes", character.class_, Class)
    scores = dict.fromkeys(rules.facets.names, rules.facets.start) | character.facets
    now, opening = (
        today(structs.replace(character, facets=scores), class_, rules),
        rules.encounters.opening if rules.encounters else None,
    )
    items = dict.fromkeys((*character.items, *(hex_.id for hex_ in character.hexes if hex_.holds == "item")))
    owned = {"abilities": now.abilities, "specialties": (character.specialty,), "items": tuple(items)}
    powers = [power for kind, ids in owned.items() for id_ in ids if (power := game.get(kind, id_, Power))]
    track, assists = _from_class(game, class_)
    member = Fighter(
        facets=tuple(now.facets[name] for name in rules.facets.names),
        season=now.season,
        opening_skill=bool(opening and opening.skill in now.skills),
        marked_keys=len(character.marked_keys),
        track=max(0, track - character.assist),
    )
    return PartyMember(character.name, member, (*powers, *assists), now.skills)


def powers_in_play(hero: PartyMember, encounter: Encounter, goal: str) -> list[Power]:
    tags = {fold(tag) for tag in encounter.tags}

    def counts(effect: Effect) -> bool:
        return (
            not effect.situation
            and (not effect.goal or goal in effect.goal)
            and (not effect.against or any(fold(tag) in tags for tag in effect.against))
            and (not effect.skill or hero.skills is None or any(skill in hero.skills for skill in effect.skill))
        )

    powers = (structs.replace(power, effects=tuple(filter(counts, power.effects))) for power in hero.powers)
    return [power for power in powers if power.effects]


def scenario_for(
    rules: RuleSettings, encounter: Encounter, goal: str, party: Iterable[PartyMember], names: bool = False
) -> Scenario:
    """Names are kept only for a fight that is to be told."""

    def bare(power: Power) -> Power:
        name = power.name if names else ""
        return Power(kind="", id="", name=name, effects=power.effects, uses=power.uses, cost=power.cost)

    members = tuple(
        structs.replace(hero.member, powers=tuple(map(bare, powers_in_play(hero, encounter, goal)))) for hero in party
    )
    actions = tuple(structs.replace(action, name=action.name if names else "", text="") for action in encounter.actions)
    aim = encounter.goals[goal]
    return Scenario(rules, members, encounter.turns, encounter.challenge, actions, aim.difficulty, aim.facets)
