"""The habits that the search tries. Prices are in successes."""

from builder.systems.harmony.model.balance import Scenario
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim.codes import (
    ANYONE,
    BEST_VALUE,
    DEAREST,
    EVENLY,
    FRESHEST,
    MOST_HARM,
    NO_ACTION,
    WEAKEST,
)

Habits = dict[str, float]
HabitOptions = dict[str, tuple[float, ...]]  # the values to try for each habit
NEVER = 99

# Each habit: its usual value, and the values to try.
_PARTY: dict[str, tuple[float, tuple[float, ...]]] = {
    # Defending: the price of a point of harm, and more for each as the party's Health runs short.
    "harm_price": (0.4, (0, 0.2, 0.4, 0.6, 0.8, 1.1, 1.6, 3, 9)),
    "pressure_price": (0.5, (0, 0.15, 0.3, 0.5, 0.8, 1.2)),
    # How far Health is trusted to stretch, and how many of the last rounds need none.
    "stamina": (0.6, (0.3, 0.6, 1, 1.6, 2.5)),
    "lookahead": (0.5, (0, 0.5, 1)),
    # The price of Magic drained, beside that of Health.
    "drain_weight": (1, (0.2, 0.5, 1, 1.5)),
    # The price of someone going down, of each success that they would have rolled, and of getting near it.
    "down_price": (1, (0, 0.5, 1, 2, 4, 9)),
    "absence_price": (1, (0, 0.1, 0.25, 0.5, 1, 2)),
    "peril_price": (0, (0, 0.1, 0.25, 0.5, 1, 2)),
    "block_price": (1, (0, 1, 2, 4)),
    # How much dearer the last points of the pool are.
    "cushion": (0.25, (0, 0.25, 0.5, 1, 2)),
    # Advancing: what to keep in the pool, and how early to start the final burst.
    "reserve": (14, (0, 2, 4, 6, 9, 14, NEVER)),
    "burst": (0, (-6, -3, -1.5, 0, 1.5, 3, 6)),
    # How much of the expected roll to count on when declaring an advance, and the last advance.
    "gamble": (1.4, (0, 0.8, 1.4, 2)),
    "last_gamble": (1.4, (0, 0.8, 1.4, 2.4)),
    # What a point of Magic must gain over rolling, and how far past the expected roll a last spell starts.
    "spell_price": (NEVER, (-1, 0, 0.3, 0.6, 0.9, NEVER)),
    "finishing_spell": (1, (0, 1, 2, NEVER)),
    # The share of Health that Edges must leave.
    "edge_floor": (1, (0.1, 0.3, 0.5, 0.7, 0.9, 1)),
    # The round until which the last Key word waits for Magic to refill.
    "key_patience": (2, (0, 2, 4, 8)),
    # What a power must gain for each Health, Magic or success that it costs, and for each box of an Assist Pool.
    "power_price": (0.9, (0.2, 0.5, 0.9, 2, NEVER)),
    "assist_price": (0.5, (0, 0.5, 0.9, 1.4)),
    # The same for each step of an emotion, and each dot on an item.
    "flower_price": (0.5, (0, 0.5, 1.5, 3)),
}
USUAL: Habits = {name: usual for name, (usual, _) in _PARTY.items()}
BY_SOLVER = ("solved_advances", "solved_defences")  # each hands those choices to the solver
# Wastes no power: not on dice past the limit, a spell that could be larger, a defence that will not be made, or where
# its price in successes is too high.
THRIFT: Habits = {"thrift": 1}
TYPICAL: Habits = {
    "gm_style": EVENLY,
    "gm_favourite": NO_ACTION,
    "gm_target": ANYONE,
    "gm_finishes": 0,
    "gm_waits": 0,
    "gm_saves": 0,
}

# A practised table has a manner, and not twenty tuned habits: how it defends, what it hoards, and what it spends.
_LAX = {"harm_price": 0.2, "pressure_price": 0.15, "absence_price": 0.5, "peril_price": 0.1}
_BOLD = _LAX | {"harm_price": 0, "pressure_price": 0.3}
_WATCHFUL = {"harm_price": 0.4, "pressure_price": 0.5, "peril_price": 0.1}
_WARY = {"harm_price": 0.6, "pressure_price": 0.15, "peril_price": 0.1, "down_price": 2}
_GUARDED = {"harm_price": 1.1, "pressure_price": 0, "down_price": 2}
_EAGER = {"reserve": 0}
_STEADY = {"reserve": 4, "burst": 3}
_PATIENT = {"reserve": 9, "burst": 3}
_SPARING = {"spell_price": 0.6, "edge_floor": 0.7}
_READY = {"spell_price": 0.3, "edge_floor": 0.5}
_ALL_IN = {"spell_price": -1, "edge_floor": 0.3}
MANNERS: tuple[Habits, ...] = tuple(
    {"assist_price": 0, "first_key_round": 1} | THRIFT | manner
    for manner in (
        _GUARDED | _PATIENT,
        _WARY | _PATIENT | _SPARING,
        _WATCHFUL | _STEADY | _READY,
        _WATCHFUL | _STEADY | _READY | {"reserve": 6, "edge_floor": 0.3},
        _LAX | _PATIENT | _READY,
        _LAX | _STEADY | _READY | {"edge_floor": 0.1},
        _BOLD | _READY | {"reserve": 2},
        _LAX | _EAGER | _ALL_IN,
    )
)
# The odds of each manner, where they score alike: as many tables spare their Magic and Health as spend them.
LIKING = (3, 3, 1, 1, 1, 1, 1, 1)
# Where skilled play starts to learn from. It lies between the styles that do best, and between the values to try.
BEGINNER: Habits = USUAL | {
    "harm_price": 0.3,
    "pressure_price": 0.25,
    "down_price": 2,
    "absence_price": 0.5,
    "peril_price": 0.25,
    "reserve": 6,
    "burst": 1.5,
    "spell_price": 0.15,
    "finishing_spell": 0.7,
    "edge_floor": 0.35,
    "assist_price": 0.2,
    "flower_price": 0.3,
}
# Where it starts in a fight that it would win anyway.
CAREFUL_BEGINNER: Habits = BEGINNER | {
    "harm_price": 1.1,
    "pressure_price": 0.15,
    "reserve": 9,
    "spell_price": 0.9,
    "finishing_spell": 1,
    "edge_floor": 0.9,
}
# How a party may hold back in one scene of an adventure, for the sake of the later ones.
HOLDING_BACK: tuple[Habits, ...] = (
    {"spell_price": NEVER, "finishing_spell": NEVER, "edge_floor": 1, "power_price": NEVER},
    _GUARDED | _PATIENT,
    {"saves": 1},  # Key words, Assist boxes, uses per arc, steps and dots
)
# What a party thinks again about, if a new power seems to do it harm.
MAIN_HABITS = ("edge_floor", "spell_price", "reserve", "harm_price", "pressure_price", "stamina", "power_price")


def party_options(scenario: Scenario, thrift: bool) -> HabitOptions:
    """Give the values to try for each of the party's habits that can matter in this scenario."""
    ruleset = ruleset_of(scenario.rules)
    actions = scenario.actions
    costs = [power.cost for fighter in scenario.party for power in fighter.powers]
    marked = max(character.marked_keys for character in scenario.start)
    declares_advances = not ruleset.banks_surplus
    casts = ruleset.magic_to_spend > 0
    pays_from_tracks = any(cost.magic or cost.health for cost in costs)
    pays_in_successes = any(cost.advantage or cost.action for cost in costs)
    matters = {
        "drain_weight": any(action.drain for action in actions),
        "block_price": any(action.block or action.penalty or action.changes_what_is_carried for action in actions),
        "gamble": declares_advances,
        "last_gamble": declares_advances,
        "spell_price": casts,
        "finishing_spell": casts,
        "edge_floor": ruleset.takes_edges,
        "key_patience": 0 < scenario.rules.characters.key <= marked + ruleset.keys_to_mark,
        "power_price": pays_from_tracks or (thrift and pays_in_successes),
        "assist_price": any(cost.assist for cost in costs),
        "flower_price": any(cost.steps or cost.dots for cost in costs),
    }
    return {name: values for name, (_, values) in _PARTY.items() if matters.get(name, True)}


def gm_options(scenario: Scenario) -> HabitOptions:
    options: HabitOptions = {
        "gm_favourite": (NO_ACTION, *range(len(scenario.actions))),
        "gm_style": (EVENLY, MOST_HARM, BEST_VALUE, DEAREST),
        "gm_target": (ANYONE, WEAKEST, FRESHEST),
        "gm_finishes": (0, 1),
    }
    if ruleset_of(scenario.rules).gm_pays:
        options |= {"gm_waits": (0, 1), "gm_saves": (0, 4, 8, 14, 22)}
    return options


def repeating(action: int) -> Habits:
    """Make the habits of a GM who takes only one action."""
    return TYPICAL | {"gm_favourite": action, "gm_waits": 1}
