"""Sets the scene for a fight: an encounter, a Goal and a party."""

from msgspec import structs

from builder.model.balance import Member, Scenario
from builder.model.entries import Encounter
from builder.model.settings import Rules
from builder.rules.party import standard_facets


def standard_party(rules: Rules, size: int, season: int) -> tuple[Member, ...]:
    return tuple(Member(tuple(standard_facets(rules, at, season).values()), season) for at in range(size))


def scenario_for(rules: Rules, encounter: Encounter, goal: str, party: tuple[Member, ...]) -> Scenario:
    actions = tuple(structs.replace(action, name="", text="") for action in encounter.actions)
    aim = encounter.goals[goal]
    return Scenario(rules, party, encounter.turns, encounter.challenge, actions, aim.difficulty, aim.facets)
