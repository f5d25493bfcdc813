"""What a power adds to resonance rolls: to the chance of success, and to the rolls that a flower lasts."""

from msgspec import structs

from builder.model.game import Game
from builder.model.work import remember
from builder.schema.referents import ANY
from builder.systems.harmony.balance.results import ResonanceWorth
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.worth.equipping import at_middle_step
from builder.systems.harmony.balance.worth.settings import beside_neighbours, neighbours_in_words, times_over
from builder.systems.harmony.balance.worth.situations import ANY_EMOTION
from builder.systems.harmony.model.balance import Bearer, Wear
from builder.systems.harmony.model.effects import Cost, Effect, Uses
from builder.systems.harmony.model.entries import Emotion, Hex, Power
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import holding
from builder.systems.harmony.rules.mechanics.resonance.aids import odds
from builder.systems.harmony.rules.mechanics.resonance.bearers import aids_from, on_the_flower
from builder.systems.harmony.rules.moments import parts_of
from builder.systems.harmony.rules.neighbours import touching

_MIDDLE_STEP = 2  # of an emotion that an effect asks for
_FIGHTS_A_FLOWER = 4  # a flower takes longer to wear out than a fight to play
_LEAST_TRIALS = 100
_PLAIN_ITEM = Hex("item")


def in_resonance(power: Power, game: Game) -> Power:
    """Keep the gains that act on a resonance roll or on the flower after it, and do not hang on the story."""
    effects = [on_the_flower(effect) for effect in power.effects if not effect.situation and rules_of(game).flower]
    return structs.replace(power, effects=tuple(effect for effect in effects if effect.gains))


def resonance_worth(simulator: Simulator, power: Power, season: int) -> ResonanceWorth | None:
    """Weigh a power in a flower of our own, where all its conditions hold. What needs a use is used once."""
    game = simulator.game
    rules = simulator.rules.resonance
    acting = in_resonance(power, game)
    if not acting.effects:
        return None
    bearer = _bearer_with(beside_neighbours(acting, game), rules, simulator.rules.season(season))
    aids = aids_from(bearer, bearer.powers, triad=[rules.hexes // 2])
    trials = max(_LEAST_TRIALS, simulator.fights // _FIGHTS_A_FLOWER)

    def simulated() -> Wear:
        from builder.systems.harmony.sim.flower.wear import added_by_powers  # a cached answer must not wait for Numba

        return added_by_powers(bearer, rules, trials, simulator.seed)

    added = remember(simulator.cache, ("added", bearer, rules, trials, simulator.seed), Wear, simulated)
    words = [*neighbours_in_words([acting], game), *_in_words(acting, bearer)]
    return ResonanceWorth(
        success=float(odds(rules, aids)["success"] - odds(rules)["success"]),
        rolls=added.rolls,
        endless=added.endless,
        setting=", ".join(words),
    )


def _in_words(power: Power, bearer: Bearer) -> list[str]:
    gains = {gain for effect in power.effects for gain in effect.gains}
    has_condition = any(_where_it_holds(effect, power, "") != _aimed(effect, power, "") for effect in power.effects)
    words = {
        "for one use": any(not one.is_free for one in bearer.powers),
        "where its conditions hold": has_condition,
        "with an emotion to stir": "stir" in gains,
        "with an emotion to calm": "calm" in gains,
        "with dots to mend": "mend" in gains,
        "with afflictions to cure": "cure" in gains,
    }
    return [phrase for phrase, is_so in words.items() if is_so]


def _bearer_with(power: Power, rules: FlowerRules, season: int) -> Bearer:
    """Put a power's thing in the middle of a flower, with items and emotions by turns around it."""
    kind = power.kind if power.kind in ("items", "emotions") else "abilities"
    effects = tuple(_where_it_holds(effect, power, "#own") for effect in power.effects)
    thing = Power(kind=kind, id="#own", name="", effects=effects)
    if isinstance(power, Emotion):
        thing = Emotion(kind=kind, id="#own", name="", steps=tuple(map(str, range(len(power.steps)))), effects=effects)
    middle = rules.hexes // 2
    hexes = [Hex()] * rules.hexes
    hexes[middle] = Hex() if kind == "abilities" else at_middle_step(thing)
    for turn, at in enumerate(touching(rules.hexes, middle)):
        hexes[at] = at_middle_step(ANY_EMOTION) if turn % 2 else _PLAIN_ITEM
    bare = Power(kind=kind, id=thing.id, name="", effects=effects)
    if not power.is_free:
        bare = structs.replace(bare, uses=Uses(1), cost=Cost(steps=power.cost.steps, dots=power.cost.dots))
    stirred = (holding(ANY_EMOTION), holding(thing)) if isinstance(thing, Emotion) else (holding(ANY_EMOTION),)
    powers = tuple(part for part in parts_of(bare) if part.effects)
    return Bearer(hexes=tuple(hexes), powers=powers, season=season, stirred=stirred)


def _aimed(effect: Effect, power: Power, own_id: str) -> Effect:
    """Aim an effect at the things of our flower, in place of those that it names."""

    def emotion(id_: str) -> str:
        if id_ in ("", ANY):
            return id_
        return own_id if f"emotions/{id_}" == power.address else ANY_EMOTION.id

    cure = ANY if effect.cure else ""
    return structs.replace(effect, stir=emotion(effect.stir), calm=emotion(effect.calm), cure=cure, target="self")


def _where_it_holds(effect: Effect, power: Power, own_id: str) -> Effect:
    """Take away the conditions of an effect. A `per` that no flower shows counts once."""
    effect = _aimed(effect, power, own_id)
    if effect.feeling:
        effect = times_over(effect, "step", _MIDDLE_STEP)
    per = effect.per if effect.per in ("step", "season", "neighbour") else None
    return structs.replace(
        effect, per=per, facet=(), skill=(), goal=(), against=(), feeling=(), from_round=0, health_at_most=0
    )
