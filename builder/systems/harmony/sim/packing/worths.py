"""What each gain is likely to be worth, in successes, as a player would reckon it before a fight."""

from builder.systems.harmony.model import effects
from builder.systems.harmony.model.balance import Scenario
from builder.systems.harmony.model.elements import CYCLE
from builder.systems.harmony.model.gains import Gain
from builder.systems.harmony.rules.mechanics.mechanic import Twist
from builder.systems.harmony.sim.packing.odds import WaysToRoll, dice_of, effects_on
from builder.systems.harmony.sim.policies.estimates import usual_dice
from builder.systems.harmony.sim.records.setup import Effect, Setup
from builder.systems.harmony.sim.records.tables import OddsTables

_USUAL_STAKE = 3  # the most that a guard or a discount is taken to save
_SHARE_OF_USE = 0.5  # how much of a gain that is not a success is taken to do good


class Worths:
    def __init__(self, scenario: Scenario, setup: Setup, ways: WaysToRoll, tables: OddsTables) -> None:
        self.scenario = scenario
        self.setup = setup
        self.dice = dice_of(scenario)
        self._ways = ways
        self._tables = tables
        self._opposing, self._untwisted = ways[0]

    def in_a_roll(self, who: int, effect: effects.Effect, gain: Gain) -> float:
        """Work out what a gain adds to its owner's usual roll, as the fight begins."""
        twists = {"reroll": {"rerolls": effect.reroll}, "attuned": {"attuned": effect.attuned}}
        if self.dice.counts_high_faces:
            twists |= {"exploding": {"exploding": True}, "success_on": {"success_on": effect.success_on}}
        if gain.key in twists:
            worth = self._lead_gained(who, self._untwisted._replace(**twists[gain.key]))
            return max(0.0, worth) if gain.key == "attuned" else worth
        each = self.setup.die_worth if gain.key.endswith("_dice") else float(gain.takes.counts)
        worth = float(getattr(effect, gain.key) * each)
        if effect.per_element:
            worth = self._for_an_element(who, effect.per_element, worth, may_set=not gain.drawback)
        return -worth if gain.drawback else worth

    def _lead_gained(self, who: int, twist: Twist) -> float:
        due = usual_dice(self.setup, self.setup.members[who])
        odds = self._tables.odds
        return float(odds[self._number_of(twist)].margin[due] - odds[0].margin[due])

    def _number_of(self, twist: Twist) -> int:
        return self._ways.index((self._opposing, twist))

    def _for_an_element(self, who: int, element: str, each: float, may_set: bool) -> float:
        """Work out what so much for each die of an element comes to, with a die set to it if that is better."""
        due = usual_dice(self.setup, self.setup.members[who])
        twists = [self._untwisted]
        if may_set and any(effect.attuned == element for _, effect in effects_on(who, self.scenario)):
            twists.append(self._untwisted._replace(attuned=element))

        def worth(twist: Twist) -> float:
            means = self._tables.dice_left.means[self._number_of(twist), due, 0]
            return float(each * means[CYCLE.index(element)] + min(0.0, self._lead_gained(who, twist)))

        return max(map(worth, twists))

    def outside_a_roll(self, packed: Effect, gain: Gain) -> float:
        """Guess what any other gain gives in a round that it holds, or in one use."""
        stage = self.setup.stages[0]
        if gain.timing in ("guard", "spell"):
            saved = _USUAL_STAKE / 2 if packed.halves else min(packed.amount, _USUAL_STAKE)
            blows_a_round = min(1.0, stage.turns / self.setup.party_size)
            return float(saved * (blows_a_round * _SHARE_OF_USE if packed.is_always_at_work else _SHARE_OF_USE))
        each = {
            "add_to_pool": 1.0,
            "free_advances": stage.difficulty,
            "extra_actions": self.setup.members[packed.owner].income,
            "take_turns": stage.mean_cost,
        }
        return float(max(1, packed.amount) * each.get(gain.key, _SHARE_OF_USE))
