"""Encounters and adventures, for the tracker."""

from typing import Any

import msgspec

from builder.model.names import fold
from builder.systems.harmony.model.entries import Adventure, Encounter
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.play_data.entries import named, words_of
from builder.systems.harmony.rules.blows import harm_chances
from builder.systems.harmony.rules.phases import actions_of, stages
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.rules.sizes import for_party
from builder.systems.harmony.views.lines import action_line, circumstances_line, scene_line
from builder.systems.interface import GameView


def encounter_data(encounter: Encounter, view: GameView) -> dict[str, Any]:
    def worded(text: str) -> dict[str, str]:
        return {"text": words_of(text, encounter, view)}

    called = [fold(action.name) for action in actions_of(encounter)]
    actions = [
        msgspec.to_builtins(action)
        | worded(action.text)
        | {"damage": _harm(action.damage), "drain": _harm(action.drain)}
        | {"line": action_line(action, view.game, view.t), "namesake": called.index(fold(action.name))}
        for action in actions_of(encounter)
    ]
    return named(encounter, view) | {
        "tags": [fold(tag) for tag in encounter.tags],
        "party": encounter.party,
        "rounds": encounter.rounds,
        "spellPieces": encounter.spell_pieces,
        "goals": [{"name": name, "facets": goal.facets} | worded(goal.text) for name, goal in encounter.goals.items()],
        "actions": actions,
        "stages": _stages(encounter, view),
        "stagesBySize": {size: _stages(for_party(encounter, size), view) for size in encounter.sizes},
    }


def _harm(harm: int | str) -> int | dict[str, Any]:
    if isinstance(harm, int):
        return harm
    chances = harm_chances(harm)
    return {"dice": harm, "totals": list(chances), "chances": [float(chance) for chance in chances.values()]}


def _stages(encounter: Encounter, view: GameView) -> list[dict[str, Any]]:
    texts = ["", *(phase.text for phase in sorted(encounter.phases, key=lambda phase: phase.after))]
    by_goal = {goal: stages(encounter, goal) for goal in encounter.goals}
    of_any_goal = next(iter(by_goal.values()))  # they differ only in difficulty
    found = []
    for at, stage in enumerate(of_any_goal):
        data = msgspec.to_builtins(stage)
        data["text"] = words_of(texts[at], encounter, view)
        as_it_is = msgspec.structs.replace(encounter, weak_to=stage.weak_to, resists=stage.resists)
        data["circumstances"] = circumstances_line(as_it_is, ruleset_of(rules_of(view.game)), view.t)
        data["difficulty"] = {goal: own[at].difficulty for goal, own in by_goal.items()}
        found.append(data)
    return found


def adventure_data(adventure: Adventure, view: GameView) -> dict[str, Any]:
    scenes = [
        {
            "name": scene.name,
            "html": str(view.prose(scene.text, adventure)),
            "line": scene_line(scene, view.game, view.t),
            "encounters": scene.encounters,
            "goal": scene.goal,
            "rest": bool(scene.rest),
            "checks": scene.checks,
        }
        for scene in adventure.scenes
    ]
    html = str(view.prose(adventure.text, adventure))
    return named(adventure, view) | {"party": adventure.party, "html": html, "scenes": scenes}
