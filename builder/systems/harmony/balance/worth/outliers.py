"""Warnings about the powers and classes that are far from their peers."""

from collections.abc import Sequence

from builder.diagnostics import Report
from builder.model.game import Game
from builder.model.work import remember
from builder.systems.harmony.balance.results import Finding, Weight, Worth, report_findings
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.wording import in_points
from builder.systems.harmony.balance.worth.settings import setting_for
from builder.systems.harmony.balance.worth.weaker import fair_version
from builder.systems.harmony.balance.worth.weigher import Weigher
from builder.systems.harmony.balance.worth.weights import Limit, Weighable, usual_worth, weigh, weighables_in, worths_of

_QUICK_COUNTS = (900, 4500)
_NEAR = 0.95  # of the most that is fair: a quick figure that comes this close is not trusted
_PLURALS = {"assists": "Assist abilities", "specialties": "Specialties"}
_EntryFinding = tuple[str, Finding]  # with the address of the entry


def find_gross_outliers(simulator: Simulator, report: Report) -> None:
    """Warn of what is too strong. A kind is weighed with care only if a few fights find a suspect in it."""
    weigher = Weigher(simulator)
    things = [thing for thing in weighables_in(simulator.game) if thing.kits]
    if not things:
        return

    def found() -> list[_EntryFinding]:
        suspects = things
        for fights in _QUICK_COUNTS:
            kinds = _suspect_kinds(weigher, suspects, fights)
            suspects = [thing for thing in suspects if thing.itself.kind in kinds]
        weights = weigh(weigher, suspects, simulator.fights)
        return _findings(weigher, suspects, weights, verdicts=("too-strong",))

    key = ("outliers", simulator.rules, _stated(weigher, things), simulator.fights, simulator.seed)
    _warn(simulator.game, remember(simulator.cache, key, list[_EntryFinding], found), report)


def _suspect_kinds(weigher: Weigher, things: list[Weighable], fights: int) -> set[str]:
    """Find the kinds in which something would be too strong, if it is at its most and its peers at their least."""
    worths = worths_of(weigher, things, fights)
    sizes = [(thing, thing.size(worth)) for thing, worth in zip(things, worths, strict=True) if worth]
    kinds = set()
    for thing, size in sizes:
        limit = Limit.of(weigher, thing, usual_worth(thing, sizes, "low"))
        if limit.share(size, "high") > _NEAR:
            kinds.add(thing.itself.kind)
    return kinds


def _stated(weigher: Weigher, things: list[Weighable]) -> list[object]:
    """List all that the findings about these things depend on, for the cache's key."""
    stated: list[object] = []
    for thing in things:
        which = (thing.entry.address, thing.path, thing.itself.name, thing.season)
        for kit in thing.kits:
            typed = [(power.address, power.effects, power.uses, power.cost) for power in kit.powers]
            words = setting_for(kit.powers, weigher.simulator.game).words
            stated.append((*which, kit.track, typed, words, list(weigher.situations(kit))))
    return stated


def find_outliers(weigher: Weigher, things: Sequence[Weighable], weights: Sequence[Weight], report: Report) -> None:
    findings = _findings(weigher, things, weights, verdicts=("too-strong", "too-weak"))
    _warn(weigher.simulator.game, findings, report)


def _warn(game: Game, findings: list[_EntryFinding], report: Report) -> None:
    for address, finding in findings:
        report_findings([finding], game.entries[address], game, report)


def _findings(
    weigher: Weigher, things: Sequence[Weighable], weights: Sequence[Weight], verdicts: tuple[str, ...]
) -> list[_EntryFinding]:
    # A class that is too strong through one ability needs no warning of its own.
    outliers = [
        (thing, weight)
        for thing, weight in zip(things, weights, strict=True)
        if weight.verdict in verdicts and not weight.through
    ]
    found = weigher.simulator.each("Finding fair versions", lambda pair: _finding(weigher, *pair), outliers)
    return [(weight.entry, finding) for (_, weight), finding in zip(outliers, found, strict=True)]


def _finding(weigher: Weigher, thing: Weighable, weight: Weight) -> Finding:
    assert weight.worth
    peers = _PLURALS.get(weight.kind, weight.kind)
    path = (*weight.path, "name")
    adds = _worth_in_words(weight.worth, weight.setting)
    size = thing.size(weight.worth)
    usual = f"{adds}, and the median of its peers is {100 * (weight.usual or 0):.1f} at best"
    if weight.verdict == "too-weak":
        hint = 'raise the numbers or "uses" of its effects, or drop one of their conditions'
        return Finding("too-weak", path, f"{weight.name} is far weaker than the other {peers}: {usual}", (hint,))
    limit = Limit.of(weigher, thing, weight.usual)
    if weight.usual is None or weight.usual > size.at_best.value / 3:
        message = f"{weight.name} all but decides a fight by itself: {adds}"
    else:
        message = f"{weight.name} is far stronger than the other {peers}: {usual}"
    if weight.kind == "classes":
        hint = "to see which of its abilities add most, run: hexwright weigh"
    elif fair := fair_version(weigher, thing, limit):
        what_to_type, worth = fair
        hint = f"with {what_to_type} it would be fair: {_worth_in_words(worth, weight.setting)}"
    else:
        hint = 'no smaller numbers make it fair: drop one of its effects, or give it a "cost"'
    return Finding("too-strong", path, message, (hint,))


def _worth_in_words(worth: Worth, setting: str) -> str:
    """Give a worth by the figures of the table."""
    is_harm = worth.at_best.high < 0
    points = in_points(worth.overall)
    words = f"it takes {points.removeprefix('-')} points from" if is_harm else f"it adds {points} points to"
    words += f" an even fight {setting}".rstrip()
    if not worth.applies_always:
        words += f" ({in_points(worth.at_best).removeprefix('-' if is_harm else '')} at best)"
    return words
