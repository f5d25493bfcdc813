"""The party that ratings are for: the one that the game names, or else the standard one."""

from builder.model.game import Game
from builder.systems.harmony.model.entries import Character
from builder.systems.harmony.model.game import HARMONY, all_characters, rules_of
from builder.systems.harmony.model.settings import FacetRules, RulesWithParty
from builder.systems.harmony.rules.ruleset import Ruleset


def named_party(game: Game) -> list[Character]:
    """List the characters that `balance.party` names."""
    found = (game.get("characters", id_, Character) for id_ in party_ids(game))
    return [character for character in found if character]


def party_ids(game: Game) -> tuple[str, ...]:
    rules = game.rules[HARMONY]
    assert isinstance(rules, RulesWithParty)
    return rules.party


def lenders(game: Game) -> list[Character]:
    """List the characters whose things the standard party carries, in turn."""
    if not rules_of(game).balance.carries:
        return []
    return [character for character in all_characters(game) if character.address not in game.secrets]


def starting_scores(facets: FacetRules) -> list[int]:
    """Spend the starting points: two on the first Facet, then one on each in turn, within the maximum."""
    scores = [facets.start] * len(facets.names)
    left = facets.points
    turn = -1  # so that the first Facet has two turns
    while left and any(_has_room(score, facets) for score in scores):
        at = max(turn, 0) % len(scores)
        if _has_room(scores[at], facets):
            scores[at] += 1
            left -= 1
        turn += 1
    return scores


def standard_facets(ruleset: Ruleset, place: int, season: int = 1) -> dict[str, int]:
    """Work out the Facets of the party member at `place`, counting from 0."""
    facets = ruleset.settings.facets
    scores = starting_scores(facets)
    seasons_of_growth = season - 1 if ruleset.grows_by_arc else 0
    for _ in range(seasons_of_growth):
        with_room = [at for at, score in enumerate(scores) if _has_room(score, facets)]
        for at in sorted(with_room, key=lambda at: -scores[at])[:2]:
            scores[at] += 1
    return {name: scores[(at - place) % len(scores)] for at, name in enumerate(facets.names)}


def _has_room(score: int, facets: FacetRules) -> bool:
    return facets.max is None or score < facets.max
