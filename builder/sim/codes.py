"""The kernel's names for things, as the numbers that it can compare."""

# Gains, in the order of model.effects.GAINS.
DICE, SUCCESSES, EASIER, SAFE_EDGES, CHEAP_SPELL, CHEAP_DEFENCE, PREVENT = range(7)
HEAL, RESTORE, ACTIONS, ADVANCES, POOL, UNBLOCK = range(7, 13)
HALF, FREE = -1, 999  # amounts of a discount

# Moments, as bits.
OPENING, TURN, CONTRIBUTE, ADVANCE, SPELL, CONTRIBUTED, ADVANCED, ATTACKED, HURT, DOWN = (1 << at for at in range(10))
ANY_FACET = -1

SCALES = (None, "season", "health lost", "magic spent", "ally down", "advance made", "key marked")
_, PER_SEASON, PER_HEALTH, PER_MAGIC, PER_DOWN, PER_ADVANCE, PER_KEY = range(7)

# How the GM picks an action, and a target.
EVENLY, MOST_HARM, BEST_VALUE, DEAREST = range(4)
ANYONE, WEAKEST, FRESHEST = range(3)

# Events, for a fight that is told.
ROUND, ROLLED, CAST, KEY, REFILL, EDGES, BANKED, MOVED, FELL_SHORT = range(9)
USED, MENDED, GM_ACTS, GM_PASSES, DEFENDED, HIT, FALLS = range(9, 16)
