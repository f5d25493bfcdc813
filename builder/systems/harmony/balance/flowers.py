"""How long flowers last, and a new character whose flower wears out much sooner than the others'."""

from statistics import median

from msgspec import structs

from builder.diagnostics import Report, counted
from builder.model.game import Game
from builder.model.work import remember
from builder.simulation.intervals import Estimate, doubled
from builder.simulation.wording import give_or_take
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.balance import Bearer, Wear
from builder.systems.harmony.model.entries import Character, Hex, Power
from builder.systems.harmony.model.game import all_characters, rules_of, with_rules
from builder.systems.harmony.rules.mechanics.resonance.bearers import bearer_for
from builder.systems.harmony.sim.scenario import PartyMember, member_from

FLOWER_TRIALS = 20_000
FRAIL = 0.6
_QUICK_TRIALS = 1000


def bearer_of(member: PartyMember, game: Game, givable: tuple[Power, ...] = ()) -> Bearer:
    """Gather what a member brings to a resonance roll. They may come to have the `givable` too."""
    state = member.state
    hexes = state.hexes or (Hex(),) * rules_of(game).resonance.hexes
    powers = (*member.powers, *givable)
    return bearer_for(game, powers, hexes=hexes, loose=state.loose, season=member.fighter.season, skills=member.skills)


def character_as_bearer(character: Character, game: Game) -> Bearer:
    """Gather what a character brings to a resonance roll, which `odds` tells of even where checks use another."""
    with_flowers = with_rules(game, structs.replace(rules_of(game), checks="resonance"))
    return bearer_of(member_from(character, with_flowers), game)


def flower_of(character: Character, game: Game) -> Bearer:
    """Give a character's flower as it is worn out: with their effects, but none that has a cost."""
    return character_as_bearer(character, game).without_costs()


def wear_of(simulator: Simulator, bearer: Bearer, careful: bool, trials: int = FLOWER_TRIALS) -> Wear:
    """Roll on a flower until it is spent, many times over."""
    rules = simulator.rules.resonance

    def simulated() -> Wear:
        from builder.systems.harmony.sim.flower.wear import wear  # a cached answer must not wait for Numba

        return wear(bearer, rules, careful, trials, simulator.seed)

    return remember(simulator.cache, ("wear", bearer, rules, careful, trials, simulator.seed), Wear, simulated)


def find_frail_flowers(simulator: Simulator, report: Report) -> None:
    # A flower that has been played in is worn by its story, and not by its design.
    fresh = [who for who in all_characters(simulator.game) if who.flower and not who.history]
    if len(fresh) < 2:
        return
    flowers = [flower_of(who, simulator.game) for who in fresh]

    def lifetimes_over(trials: int) -> list[Estimate]:
        return simulator.each(
            "Wearing flowers", lambda one: wear_of(simulator, one, careful=True, trials=trials).rolls, flowers
        )

    if not _one_may_be_frail(lifetimes_over(_QUICK_TRIALS)):
        return
    lifetimes = lifetimes_over(FLOWER_TRIALS)
    for at, who in enumerate(fresh):
        own = lifetimes[at]
        others = lifetimes[:at] + lifetimes[at + 1 :]
        if 0 < own.high < FRAIL * median(other.low for other in others):
            usual = median(other.value for other in others)
            rolls = give_or_take(own, share=False)
            message = f"{who.name} is spent after {rolls} careful rolls, and the others after about {usual:.0f}"
            hint = _how_to_last(simulator, flowers[at], enough=FRAIL * usual)
            report.warn("frail-flower", simulator.game.origin(who).key_span("flower"), message, hint)


def _one_may_be_frail(lifetimes: list[Estimate]) -> bool:
    """Judge the shortest life at its least, and the others at their most, by intervals that are twice as wide."""
    shortest, *others = sorted(map(doubled, lifetimes), key=lambda one: one.low)
    return shortest.low <= FRAIL * median(other.high for other in others)


def _how_to_last(simulator: Simulator, bearer: Bearer, enough: float) -> str:
    """Add items to a flower one at a time, until it lasts enough rolls, and say how many it took."""
    hexes = list(bearer.hexes)
    middle = len(hexes) // 2
    places = [at for at, hex_ in enumerate(hexes) if hex_.holds in ("empty", "affliction")]
    places.sort(key=lambda at: (hexes[at].holds == "empty", abs(at - middle)))
    for count, at in enumerate(places, 1):
        hexes[at] = Hex("item")
        rolls = wear_of(simulator, structs.replace(bearer, hexes=tuple(hexes)), careful=True).rolls
        if rolls.low >= enough:
            where = "in place of afflictions and in the empty hexes nearest the middle"
            return f"with {counted(count, 'more item')} {where}, it lasts {give_or_take(rolls, share=False)}"
    return "give it items with no dots, and emotions at their stronger steps"
