"""How the balance commands print their results."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

import msgspec

from builder.balance.changes import described
from builder.balance.simulator import Simulator, ease
from builder.balance.survey import uncounted
from builder.balance.tuning import Proposal
from builder.balance.wording import give_or_take, in_figures
from builder.cli.printing import bar, diagnostics_json, print_csv, print_diagnostics, print_json, print_table
from builder.diagnostics import Diagnostic, counted, listing
from builder.model.balance import Estimate, Result
from builder.rules.chances import percent
from builder.rules.ruleset import ruleset_of

if TYPE_CHECKING:
    from builder.sim.narration import Narration

_FIGURES = ("win", "rounds", "toll", "down", "stalemate")
_KEYS = ("encounter", "goal", "party", "season", "tactics", "gm")


def as_data(result: Result) -> dict[str, Any]:
    figures = {name: getattr(result.figures, name) for name in _FIGURES}
    return {
        **{key: getattr(result, key) for key in _KEYS},
        "fights": result.figures.fights,
        **{name: round(figure.value, 6) for name, figure in figures.items()},
        "rating": result.rating,
        "ratings": result.ratings,
        "intervals": {name: [round(figure.low, 6), round(figure.high, 6)] for name, figure in figures.items()},
    }


def _as_row(result: Result) -> dict[str, Any]:
    row = as_data(result)
    del row["ratings"]
    ends = {
        f"{name}_{end}": pair[at]
        for name, pair in row.pop("intervals").items()
        for at, end in enumerate(("low", "high"))
    }
    return row | ends


def _cells(result: Result) -> list[str]:
    figures = result.figures
    rating = "/".join(result.ratings)
    if figures.stalemate.value >= 0.1:
        rating += ", stalemate"
    return [rating, *(give_or_take(getattr(figures, name), name != "rounds") for name in _FIGURES[:4])]


def show(
    simulator: Simulator,
    results: list[Result],
    gains: dict[str, Estimate],
    findings: Sequence[Diagnostic],
    as_json: bool,
    as_csv: bool,
    every_size: bool,
) -> None:
    game = simulator.game
    if as_json:
        more = {
            "uncounted": uncounted(game),
            "strengths": msgspec.to_builtins(gains),
            "diagnostics": diagnostics_json(findings),
        }
        print_json({"results": [as_data(result) for result in results], **more})
        return
    if as_csv:
        print_csv([_as_row(result) for result in results])
        return
    if not results:
        print("This game has no encounters yet.")
        return
    encounters = [encounter for encounter in game.encounters if any(one.encounter == encounter.id for one in results)]
    _summary(simulator, results)
    for encounter in encounters:
        own = [one for one in results if one.encounter == encounter.id and (every_size or one.party == encounter.party)]
        rows = [
            [one.goal, one.party, f"{one.tactics}, {one.gm}" if one.gm != "typical" else one.tactics, *_cells(one)]
            for one in own
        ]
        headings = ["Goal", "Party", "Play", "Rating", "Win", "Rounds", "Toll", "Down"]
        print_table(f"{encounter.name}, Season {own[0].season}", headings, rows, left=4)
    if gains:
        most = max(gain.value for gain in gains.values()) or 1
        rows = [[address, give_or_take(gain), bar(max(0, gain.value / most))] for address, gain in gains.items()]
        print_table("What each adds to win − toll / 4, if the whole party has it", ["Entry", "Adds", ""], rows)
    if names := uncounted(game):
        print(fill(f"Not counted, being prose only or a matter of story: {listing(names, most=10_000)}.", 100))
    print_diagnostics(findings, as_json=False)


def _starred(rating: str, meant: bool) -> str:
    return f"{rating}*" if meant else rating


def _summary(simulator: Simulator, results: list[Result]) -> None:
    tactics, ruleset = max(result.tactics for result in results), ruleset_of(simulator.game.rules)
    sizes, rows = sorted({result.party for result in results}), []
    for encounter in simulator.game.encounters:
        own = [one for one in results if (one.encounter, one.tactics, one.gm) == (encounter.id, tactics, "typical")]
        easiest = [min((one for one in own if one.party == size), key=ease, default=None) for size in sizes]
        if own:
            cells = [_starred(one.rating, one.party == encounter.party) if one else "" for one in easiest]
            rows.append([encounter.name, encounter.rating or "", *cells])
    title = f"Rating of the easiest Goal, by party size: {tactics} tactics, typical GM (* the party it is meant for)"
    print_table(title, ["Encounter", "Meant", *map(str, sizes)], rows, left=99)
    method = f"{simulator.fights:,} fights a result; ± is the 95% interval."
    if tactics == "skilled":
        keys = counted(ruleset.keys_to_mark, "Key word")
        method = f"Skilled characters spend up to {ruleset.magic_to_spend} Magic and {keys} each. {method}"
    print(f"{method}\n")


def show_comparison(before: list[Result], after: list[Result], change: str, as_json: bool, as_csv: bool) -> None:
    sides = [{(one.encounter, one.goal, one.party, one.gm): one for one in side} for side in (before, after)]
    pairs = [(key, sides[0].get(key), sides[1].get(key)) for key in sides[0] | sides[1]]
    if as_json:
        rows = [
            {"encounter": key[0], "goal": key[1], "before": old and as_data(old), "after": new and as_data(new)}
            | {"differs": _differences(old, new)}
            for key, old, new in pairs
        ]
        print_json({"comparisons": rows})
        return
    if as_csv:
        print_csv(
            [{"side": side, **_as_row(one)} for side, ones in (("before", before), ("after", after)) for one in ones]
        )
        return
    table = []
    for key, old, new in pairs:
        for label, one in ((key[0], old), ("", new)):
            goal = f"{key[1]} ({key[2]}, ruthless)" if key[3] == "ruthless" else f"{key[1]} ({key[2]})"
            cells = _cells(one) if one else ["absent", "", "", "", ""]
            marked = [
                f"{cell} *" if not label and name in _differences(old, new) else cell
                for cell, name in zip(cells, ("", *_FIGURES), strict=False)
            ]
            table.append([label, goal if label else "  after", *marked])
    moved = sum(old.rating != new.rating for _, old, new in pairs if old and new)
    print(f"With {change}, {moved} of {counted(len(pairs), 'Goal')} change rating. * is beyond sampling error.\n")
    print_table(
        "Before and after", ["Encounter", "Goal (party)", "Rating", "Win", "Rounds", "Toll", "Down"], table, left=3
    )


def _differences(old: Result | None, new: Result | None) -> list[str]:
    pairs = {name: (getattr(old.figures, name), getattr(new.figures, name)) for name in _FIGURES} if old and new else {}
    return [name for name, (one, other) in pairs.items() if one.high < other.low or other.high < one.low]


def show_tuning(
    name: str, now: Result, target: str, proposals: list[Proposal], written: Path | None, as_json: bool
) -> None:
    if as_json:
        offers = [
            {"changes": msgspec.to_builtins(offer.changes), "result": as_data(offer.result)} for offer in proposals
        ]
        print_json({"now": as_data(now), "to": target, "proposals": offers, "written": written})
        return
    print(f"{name} is {now.rating} for {now.party} skilled characters, by {now.goal}: {in_figures(now)}.")
    if not proposals:
        print(f"No small change to its difficulties, costs, turns or challenge makes it {target}.")
        print("Try changing the damage or drain of its actions.")
    for number, offer in enumerate((offer for offer in proposals if offer.changes), 1):
        print(f"\n{number}. Change {described(offer.changes)}.")
        print(f"   On fresh fights it is {offer.result.rating}, by {offer.result.goal}: {in_figures(offer.result)}.")
    if written:
        print(f"\nWritten to {written}: the first, unless --pick chose another.")


def show_fight(result: Result, told: "Narration", as_json: bool) -> None:
    if as_json:
        print_json({key: getattr(result, key) for key in _KEYS} | told._asdict())
        return
    print(f"{result.goal}, with {result.tactics} tactics and a {result.gm} GM.")
    for number, lines in enumerate(told.rounds):
        print(f"\nRound {number}" if number else "\nOpening", *lines, sep="\n  ")
    ending = "a stalemate" if told.ending == "stalemate" else told.ending
    print(f"\nThe fight is {ending} after {counted(len(told.rounds) - 1, 'round')}, at a toll of {percent(told.toll)}.")
    print(f"Over {result.figures.fights:,} such fights: {in_figures(result)}.")
