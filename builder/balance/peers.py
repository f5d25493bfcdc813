"""`balance --deep`: classes, Specialties and items that are far from their peers."""

from collections.abc import Callable
from dataclasses import replace
from math import sqrt
from statistics import fmean, median

from builder.balance.simulator import Simulator
from builder.balance.wording import give_or_take
from builder.diagnostics import Report
from builder.model.balance import Estimate
from builder.model.entries import Class, Encounter, Entry, Power
from builder.rules.chances import percent
from builder.sim.scenario import PartyMember, is_counted, standard_party

FAR = 3  # times the peers' median
MATTERS = 0.01  # of win - toll / 4
Outfit = Callable[[Encounter], tuple[PartyMember, ...]]


def strengths(simulator: Simulator) -> dict[str, Estimate]:
    """By address: how much a whole party that has it gains in win - toll / 4, over every Goal of every encounter.

    All parties meet the same random numbers. The interval ignores that, so it errs on the wide side.
    """
    game = simulator.game
    fights = [(encounter, goal) for encounter in game.encounters for goal in encounter.goals]

    def scores(name: str, outfit: Outfit) -> list[Estimate]:
        return simulator.each(name, lambda fight: simulator.result(*fight, outfit(fight[0])).figures.score, fights)

    def of(classes: list[Class]) -> Outfit:
        return lambda encounter: standard_party(game, encounter.party, encounter.season, classes)

    def carrying(power: Power) -> Outfit:
        return lambda encounter: tuple(replace(member, powers=(power,)) for member in of([])(encounter))

    outfits: list[tuple[Entry, Outfit]] = [(class_, of([class_])) for class_ in game.classes]
    powers = [power for kind in ("specialties", "items") for power in game.all(kind, Power) if is_counted(power)]
    outfits += [(power, carrying(power)) for power in powers]
    bare, found = scores("With nothing", of([])), {}
    for entry, outfit in outfits if fights else ():
        pairs = list(zip(scores(entry.name, outfit), bare, strict=True))
        gain = fmean(new.value - old.value for new, old in pairs)
        half = fmean(sqrt((new.high - new.value) ** 2 + (old.high - old.value) ** 2) for new, old in pairs)
        found[entry.address] = Estimate(gain, gain - half, gain + half)
    return found


def find_outliers(simulator: Simulator, gains: dict[str, Estimate], report: Report) -> None:
    for address, gain in gains.items():
        entry = simulator.game.entries[address]
        peers = [
            other
            for name, other in gains.items()
            if name != address and simulator.game.entries[name].kind == entry.kind
        ]
        if not peers:
            continue
        low, usual, high = (median(getattr(peer, end) for peer in peers) for end in ("low", "value", "high"))
        figures = f"it adds {give_or_take(gain)} to win − toll / 4, and its peers {percent(usual, 1)}"
        span = simulator.game.origin(entry).span("name")
        if gain.low > FAR * high and gain.low - high > MATTERS:
            hint = 'limit its effects with "uses", give them a "cost", or lower their numbers'
            report.warn(
                "too-strong", span, f"{entry.name} is far stronger than the other {entry.kind}: {figures}", hint
            )
        elif gain.high < low / FAR and low - gain.high > MATTERS:
            hint = 'raise the numbers or "uses" of its effects, or drop one of their conditions'
            report.warn("too-weak", span, f"{entry.name} is far weaker than the other {entry.kind}: {figures}", hint)
