"""Which of the optional rules a game's entries use, so that its book explains those and no others."""

from builder.model.game import Game
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Affliction, Emotion, Encounter, Phase
from builder.systems.harmony.model.game import all_adventures, all_encounters, all_powers, rules_of
from builder.systems.harmony.rules.phases import actions_of
from builder.systems.harmony.rules.ruleset import ruleset_of

_ON_ENCOUNTERS = ("unfavourable", "rounds", "phases")
_ON_ACTIONS = ("uses", "sap", "penalty", "ongoing", "stir", "afflict")


def rules_in_use(game: Game) -> frozenset[str]:
    """Name each by its key in the YAML.

    "feelings" is for effects on an emotion or an affliction, and "oftener" for more than one use a round.
    The next two functions name the others that have no key of their own.
    """
    used = set(game.hidden_rules)
    for encounter in all_encounters(game):
        used.update(key for key in _ON_ENCOUNTERS if getattr(encounter, key))
        used.update(key for action in actions_of(encounter) for key in _ON_ACTIONS if getattr(action, key))
        used.update(_for_flower_and_elements(encounter))
    for adventure in all_adventures(game):
        used.add("adventures")
        if any(scene.rest for scene in adventure.scenes):
            used.add("rest")
    for _, _, power in all_powers(game):
        used.update(key for key in ("steps", "dots") if getattr(power.cost, key))
        used.update(rule for effect in power.effects for rule in _in_effect(effect))
        if power.uses_a_round > 1:
            used.add("oftener")
        if power.effects and isinstance(power, Emotion | Affliction):
            used.add("feelings")
    return frozenset(used)


def _for_flower_and_elements(encounter: Encounter) -> list[str]:
    parts: tuple[Encounter | Phase, ...] = (encounter, *encounter.phases)
    actions = actions_of(encounter)
    is_used = {
        "weak_to": any(part.weak_to for part in parts),
        "resists": any(part.resists for part in parts),
        "calming_action": any(action.calm for action in actions),
        "dotting_action": any(action.dots for action in actions),
        "rolled_harm": any(isinstance(harm, str) for action in actions for harm in (action.damage, action.drain)),
    }
    return [rule for rule, used in is_used.items() if used]


def _in_effect(effect: Effect) -> list[str]:
    is_used = dict.fromkeys(effect.gains, True) | {
        "stir": False,  # which is the action's
        "stirring_gain": bool(effect.stir),
        "step": effect.per == "step",
        "next_to": bool(effect.next_to),
        "per_neighbour": effect.per == "neighbour",
        "per_element": bool(effect.per_element),
        "in_resonance": effect.when == "resonance" or "resonance" in effect.timings,
        "resonance_reroll": effect.when == "resonance" and effect.reroll > 0,
        "after_resonance": effect.when == "resonance" and "at once" in effect.timings,
    }
    return [rule for rule, used in is_used.items() if used]


def has_sheets(game: Game) -> bool:
    """Tell whether there is anything for a player to fill in."""
    characters = game.kinds["characters"]
    return ruleset_of(rules_of(game)).makes_characters or bool(characters.fields or characters.sheet)
