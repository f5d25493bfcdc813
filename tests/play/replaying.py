"""Simulates a fight with known dice, and turns its log into the moves that a GM would make in the tracker."""

import json
import subprocess
from functools import cache
from random import Random

import numpy as np

from builder.systems.harmony.model.game import all_characters, all_encounters, rules_of
from builder.systems.harmony.rules.mechanics.elemental import roll as elemental
from builder.systems.harmony.rules.mechanics.elemental.mechanic import element_effects
from builder.systems.harmony.rules.mechanics.pool import roll as pool
from builder.systems.harmony.sim import codes
from builder.systems.harmony.sim.codes import CHOICE, EVENT
from builder.systems.harmony.sim.packing.dice_left import as_one_number
from builder.systems.harmony.sim.packing.odds import dice_of, ways_to_roll
from builder.systems.harmony.sim.policies.habits import TYPICAL, USUAL
from builder.systems.harmony.sim.records.plan import MAX_SCRIPTED
from builder.systems.harmony.sim.scenario import member_from, scenario_for
from builder.systems.harmony.sim.simulation import Simulation
from tests.helpers import ROOT
from tests.scripts import ESBUILD

# Spendthrift habits, so that the fights have spells, Edges, Key words and advances that fall short.
HABITS = USUAL | TYPICAL | {"spell_price": 0, "edge_floor": 0.3, "reserve": 0, "gamble": 2}
REROLLED_TO = 5
_MOST_DICE = 16  # that any of these rolls is due
_TENDED = {EVENT.worn: "To calm", EVENT.dot_mended: "To mend", EVENT.cured: "To cure"}  # by the list that chooses it
_AFTER_A_USE = (EVENT.wears, EVENT.gains, EVENT.stirred_in_vain, EVENT.pool_grows, EVENT.mended, *_TENDED)
_faces = Random(1)
# The faces that a roll's dice show in turn, and those of its Yin dice.
THROWS = [([_faces.randint(1, 6) for _ in range(60)], [_faces.randint(1, 6) for _ in range(5)]) for _ in range(11)]


def _shown(faces, count, exploding):
    for at, face in enumerate(faces):
        if exploding and face == 6 and at < count:
            count += 1
    return faces[:count]


@cache
def _outcome(dice, rules, throw, opposing, twist, due, key):
    """The first dice are rerolled, as many as may be."""
    faces, yin = THROWS[throw]
    count = dice.dice_thrown(due, key)
    fixed = elemental.set_faces(count, twist.attuned, rules.elemental)
    count -= len(fixed)
    rerolls = min(twist.rerolls, len(_shown(faces, count, twist.exploding)))
    shown = _shown([REROLLED_TO] * rerolls + faces[rerolls:], count, twist.exploding)
    if dice.gm_pays:
        left = elemental.dice_left([*fixed, *shown], yin[:opposing], rules.elemental, key)
        score = elemental.score(left, rules.elemental, element_effects(twist))
        return score.advantage, 0, score.challenge, as_one_number(left.yang)
    plain = pool.resolve(shown, rules.pool)
    lower = sum(twist.success_on <= face < rules.pool.success_at for face in shown) if twist.success_on else 0
    return plain.successes + lower, plain.edges, 0, 0


class Fights:
    """Those of one party, in the game's first encounter."""

    def __init__(self, game, names):
        self.game, self.names = game, names
        by_name = {one.name: one for one in all_characters(game)}
        party = [member_from(by_name[name], game) for name in names]
        self.scenario = scenario_for(game, all_encounters(game)[0], "Destroy", party, names=True)
        self.simulation = Simulation(self.scenario, "skilled")
        dice = dice_of(self.scenario)
        counts = range(min(dice.max_dice, _MOST_DICE) + 1)
        outcomes = [
            [
                [[_outcome(dice, rules_of(game), throw, *way, due, key) for key in (False, True)] for due in counts]
                for way in ways_to_roll(self.scenario)
            ]
            for throw in range(len(THROWS))
        ]
        self.outcomes = np.array(outcomes)

    def play(self, seed, **answers):
        """Each of `answers` is what to pick from, at random, for that one of CHOICE. Habits settle the rest."""
        random = Random(seed)
        plan = self.simulation.plan(HABITS)
        for name, among in answers.items():
            plan.answers[getattr(CHOICE, name)] = random.choices(among, k=MAX_SCRIPTED)
            plan.answer_count[getattr(CHOICE, name)] = MAX_SCRIPTED
        throws = random.choices(range(len(THROWS)), k=MAX_SCRIPTED)
        outcomes = self.outcomes[throws]
        tables, counts = outcomes.shape[1:3]
        for at, scripted in enumerate((plan.successes, plan.edges, plan.gm_points)):
            scripted[:, :tables, :counts] = outcomes[..., at]
        yang_counts = min(counts, plan.left.shape[2])
        plan.left[:, :tables, :yang_counts] = outcomes[:, :, :yang_counts, :, 3]
        plan.roll_count = MAX_SCRIPTED
        played = self.simulation.play(self.scenario.start, plan, seed)
        assert plan.rolled < MAX_SCRIPTED
        return Script(self, played, throws)


def _things_of(character):
    in_flower = [f"{at}: {hex_.name} {hex_.dots}" for at, hex_ in enumerate(character.hexes) if hex_.name]
    return sorted([*in_flower, *(hex_.name for hex_ in character.loose if hex_.holds != "item")])


class Script:
    """The moves that a GM would make on hearing of each event, and what the page should answer to each."""

    def __init__(self, fights, played, throws):
        self.fights, self.setup, self.throws = fights, fights.simulation.setup, iter(throws)
        self.moves, self.answers = [], []
        self.events = [int(entry.event) for entry in played.log]
        self.won = played.ending == "won"
        self.roll, self.due, self.uses, self.attack = {}, 0, [], None
        self.just_now = codes.NO_MOMENT
        self.last_use, self.blow = None, {}
        self.add({"does": "starts", "party": fights.names, "encounter": all_encounters(fights.game)[0].name})
        for at, entry in enumerate(played.log):
            self.hear(entry, self.events[at + 1 : at + 2])
        ending = {"round": "over", "assist": [one.assist for one in played.party]}
        ending["hexes"] = [_things_of(one) for one in played.party]
        if any(action.dots for action in fights.scenario.actions):  # only then does the simulator follow every item
            ending["items"] = [{it.id: it.dots for it in one.loose if it.holds == "item"} for one in played.party]
        self.add({"does": "looks"}, self.state(played.log[-1]) | ending)
        self.states = [answer for answer in self.answers if isinstance(answer, dict)]

    def add(self, move, answer=None):
        self.moves.append(move)
        self.answers.append(answer)

    def name(self, who):
        return self.fights.names[who] if who >= 0 else None

    def hear(self, entry, following):
        if entry.event in (EVENT.round, EVENT.rolled, EVENT.cast, EVENT.turn_ends, EVENT.gm_acts):
            self.just_now = codes.NO_MOMENT
        if entry.event not in _AFTER_A_USE:
            self.last_use = None
        self.hear_of_things(entry)
        match entry.event:
            case EVENT.round if entry.round_number == 1 and self.setup.rules.has_opening:
                self.add({"does": "presses", "name": "Begin"})
            case EVENT.used:
                self.hear_use(entry)
            case EVENT.rolled | EVENT.cast:
                self.hear_roll(entry)
            case EVENT.edges:
                self.roll["edges"] = int(entry.amount)
            case EVENT.banked if following == [EVENT.advanced]:
                pass
            case EVENT.banked | EVENT.advanced | EVENT.fell_short:
                self.add(self.roll | {"advances": bool(entry.event != EVENT.banked)}, self.due)
                self.just_now = codes.CONTRIBUTED | codes.ADVANCED if entry.round_number else codes.NO_MOMENT
            case EVENT.turn_ends if entry.progress < self.setup.rules.advances:
                self.add({"does": "looks"}, self.state(entry))
                self.add({"does": "presses", "name": "End the players’ turn"})
            case EVENT.gm_passes:
                self.add({"does": "presses", "name": "Pass"})
            case EVENT.gm_acts:
                action = self.fights.scenario.actions[entry.action].name
                self.blow = {"totals": {}, "items": {}, "places": []}
                self.attack = {"does": "attacks", "action": action, "target": self.name(entry.who), "uses": []}
                self.attack |= self.blow
            case EVENT.steps_in:
                self.attack["protector"] = self.name(entry.who)
            case EVENT.defended | EVENT.hit if self.attack:
                self.add(self.attack | {"defended": bool(entry.event == EVENT.defended)})
                self.attack = None
        if entry.event in (EVENT.hit, EVENT.suffers):
            self.just_now = codes.HURT | codes.DOWN

    def hear_of_things(self, entry):
        """Note what the simulator has chosen or rolled, for the GM to enter with the use or the blow in hand."""
        numbering = self.fights.simulation.numbering
        if entry.event == EVENT.harm_rolled:
            self.blow["totals"] |= {"Damage": int(entry.damage), "Drain": int(entry.drain)}
        if entry.event not in (EVENT.gains, *_TENDED):
            return
        hex_ = numbering.states.all[entry.amount]
        is_in_flower = entry.slot < numbering.flower_size
        key = str(entry.slot) if is_in_flower else hex_.address
        if entry.event == EVENT.gains and is_in_flower:
            place = {"who": self.name(entry.who), "name": hex_.name, "at": int(entry.slot)}
            (self.last_use or self.blow)["places"].append(place)
        elif entry.event == EVENT.worn and hex_.holds == "item":
            self.blow["items"][self.name(entry.who)] = key
        elif entry.event in _TENDED and self.last_use:
            self.last_use["things"].setdefault(_TENDED[entry.event], []).append(key)

    def hear_roll(self, entry):
        is_spell = entry.event == EVENT.cast
        facet = (
            rules_of(self.fights.game).facets.names[entry.facet] if entry.round_number and entry.facet >= 0 else None
        )
        faces, yin = ([], []) if is_spell else THROWS[next(self.throws)]
        self.roll = {
            "does": "acts",
            "who": self.name(entry.who),
            "facet": "Spell" if is_spell else facet,
            "spell": int(entry.successes) if is_spell else 0,
            "key": bool(entry.key),
            "edges": 0,
            "uses": self.uses,
            "attuned": "" if is_spell else ways_to_roll(self.fights.scenario)[entry.table][1].attuned.title(),
            "faces": faces,
            "yin": yin,
            "rerolledTo": REROLLED_TO,
        }
        self.due = 0 if is_spell else dice_of(self.fights.scenario).dice_thrown(int(entry.dice), bool(entry.key))
        self.uses = []

    def hear_use(self, entry):
        """The log does not say at which moment a power was used, so it is told from what went before."""
        power = self.fights.simulation.powers[entry.amount].power
        moments = int(self.setup.powers[entry.amount].moments)
        is_asked = not power.is_free
        use = self.last_use = {"owner": self.name(entry.who), "name": power.name, "things": {}, "places": []}
        if self.setup.powers[entry.amount].is_forced:
            if moments & self.just_now:
                self.add({"does": "places", "places": use["places"]})
        elif self.attack:
            if is_asked or moments & codes.AIMED:
                self.attack["uses"].append(use)
        elif moments & self.just_now:
            self.add({"does": "reacts" if is_asked else "answers", "use": use})
        elif moments & codes.TURN and entry.round_number:
            if entry.progress < self.setup.rules.advances:
                self.add({"does": "uses", "use": use})
        elif is_asked:
            self.uses.append(use)

    def state(self, entry):
        members = range(len(self.fights.names))
        return {
            "round": int(entry.round_number),
            "pool": int(entry.pool),
            "challenge": int(entry.challenge),
            "progress": int(entry.progress),
            "tracks": [[int(track[who]) for track in (entry.health, entry.magic, entry.ongoing)] for who in members],
        }


class Replayer:
    """Has a page of the tracker make a script's moves."""

    def __init__(self, page):
        self.page = page
        bundling = [ESBUILD, "tests/play/replay.ts", "--bundle", "--global-name=replay", "--log-level=error"]
        page.add_script_tag(content=subprocess.check_output(bundling, cwd=ROOT, encoding="utf-8"))

    def first_disagreement(self, script, **at_the_end):
        answers = self.page.evaluate("(moves) => replay.default(JSON.parse(moves))", json.dumps(script.moves))
        wanted_answers = [*script.answers[:-1], script.answers[-1] | at_the_end]
        for at, (answer, wanted) in enumerate(zip(answers, wanted_answers, strict=False)):
            told = {key: answer[key] for key in wanted} if isinstance(answer, dict) else answer
            if told != wanted:
                moves = [
                    {key: one[key] for key in one if key not in ("faces", "yin")} for one in script.moves[: at + 1]
                ]
                return f"the page has {told}\nthe simulator has {wanted}\nafter {moves[-5:]}"
        return None
