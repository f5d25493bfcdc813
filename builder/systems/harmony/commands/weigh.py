"""`weigh`: finds what each power and class is worth, and reports on them."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any, NamedTuple

from builder.diagnostics import Diagnostic, Report, WrongCall, listing, suggest
from builder.lint.game import unsilenced
from builder.model.answers import Answer, Csv, Findings, Json, Part, Table, diagnostics_as_data
from builder.model.game import Game
from builder.model.names import fold
from builder.simulation.intervals import Estimate
from builder.systems.harmony.balance.results import Weight
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.balance.wording import in_points
from builder.systems.harmony.balance.worth.outliers import find_outliers
from builder.systems.harmony.balance.worth.pairs import Pair, strongest_pairs
from builder.systems.harmony.balance.worth.weigher import Weigher
from builder.systems.harmony.balance.worth.weights import (
    KINDS,
    weigh,
    weighables_in,
    with_costs_explained,
    with_resonance,
)
from builder.systems.harmony.commands.weight_tables import weight_tables
from builder.systems.harmony.model.game import all_powers
from builder.systems.interface import Question

_SINGULARS = {
    "class": "classes",
    "ability": "abilities",
    "assist": "assists",
    "specialty": "specialties",
    "item": "items",
    "emotion": "emotions",
    "affliction": "afflictions",
}
_METHOD = (
    "Worth is the points, out of 100, that one character with it adds to win − toll / 4 in an even fight: "
    "four characters who have nothing else, and win half the time. {fights:,} fights each; ± is the 95% interval. "
    "What needs a certain Goal, tag or feeling, a use per arc or a dot counts in half of all fights, "
    'and "At best" is its worth in that half.'
)


class Weighed(NamedTuple):
    weights: list[Weight]
    pairs: list[Pair]
    diagnostics: tuple[Diagnostic, ...]


def answer_weigh(question: Question) -> Answer:
    simulator = Simulator.for_job(question.job)
    kinds = _choose_kinds(question.flags["kind"])
    weighed = weigh_game(simulator, kinds, with_pairs=question.form != "csv")
    if question.form == "json":
        return Answer([Json(_as_data(weighed))])
    if question.form == "csv":
        return Answer([Csv([_weight_data(weight) for weight in weighed.weights])])
    return Answer(list(_for_the_screen(weighed, simulator)))


def _choose_kinds(typed: str | None) -> tuple[str, ...]:
    if not typed:
        return KINDS
    kind = _SINGULARS.get(fold(typed), fold(typed))
    if kind not in KINDS:
        raise WrongCall(f'"{typed}" cannot be weighed; {suggest(typed, KINDS)}')
    return (kind,)


def weigh_game(simulator: Simulator, kinds: tuple[str, ...], with_pairs: bool) -> Weighed:
    weigher = Weigher(simulator)
    things = weighables_in(simulator.game, kinds)
    weights = weigh(weigher, things, simulator.fights)
    if kinds == ("classes",) and any(weight.verdict == "too-strong" for weight in weights):
        with_powers = weighables_in(simulator.game, ("classes", "abilities", "assists"))  # to see which are to blame
        weights = weigh(weigher, with_powers, simulator.fights)[: len(things)]
    weights = with_costs_explained(weigher, things, weights)
    weights = with_resonance(weigher, things, weights)
    report = Report()
    find_outliers(weigher, things, weights, report)
    pairs = strongest_pairs(weigher, things, weights, simulator.fights) if with_pairs else []
    return Weighed(weights, pairs, unsilenced(report.diagnostics, simulator.game))


def _as_data(weighed: Weighed) -> dict[str, Any]:
    pairs = [
        {"pair": [_named(pair.first), _named(pair.second)], **_figures(pair.worth), "apart": round(pair.apart, 4)}
        for pair in weighed.pairs
    ]
    return {
        "weights": [_weight_data(weight) for weight in weighed.weights],
        "pairs": pairs,
        "diagnostics": diagnostics_as_data(weighed.diagnostics),
    }


def _weight_data(weight: Weight) -> dict[str, Any]:
    worth = weight.worth
    resonance = weight.resonance
    return {
        **_named(weight),
        "entry": weight.entry,
        "season": weight.season,
        "counted": bool(worth or resonance),
        **_figures(worth.overall if worth else None),
        "at_best": round(worth.at_best.value, 4) if worth else None,
        "peers": None if weight.usual is None else round(weight.usual, 4),
        "verdict": weight.verdict,
        "setting": weight.setting,
        "success": round(resonance.success, 4) if resonance else None,
        "rolls": round(resonance.rolls.value, 2) if resonance else None,
        "rolls_interval": round(resonance.rolls.high - resonance.rolls.value, 2) if resonance else None,
        "endless": resonance.endless if resonance else None,
        "resonance_setting": resonance.setting if resonance else "",
        "if_free": round(weight.if_free.value, 4) if weight.if_free else None,
    }


def _named(weight: Weight) -> dict[str, str]:
    return {"kind": weight.kind, "id": weight.id, "name": weight.name}


def _figures(worth: Estimate | None) -> dict[str, float | None]:
    if worth is None:
        return {"worth": None, "interval": None}
    return {"worth": round(worth.value, 4), "interval": round(worth.high - worth.value, 4)}


def _for_the_screen(weighed: Weighed, simulator: Simulator) -> Iterator[Part]:
    if not any(weight.worth or weight.resonance for weight in weighed.weights):
        yield 'There is nothing to weigh yet. Give an ability, an item or an emotion some "effects".'
        return
    if any(weight.worth for weight in weighed.weights):
        yield fill(_METHOD.format(fights=simulator.fights), 100) + "\n"
    yield from weight_tables(weighed.weights, simulator.game)
    if weighed.pairs:
        rows = [
            [f"{pair.first.name} + {pair.second.name}", in_points(pair.worth), f"{100 * pair.apart:.1f}"]
            for pair in weighed.pairs
        ]
        yield Table("The strongest pairs that one character could hold", ["Pair", "Together", "Apart"], rows, left=1)
    yield from _notes_on_the_uncounted(weighed.weights, simulator.game)
    yield Findings(weighed.diagnostics)


def uncounted_note(names: list[str]) -> str:
    return fill(f"Not counted, being prose only or a matter of story: {listing(names, most=10_000)}.", 100)


def _notes_on_the_uncounted(weights: list[Weight], game: Game) -> Iterator[str]:
    """Name what has no figure, and tell what has effects that neither a fight nor a flower shows from the rest."""
    powers = {(entry.address, path): power for entry, path, power in all_powers(game)}
    prose: list[str] = []
    others: list[str] = []
    for weight in weights:
        power = powers.get((weight.entry, weight.path))
        if weight.verdict == "uncounted":
            has_effects = power is not None and any(not effect.situation for effect in power.effects)
            (others if has_effects else prose).append(weight.name)
    if prose:
        yield uncounted_note(prose)
    if others:
        yield fill(
            f"Not counted, as they change no fight, resonance roll or flower: {listing(others, most=10_000)}.", 100
        )
