"""What `odds` shows of the resonance roll: one roll, or each triad of a character's flower."""

from collections.abc import Collection, Sequence
from typing import Any

from builder.dice.chances import percent
from builder.dice.mechanic import ExactOdds, Words, chance_cells
from builder.model.answers import Table
from builder.systems.harmony.model.balance import Bearer
from builder.systems.harmony.model.settings import FlowerRules
from builder.systems.harmony.rules.flower import legal_triads
from builder.systems.harmony.rules.mechanics.resonance.aids import DICE, Aids, cost_odds, joint_odds, odds
from builder.systems.harmony.rules.mechanics.resonance.bearers import aids_in
from builder.systems.harmony.rules.mechanics.resonance.roll import RESULTS


def odds_of_one_roll(rules: FlowerRules, aids: Aids, t: Words) -> ExactOdds:
    joint = joint_odds(rules, aids)
    overall = odds(rules, aids)
    rows = [{"result": name, "costs": count, "chance": chance} for (name, count), chance in joint.items()]
    cells = [
        [t(name), chance, *chance_cells(chance), *(percent(joint[name, count], 1) for count in range(DICE + 1))]
        for name, chance in overall.items()
    ]
    headings = ["Result", "Exactly", "Chance", "", "No cost", "1 cost", "2 costs", "3 costs"]
    title = f"Resonance, with {aids_in_words(aids)}" if any(aids) else "Resonance"
    return ExactOdds(rows=rows, summary={"outcomes": overall}, tables=[Table(title, headings, cells, left=1)])


def aids_in_words(aids: Aids) -> str:
    return ", ".join(f"{gain} {amount}" for gain, amount in aids._asdict().items() if amount)


def odds_of_each_triad(name: str, bearer: Bearer, used: Collection[str], rules: FlowerRules, t: Words) -> ExactOdds:
    """Work out each legal triad's chances. The rows and `outcomes` are those of a triad that adds nothing itself."""
    triads = [_triad(bearer, triad, used, rules) for triad in legal_triads(bearer.hexes, rules)]
    anywhere = odds_of_one_roll(rules, aids_in(bearer, (), used), t)
    lines = [
        {
            "hexes": " ".join(map(str, triad["hexes"])),
            "things": _things_in_words(triad["things"]),
            **triad["effects"],
            **triad["outcomes"],
            "costs": triad["costs"],
        }
        for triad in triads
    ]
    table = _triad_table(f"{name}'s triads", triads, t)
    return ExactOdds(rows=anywhere.rows, summary=anywhere.summary | {"triads": triads}, tables=[table], lines=lines)


def _triad(bearer: Bearer, triad: Sequence[int], used: Collection[str], rules: FlowerRules) -> dict[str, Any]:
    aids = aids_in(bearer, triad, used)
    return {
        "hexes": [at + 1 for at in triad],
        "things": [bearer.hexes[at].name or None for at in triad],
        "effects": aids._asdict(),
        "outcomes": odds(rules, aids),
        "costs": sum(count * chance for count, chance in enumerate(cost_odds(rules, aids))),
    }


def _things_in_words(things: Sequence[str | None]) -> str:
    names = [name for name in things if name]
    empty = len(things) - len(names)
    return ", ".join([*names, f"{empty} empty"] if empty else names)


def _triad_table(title: str, triads: list[dict[str, Any]], t: Words) -> Table:
    """Make a row for each triad, the likeliest to succeed first. Those that hold the same things share one."""
    alike: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for triad in sorted(triads, key=lambda triad: (-triad["outcomes"]["success"], triad["costs"])):
        effects = aids_in_words(Aids(**triad["effects"]))
        alike.setdefault((_things_in_words(triad["things"]), effects), []).append(triad)
    rows = []
    for (things, effects), (first, *others) in alike.items():
        hexes = ",".join(map(str, first["hexes"]))
        if others:
            hexes += f" and {len(others)} more"
        chances = [percent(first["outcomes"][name], 1) for name in RESULTS]
        rows.append([things, hexes, effects, *chances, f"{float(first['costs']):.2f}"])
    with_heading = "With" if any(effects for _, effects in alike) else ""
    results = [t(name).capitalize() for name in RESULTS]
    return Table(title, ["Things", "Hexes", with_heading, *results, "Mean costs"], rows, left=3)
