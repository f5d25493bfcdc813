"""The simulator's data, as flat records. A set of Facets, members, gains or moments is a mask: see codes.py.

Compiled code cannot grow an array, so each has room for the most that it may hold, and a count says how much is used.
"""

MAX_EFFECTS = 512
MAX_POWERS = MAX_EFFECTS  # as each has an effect
MAX_SLOTS = 80  # a flower's hexes, and the things that are carried outside it
MAX_THINGS = 256  # different items, emotions, afflictions and Skills, in a whole party
MAX_ACTIONS = 120  # of an encounter and its phases
MAX_TABLES = 256  # of odds
