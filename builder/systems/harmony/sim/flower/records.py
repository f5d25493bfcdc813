"""What compiled code is told of resonance rolls, and of one character's effects on them."""

from typing import Any, NamedTuple

from builder.systems.harmony.sim.jit import Record

# The values of `FlowerEffect.gain`. The first four are the fields of an Aids.
WIDER, REROLL, NUDGE, SPARE, STIR, CALM, MEND, CURE = range(8)
ONCE, PER_STEP, PER_NEIGHBOUR = range(3)  # the values of `FlowerEffect.per`
SPARED = 6  # in place of a die, of which 0 to 5 are the faces: one that does nothing to its hex
NO_HEX = -1
_SCRATCH = ("triads_through", "legal", "harm", "times", "places", "in_use", "totals")


class FlowerEffect(Record):
    """One gain of one effect. `enters` is the state of the emotion that it stirs, as that fills an empty hex."""

    power: int
    gain: int
    amount: int
    per: int
    needs_hex: bool
    needs_neighbour: bool
    needs_feeling: bool
    enters: int


class FlowerPower(Record):
    """A power with such effects. One that is not free is used `uses` times at most, for `wear` costs to its hex."""

    is_free: bool
    uses: int
    wear: int
    aids_dice: bool


class Resonance(NamedTuple):
    """The arrays that a roll looks things up in, and those that it works in.

    A hand is three dice, lowest first. `aids` is the number of a combination of the four gains that act on dice.
    """

    after: Any  # the state that follows, by state and die
    paid: Any  # by state: the state after one cost
    lives: Any  # by state: the costs that it takes to afflict the hex
    steps: Any  # by state: its emotion's step
    costs: Any  # by die: whether it costs
    triads: Any  # the three hexes of each
    touches: Any  # by hex and hex of the flower
    fill_order: Any  # in which a stirred emotion takes the empty hexes

    most_aids: Any  # by gain
    hand_numbers: Any  # by three dice, in any order
    cost_chances: Any  # by aids: of at least one cost in a roll, at least two, and three
    kept: Any  # by aids and hand: the dice that are kept, and -1 for each that is rolled again
    turned: Any  # by aids and hand: the dice after nudging
    promise: Any  # by aids and hand: how well the roll can be expected to end

    effects: Any
    powers: Any
    holds_thing: Any  # by effect and state: whether that is the effect's own thing
    fits: Any  # by effect and state: whether that fits its `next_to`
    felt: Any  # by effect and state: the step, if that is an emotion that it asks for
    acts_on: Any  # by effect and state: whether it can stir, calm, mend or cure that
    changed: Any  # by effect and state: what it then makes of it

    triads_through: Any  # by hex: how many legal triads it is in
    legal: Any  # the triads that can be rolled
    harm: Any  # by hex: how much a cost there would hurt
    times: Any  # by effect: how many times over it holds in this roll
    places: Any  # by power: the hex that it counts from in this roll
    in_use: Any  # by power
    totals: Any  # by gain

    def with_own_scratch(self) -> "Resonance":
        """Copy the arrays that a roll works in, so that threads can share the rest."""
        return self._replace(**{name: getattr(self, name).copy() for name in _SCRATCH})
