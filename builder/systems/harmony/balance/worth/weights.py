"""Each thing that can be weighed, its peers, and the verdict on it."""

from collections.abc import Collection, Sequence
from math import atanh, inf
from statistics import median
from typing import NamedTuple

from msgspec import structs

from builder.lookup.terms import Terms
from builder.model.entries import Entry, Step
from builder.model.game import Game
from builder.simulation.intervals import Estimate
from builder.systems.harmony.balance.results import ResonanceWorth, Verdict, Weight, Worth
from builder.systems.harmony.balance.worth.resonance import in_resonance, resonance_worth
from builder.systems.harmony.balance.worth.settings import in_fights, setting_for
from builder.systems.harmony.balance.worth.weigher import Kit, Weigher
from builder.systems.harmony.model.effects import Cost, Uses
from builder.systems.harmony.model.entries import Ability, Class, Power
from builder.systems.harmony.model.game import abilities_of, all_classes, all_powers, rules_of
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.sim.scenario import assists_of

KINDS = ("classes", "abilities", "assists", "specialties", "items", "emotions", "afflictions")
FAR = 4  # times what the peers are worth
MATTERS = 0.12  # nothing that is worth less is too strong
ALONE = 0.13  # stands for the peers of what has too few
NEGLIGIBLE = 0.005  # nothing that is worth more is too weak
_ENOUGH_PEERS = 3
_WINS_ALONE = 0.8  # of the ceiling: a power is too strong, however seldom it applies and whatever its peers


class Weighable(NamedTuple):
    """A power or a class (`itself`), with the entry that it was typed in. It has kits if it acts in fights."""

    entry: Entry
    path: tuple[Step, ...]
    itself: Entry
    season: int
    kits: tuple[Kit, ...]

    def size(self, worth: Worth) -> Worth:
        """Give how much it counts for, whether that is good or harm."""
        if not self.kits[0].is_a_burden(worth.overall.value):
            return worth
        return Worth(_negated(worth.overall), _negated(worth.at_best))


def _negated(figure: Estimate) -> Estimate:
    return Estimate(value=-figure.value, low=-figure.high, high=-figure.low)


def weighables_in(game: Game, kinds: Collection[str] = KINDS) -> list[Weighable]:
    rules = rules_of(game)
    classes = all_classes(game)
    things = []
    for entry, path, power in all_powers(game):
        season = power.season if isinstance(power, Ability) else 1
        track = ruleset_of(rules).assist_track(entry) if isinstance(entry, Class) else rules.classes.assist_pool
        kits = (Kit((power,), season, track),) if _acts_in_fights(power, game) else ()
        things.append(Weighable(entry=entry, path=path, itself=power, season=season, kits=kits))
    last_season = max((ability.season for class_ in classes for ability in abilities_of(game, class_)), default=1)
    for class_ in classes:
        class_kits = _class_kits(game, class_, last_season)
        things.append(Weighable(entry=class_, path=(), itself=class_, season=last_season, kits=class_kits))
    wanted = [thing for thing in things if thing.itself.kind in kinds]
    return sorted(wanted, key=lambda thing: KINDS.index(thing.itself.kind))


def _acts_in_fights(power: Power, game: Game) -> bool:
    return rules_of(game).encounters is not None and bool(in_fights(power).effects)


def _class_kits(game: Game, class_: Class, season: int) -> tuple[Kit, ...]:
    """Make kits of a class's Assist Pool and an ability from each Season, until every ability has had a turn."""
    abilities = [ability for ability in abilities_of(game, class_) if _acts_in_fights(ability, game)]
    by_season = [[ability for ability in abilities if ability.season == now] for now in range(1, season + 1)]
    offers = [offer for offer in by_season if offer]
    assists = [ability for ability in assists_of(class_) if _acts_in_fights(ability, game)]
    if not offers and not assists:
        return ()
    track = ruleset_of(rules_of(game)).assist_track(class_)
    kits = []
    for turn in range(max(map(len, offers), default=1)):
        picked = [offer[turn % len(offer)] for offer in offers]
        kits.append(Kit((*picked, *assists), season, track))
    return tuple(kits)


def worths_of(weigher: Weigher, things: Sequence[Weighable], fights: int) -> list[Worth | None]:
    def worth_of(thing: Weighable) -> Worth | None:
        return weigher.worth(thing.kits, fights) if thing.kits else None

    return weigher.simulator.each("Weighing", worth_of, things)


def weigh(weigher: Weigher, things: Sequence[Weighable], fights: int) -> list[Weight]:
    """Weigh things in fights, and judge each beside its peers among them."""
    game = weigher.simulator.game
    worths = worths_of(weigher, things, fights)
    sizes = [(thing, thing.size(worth)) for thing, worth in zip(things, worths, strict=True) if worth]
    weights = []
    for thing, worth in zip(things, worths, strict=True):
        usual = None
        verdict: Verdict = "uncounted"
        setting = _setting_in_words(thing, game)
        if worth:
            usual = usual_worth(thing, sizes)
            verdict = Limit.of(weigher, thing, usual).verdict(thing.size(worth))
        # Its own game may have a better setting for it than ours, and a fight does not show what it does for a roll.
        if verdict == "too-weak" and (setting or _acts_on_resonance(thing, game)):
            verdict = "fair"
        weight = Weight(
            kind=thing.itself.kind,
            id=thing.itself.id,
            name=thing.itself.name,
            entry=thing.entry.address,
            path=thing.path,
            season=thing.season,
            worth=worth,
            usual=usual,
            verdict=verdict,
            setting=setting,
        )
        weights.append(weight)
    return _with_blame(things, weights)


def _setting_in_words(thing: Weighable, game: Game) -> str:
    words = [phrase for kit in thing.kits for phrase in setting_for(kit.powers, game).words]
    return Terms(game)("weighed_class") if words and isinstance(thing.itself, Class) else ", ".join(words)


def _acts_on_resonance(thing: Weighable, game: Game) -> bool:
    if isinstance(thing.itself, Class):
        powers = [*abilities_of(game, thing.itself), *assists_of(thing.itself)]
    else:
        powers = [power for kit in thing.kits for power in kit.powers]
    return any(in_resonance(power, game).effects for power in powers)


def _with_blame(things: Sequence[Weighable], weights: list[Weight]) -> list[Weight]:
    """Give each class that is too strong the names of its powers that are."""
    blamed = [thing.itself for thing, weight in zip(things, weights, strict=True) if weight.verdict == "too-strong"]

    def with_blame(thing: Weighable, weight: Weight) -> Weight:
        if weight.kind != "classes" or weight.verdict != "too-strong":
            return weight
        names = (power.name for kit in thing.kits for power in kit.powers if power in blamed)
        return structs.replace(weight, through=tuple(dict.fromkeys(names)))

    return list(map(with_blame, things, weights))


def with_costs_explained(weigher: Weigher, things: Sequence[Weighable], weights: Sequence[Weight]) -> list[Weight]:
    """Find the powers that are worth nothing because of what they cost, and add what one free use is worth."""

    def explained(pair: tuple[Weighable, Weight]) -> Weight:
        thing, weight = pair
        power = thing.itself
        is_worthless = weight.worth is not None and abs(weight.worth.at_best.value) < NEGLIGIBLE
        if not (is_worthless and isinstance(power, Power) and power.cost != Cost()):
            return weight
        free = structs.replace(power, cost=Cost(), uses=Uses(times=1))
        if_free = weigher.worth([thing.kits[0]._replace(powers=(free,))], weigher.simulator.fights).overall
        return structs.replace(weight, if_free=if_free) if if_free.low > NEGLIGIBLE else weight

    return weigher.simulator.each("Weighing", explained, list(zip(things, weights, strict=True)))


def with_resonance(weigher: Weigher, things: Sequence[Weighable], weights: Sequence[Weight]) -> list[Weight]:
    """Add what each power does for resonance rolls."""

    def worth_of(thing: Weighable) -> ResonanceWorth | None:
        if not isinstance(thing.itself, Power):
            return None
        return resonance_worth(weigher.simulator, thing.itself, thing.season)

    found = []
    for weight, resonance in zip(weights, weigher.simulator.each("Rolling", worth_of, things), strict=True):
        verdict = "unjudged" if resonance and not weight.worth else weight.verdict
        found.append(structs.replace(weight, resonance=resonance, verdict=verdict))
    return found


def usual_worth(thing: Weighable, sizes: Sequence[tuple[Weighable, Worth]], end: str = "value") -> float | None:
    """Find the median worth of the others of its kind and Season, or of its kind if those are few.

    Each counts as it does where its conditions hold, by one end of its interval.
    """
    same_kind = [
        (other, size) for other, size in sizes if other is not thing and other.itself.kind == thing.itself.kind
    ]
    same_season = [(other, size) for other, size in same_kind if other.season == thing.season]
    enough = 2 if isinstance(thing.itself, Class) else _ENOUGH_PEERS
    for peers in (same_season, same_kind):
        if len(peers) >= enough:
            return float(median(getattr(size.at_best, end) for _, size in peers))
    return None


class Limit(NamedTuple):
    """The most that is fair, on a scale with no ceiling: from 90% won to 99% is as far as from 50% to 90%."""

    most: float
    usual: float | None
    ceiling: float
    may_win_alone: bool

    @staticmethod
    def of(weigher: Weigher, thing: Weighable, usual: float | None) -> "Limit":
        ceiling = weigher.ceiling(thing.season)
        is_class = isinstance(thing.itself, Class)
        if is_class and usual is None:
            most = inf
        else:
            peers = ALONE if usual is None else usual
            most = max(_stretched(MATTERS, ceiling), FAR * _stretched(peers, ceiling))
        return Limit(most=most, usual=usual, ceiling=ceiling, may_win_alone=is_class)

    def share(self, worth: Worth, end: str = "value") -> float:
        """Work out how much of the limit a worth takes, by one end of its interval. Over 1 is too strong."""
        at_best = getattr(worth.at_best, end)
        how_often = worth.overall.value / worth.at_best.value if worth.at_best.value > 0 else 0
        among_peers = how_often * _stretched(at_best, self.ceiling) / self.most
        if self.may_win_alone:
            return among_peers
        by_itself = float(at_best) / self.ceiling / _WINS_ALONE
        return max(among_peers, by_itself)

    def verdict(self, worth: Worth) -> Verdict:
        if self.share(worth, "low") > 1:
            return "too-strong"
        if self.usual is not None and worth.at_best.value < NEGLIGIBLE and worth.at_best.high < self.usual / FAR:
            return "too-weak"
        return "fair"


def _stretched(worth: float, ceiling: float) -> float:
    return atanh(min(0.99, max(0.0, worth / ceiling)))
