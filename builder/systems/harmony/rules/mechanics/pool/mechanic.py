"""Pool dice as a game uses them."""

from fractions import Fraction
from random import Random
from typing import Any

from builder.dice.chances import percent
from builder.dice.mechanic import ExactOdds, Example, Inputs, Words, chance_cells
from builder.model.answers import Table
from builder.systems.harmony.model.settings import PoolRules
from builder.systems.harmony.rules.mechanics.flags import RollFlags, faces_of, flags_of, need_number_of_dice
from builder.systems.harmony.rules.mechanics.hands import FACES, MAX_DICE, limit_dice
from builder.systems.harmony.rules.mechanics.mechanic import GatheredDice, Outcome, Twist
from builder.systems.harmony.rules.mechanics.pool.roll import chance, explain, outcomes, resolve, with_lower_bar
from builder.systems.harmony.rules.mechanics.pool.with_effects import roll_chances, thrown_on, with_gains

_USUAL_DICE = 3
_MOST_NEEDED = 10  # in the browser


class Pool(GatheredDice):
    name = "pool"
    called = "pool dice"
    check_needs = (1, 2, 3)  # the successes that a GM may ask for
    gains_on_a_roll = (
        "extra_dice",
        "fewer_dice",
        "extra_successes",
        "fewer_successes",
        "safe_edges",
        "reroll",
        "exploding",
        "success_on",
    )

    @property
    def _rules(self) -> PoolRules:
        return self.settings.pool

    @property
    def success_at(self) -> int:
        return self._rules.success_at

    @property
    def success_faces(self) -> list[int]:
        return [face for face in FACES if resolve([face], self._rules).successes]

    @property
    def edge_faces(self) -> list[int]:
        return [face for face in FACES if resolve([face], self._rules).edges]

    @property
    def has_edges(self) -> bool:
        return bool(self.edge_faces)

    @property
    def max_dice(self) -> int:
        return MAX_DICE

    def outcomes(self, dice: int, challenge: int, key: bool) -> dict[Outcome, int]:
        rolls = outcomes(self.dice_thrown(dice, key), self._rules)
        return {Outcome(roll.successes, edges=roll.edges): ways for roll, ways in rolls.items()}

    def twisted_outcomes(self, dice: int, challenge: int, key: bool, twist: Twist) -> dict[Outcome, float]:
        from builder.systems.harmony.rules.mechanics.pool.twists import chances  # NumPy is slow to import

        return chances(self.dice_thrown(dice, key), self._rules, twist)

    def _dice(self, start: int, flags: RollFlags) -> int:
        key_dice = self.key_dice if flags.key else 0  # no drawback takes these away
        return limit_dice(flags.effects.dice_from(start + self.added_dice(flags) - key_dice) + key_dice)

    def _chances(self, dice: int, needed: int) -> list[Fraction]:
        """Work out the chance of success with every Edge refused, and with every one taken."""
        return [chance(dice, needed, self._rules, edges_taken) for edges_taken in (False, True)]

    def odds(self, inputs: Inputs, t: Words) -> ExactOdds:
        flags = flags_of(inputs)
        start = flags.starting_dice(inputs.dice, "--dice")
        if start is None:
            need_number_of_dice(self.added_dice(flags) > 0)
            sizes = list(dict.fromkeys(self._dice(count, flags) for count in range(1, 11)))
            most_needed = max(self.check_needs)
        else:
            sizes = [self._dice(start, flags)]
            most_needed = max(*self.check_needs, sizes[0] + flags.effects.successes)
        targets = [flags.needed] if flags.needed else range(1, most_needed + 1)
        rules = with_lower_bar(self._rules, flags.effects.success_on)
        rows = []
        cells = []
        for dice in sizes:
            rolls = roll_chances(dice, rules, flags.effects)
            for needed in targets:
                refused = sum((share for roll, share in rolls if roll.successes >= needed), Fraction())
                taken = sum((share for roll, share in rolls if roll.successes + roll.edges >= needed), Fraction())
                rows.append({"dice": dice, "needed": needed, "success": refused, "with_edges": taken})
                cells.append([dice, needed, *chance_cells(refused), *chance_cells(taken)])
        headings = ["Dice", "Needed", f"{t('edges')} refused", "", f"{t('edges')} taken", ""]
        return ExactOdds(rows=rows, summary={}, tables=[Table("Pool dice", headings, cells)])

    def roll(self, inputs: Inputs, random: Random, t: Words) -> dict[str, Any]:
        flags = flags_of(inputs)
        start = flags.starting_dice(inputs.dice, "--dice")
        if start is None:
            start = _USUAL_DICE
        faces = faces_of(inputs.faces or self._dice(start, flags), random)
        rules = with_lower_bar(self._rules, flags.effects.success_on)
        faces, steps = thrown_on(faces, rules, flags.effects, random)
        roll = with_gains(resolve(faces, rules), flags.effects)
        steps += explain(faces, rules, t, flags.needed, with_effects=roll)
        return {"faces": faces, **roll._asdict(), "steps": steps}

    def examples(self, t: Words) -> list[Example]:
        faces = [6, 1, 3, 5]
        return [([faces], explain(faces, self._rules, t))]

    def odds_figure(self) -> dict[str, Any]:
        return {"rows": {dice: [self._chances(dice, needed) for needed in self.check_needs] for dice in range(1, 9)}}

    def browser_data(self) -> dict[str, Any]:
        odds = [
            [[percent(one) for one in self._chances(dice, needed)] for needed in range(_MOST_NEEDED + 1)]
            for dice in range(self.max_dice + 1)
        ]
        return {
            "successFaces": self.success_faces,
            "edgeFaces": self.edge_faces,
            "keyDice": self.key_dice,
            "maxDice": self.max_dice,
            "mostNeeded": _MOST_NEEDED,
            "odds": odds,
        }
