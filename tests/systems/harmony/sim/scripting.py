"""A small fight in which the test says how the dice fall and what everyone chooses.

Ana owns the ability under test and Bo has none. Each has Daring 2 and 1 in every other Facet, so with a Skill each
rolls 3 dice. Unless the test says otherwise there is one round and no opening, every die is a 6, both contribute, every
power that is offered is used, and the GM passes.
"""

from itertools import product
from typing import NamedTuple

from msgspec import structs

from builder.systems.harmony.model.balance import CharacterState, Fighter
from builder.systems.harmony.model.entries import Hex
from builder.systems.harmony.model.game import all_encounters, rules_of
from builder.systems.harmony.rules.flower import holding
from builder.systems.harmony.rules.mechanics.elemental import roll as elemental
from builder.systems.harmony.rules.mechanics.elemental.mechanic import element_effects
from builder.systems.harmony.rules.mechanics.hands import MAX_DICE
from builder.systems.harmony.sim.codes import CHOICE, NO_ACTION, has
from builder.systems.harmony.sim.packing.dice_left import as_one_number
from builder.systems.harmony.sim.packing.odds import dice_of, ways_to_roll
from builder.systems.harmony.sim.policies.habits import TYPICAL, USUAL
from builder.systems.harmony.sim.records.plan import MAX_SCRIPTED
from builder.systems.harmony.sim.scenario import PartyMember, scenario_for
from builder.systems.harmony.sim.simulation import Simulation
from tests.systems.harmony.rules.twisting import twisted_pool

ANA, BO = 0, 1
CLUB, ROAR, CRUSH, OWN, OTHER = range(5)  # the last two are the next that a test adds
PASS = NO_ACTION
DARING, UNDERSTANDING = 0, 1
WOOD, EARTH, WATER, FIRE, METAL = range(5)  # as answers to `attune`; as faces, they are 1 to 5
FILES = {
    "game.yaml": "{title: Test, encounters: {opening: false}, balance: {rounds: 1}}",
    "skills.yaml": "[{name: Climbing}, {name: Rowing}]",
    "classes.yaml": "{name: Scout, assist_pool: {name: Luck}}",
}
THINGS = {
    "emotions": "name: Anger, steps: [Vexed, Anger, Fury]",
    "items": "name: Shovel",
    "afflictions": "name: Bleeding",
}
_OGRE = """
    {{name: Ogre, tags: giant, turns: {turns}, challenge: 2, goals: {{Destroy: 5, Outlast: 5}}, actions: [
      {{name: Club, cost: 3, damage: 4}},
      {{name: Roar, cost: 5, drain: 2, target: all, block: Daring}},
      {{name: Crush, cost: 9, damage: 12}}, {move}], {ogre}}}
"""
# The Facet is left to plain tactics, which take the highest that is not blocked.
_USUAL_ANSWERS = {
    "spell": 0,
    "advance": 0,
    "key": 0,
    "edges": 0,
    "power": 1,
    "take_hit": 1,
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
    carried: tuple = ((), ())  # the names in each one's hexes, with a * for each dot


def fight(game, ability="", settings=(), *, rolls=(), ana=None, bo=None, season=1, goal="Destroy", **more):
    """Play the fight, and return its State.

    `rolls` are the faces of the first rolls. `ana` and `bo` change the state that they start in.

    Of `more`: `holds` names what is in Ana's first hexes; `emotions`, `items` and `afflictions` add keys to THINGS;
    `turns`, `ogre` and `move` set the Ogre's turns, add keys to it and add an action; `files` are added to the game;
    `careful` has skilled tactics take the place of plain ones;
    and the rest are the first answers to each of CHOICE, or None to leave it to the tactics or the typical GM.
    """
    move = more.pop("move", "")
    ogre = _OGRE.format(turns=more.pop("turns", 1), move=move and f"{{name: Move, {move}}}", ogre=more.pop("ogre", ""))
    files = {f"{kind}.yaml": f"{{{keys}, {more.pop(kind, '')}}}" for kind, keys in THINGS.items()}
    files |= {"abilities.yaml": f"{{name: Knack, class: Scout, {ability}}}", "encounters.yaml": ogre}
    loaded = game(FILES | files | more.pop("files", {}), *settings)
    rested = {"health": rules_of(loaded).health, "magic": rules_of(loaded).magic}
    fighter = Fighter((2, 1, 1, 1, 1), season, track=5)
    skills = (loaded.names.find("Climbing")[0].id,)
    things, slots = _holding(loaded, more.pop("holds", ()))
    powers = (*loaded.of("abilities"), *things)
    party = [
        PartyMember("Ana", fighter, CharacterState(**rested | slots | (ana or {})), powers, skills),
        PartyMember("Bo", fighter, CharacterState(**rested | (bo or {})), (), skills),
    ]
    simulation = Simulation(scenario_for(loaded, all_encounters(loaded)[0], goal, party), "skilled")
    plan = simulation.plan(USUAL | TYPICAL)
    plan.slips = 0 if more.pop("careful", False) else 1
    _script_choices(plan, more)
    _script_dice(plan, simulation.scenario, rolls)
    return _state(simulation.play(simulation.scenario.start, plan, seed=1), rules_of(loaded).facets.names)


def _holding(game, names):
    """Fill the first hexes. A name may have a * for each dot, and a "." leaves its hex empty."""
    things = [game.names.find(name.rstrip("*"))[0] for name in names if name != "."]
    hexes = tuple(_hex(game, name) for name in names)
    blank = (Hex(),) * (rules_of(game).resonance.hexes - len(hexes))
    slots = {"hexes": hexes + blank} if rules_of(game).flower else {"loose": hexes}
    return {thing.address: thing for thing in things}.values(), slots


def _hex(game, name):
    if name == ".":
        return Hex()
    thing = game.names.find(name.rstrip("*"))[0]
    step = thing.steps.index(name) + 1 if thing.kind == "emotions" else 1
    return structs.replace(holding(thing, step), dots=name.count("*"))


def _script_choices(plan, answers):
    for name in {*answers, *_USUAL_ANSWERS}:
        if answers.get(name, ()) is None:
            continue
        given = list(answers.get(name, ()))
        if name in _USUAL_ANSWERS:
            given += [_USUAL_ANSWERS[name]] * (MAX_SCRIPTED - len(given))
        choice = getattr(CHOICE, name)
        plan.answers[choice, : len(given)] = given
        plan.answer_count[choice] = len(given)


def _script_dice(plan, scenario, rolls):
    """Script the rolls. Each is "FACES + MORE / YIN", where MORE are thrown for rerolls and explosions.

    Each side shows as many of its faces as it has dice, so that a die too many or too few changes the result.
    A die that is set takes the place of the last.
    """
    dice = dice_of(scenario)
    rules = scenario.rules
    plan.roll_count = MAX_SCRIPTED
    for at, roll in enumerate([*rolls, ""]):
        ours, _, theirs = roll.partition("/")
        first, more, yin = ([int(face) for face in part.split()] for part in (*ours.partition("+")[::2], theirs))
        tables = enumerate(ways_to_roll(scenario))
        for (table, (opposing, twist)), due, key in product(tables, range(dice.max_dice + 1), (0, 1)):
            shown = [*first, *[6] * MAX_DICE][: dice.dice_thrown(due, bool(key))]
            place = (slice(at, None), table, due, key)
            if dice.gm_pays:
                again = more[: twist.rerolls]
                fixed = elemental.set_faces(len(shown), twist.attuned, rules.elemental)
                yang = [*fixed, *(again + shown[len(again) :])[: len(shown) - len(fixed)]]
                left = elemental.dice_left(yang, yin[:opposing], rules.elemental, bool(key))
                score = elemental.score(left, rules.elemental, element_effects(twist))
                plan.successes[place], plan.gm_points[place] = score.advantage, score.challenge
                plan.left[place] = as_one_number(left.yang)
            else:
                plan.successes[place], plan.edges[place] = twisted_pool(shown, more, rules.pool, twist)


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
        carried=tuple(
            tuple(sorted(hex_.name + "*" * hex_.dots for hex_ in (*one.hexes, *one.loose) if hex_.name))
            for one in played.party
        ),
    )
