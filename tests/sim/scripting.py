"""A small fight in which the test says how the dice fall and what everyone chooses.

Ana owns the ability under test and Bo has none. Each has Daring 2 and 1 in every other Facet, so with a Skill each
rolls 3 dice. Unless the test says otherwise there is one round and no opening, every die is a 6, both contribute, every
power that is offered is used, and the GM passes.
"""

from typing import NamedTuple

from builder.model.balance import CharacterState, Fighter
from builder.rules.dice import MAX_DICE
from builder.rules.mechanics.elemental import roll as elemental
from builder.rules.mechanics.pool import roll as pool
from builder.sim.codes import CHOICE, NO_ACTION, has
from builder.sim.packing.rolls import dice_of
from builder.sim.policies.habits import TYPICAL, USUAL
from builder.sim.records.plan import MAX_SCRIPTED
from builder.sim.scenario import PartyMember, scenario_for
from builder.sim.simulation import Simulation

ANA, BO = 0, 1
CLUB, ROAR, CRUSH = range(3)
PASS = NO_ACTION
DARING, UNDERSTANDING = 0, 1
FILES = {
    "game.yaml": "{title: Test, encounters: {opening: false}, balance: {rounds: 1}}",
    "skills.yaml": "[{name: Climbing}, {name: Rowing}]",
    "classes.yaml": "{name: Scout, assist_pool: {name: Luck}}",
    "encounters.yaml": """
        name: Ogre
        tags: giant
        turns: 1
        challenge: 2
        goals: {Destroy: 5, Outlast: 5}
        actions:
          - {name: Club, cost: 3, damage: 4}
          - {name: Roar, cost: 5, drain: 2, target: all, block: Daring}
          - {name: Crush, cost: 9, damage: 12}
    """,
}
# The Facet is left to plain tactics, which take the highest that is not blocked.
_USUAL_ANSWERS = {
    "spell": 0,
    "advance": 0,
    "key": 0,
    "edges": 0,
    "power": 1,
    "defend": 0,
    "action": PASS,
    "target": ANA,
}


class State(NamedTuple):
    """All of a fight. Each pair is Ana's and Bo's."""

    pool: int = 0
    challenge: int = 0
    progress: int = 0
    health: tuple = (10, 10)
    magic: tuple = (10, 10)
    blocked: tuple = ((), ())
    marked_keys: tuple = (0, 0)
    assist: tuple = (0, 0)
    uses: int = 0  # of Ana's ability, where they outlast the fight
    ending: str = "stalemate"


def fight(game, ability="", settings=(), *, rolls=(), ana=None, bo=None, season=1, goal="Destroy", **answers):
    """`rolls` are the faces of the first rolls, and `answers` the first answers to each of CHOICE.

    `ana` and `bo` change the state that they start in.
    """
    loaded = game(FILES | {"abilities.yaml": f"{{name: Knack, class: Scout, {ability}}}"}, *settings)
    rested = {"health": loaded.rules.health, "magic": loaded.rules.magic}
    fighter = Fighter((2, 1, 1, 1, 1), season, track=5)
    skills = (loaded.names.find("Climbing")[0].id,)
    party = [
        PartyMember("Ana", fighter, CharacterState(**rested | (ana or {})), tuple(loaded.of("abilities")), skills),
        PartyMember("Bo", fighter, CharacterState(**rested | (bo or {})), (), skills),
    ]
    simulation = Simulation(scenario_for(loaded.rules, loaded.encounters[0], goal, party), "skilled")
    plan = simulation.plan(USUAL | TYPICAL)
    plan.slips = 1
    _script_choices(plan, answers)
    _script_dice(plan, simulation.scenario, rolls)
    return _state(simulation.play(simulation.scenario.start, plan, seed=1), loaded.rules.facets.names)


def _script_choices(plan, answers):
    for name in {*answers, *_USUAL_ANSWERS}:
        given = list(answers.get(name, ()))
        if name in _USUAL_ANSWERS:
            given += [_USUAL_ANSWERS[name]] * (MAX_SCRIPTED - len(given))
        choice = getattr(CHOICE, name)
        plan.answers[choice, : len(given)] = given
        plan.answer_count[choice] = len(given)


def _script_dice(plan, scenario, rolls):
    """A roll shows as many of its faces as it has dice, so that a die too many or too few changes the result."""
    dice, rules = dice_of(scenario), scenario.rules
    plan.roll_count = MAX_SCRIPTED
    for at in range(MAX_SCRIPTED):
        ours, _, theirs = (rolls[at] if at < len(rolls) else "").partition("/")
        faces = [int(face) for face in ours.split()] + [6] * MAX_DICE
        for due in range(dice.max_dice + 1):
            for key in (0, 1):
                shown = faces[: dice.dice_thrown(due, bool(key))]
                if dice.gm_pays:
                    score = elemental.resolve(shown, [int(face) for face in theirs.split()], rules.elemental, bool(key))
                    plan.successes[at, due, key], plan.gm_points[at, due, key] = score.advantage, score.challenge
                else:
                    plan.successes[at, due, key], plan.edges[at, due, key] = pool.resolve(shown, rules.pool)


def _state(played, facets):
    last = played.log[-1]
    return State(
        pool=int(last.pool),
        challenge=int(last.challenge),
        progress=int(last.progress),
        health=tuple(one.health for one in played.party),
        magic=tuple(one.magic for one in played.party),
        blocked=tuple(tuple(name for at, name in enumerate(facets) if has(last.blocked[who], at)) for who in (ANA, BO)),
        marked_keys=tuple(one.marked_keys for one in played.party),
        assist=tuple(one.assist for one in played.party),
        uses=sum(played.party[ANA].uses.values()),
        ending=played.ending,
    )
