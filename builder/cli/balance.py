"""`balance`, `compare`, `tune` and `playtest`."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from builder.cli.options import Csv, GameFolder, Json, Overrides, Seed, valid_game
from builder.diagnostics import Report, WrongCall
from builder.model.balance import FIGHTS, RATINGS

if TYPE_CHECKING:
    from builder.balance.simulator import Simulator

Tactics = StrEnum("Tactics", ["plain", "skilled"])
Gm = StrEnum("Gm", ["typical", "ruthless", "both"])
Rating = StrEnum("Rating", RATINGS)  # type: ignore[misc]

EncounterName = Annotated[str, typer.Argument(metavar="ENCOUNTER", help="Its name or id.")]
OneEncounter = Annotated[str | None, typer.Option(metavar="ID", help="Only this encounter.")]
Party = Annotated[str | None, typer.Option(metavar="N|ID,ID", help="A size, sizes such as 3-5, or characters.")]
Season = Annotated[int | None, typer.Option(min=1, max=20, help="The standard party's Season.")]
Fights = Annotated[int, typer.Option(min=10, max=100_000_000, help="Fights for each result.")]
WhichTactics = Annotated[Tactics | None, typer.Option(help="How the party plays.")]
WhichGm = Annotated[Gm, typer.Option(help="How the GM plays.")]


@contextmanager
def _simulator(
    game: Path | None, overrides: list[str] | None, as_json: bool, fights: int, seed: int
) -> Iterator["Simulator"]:
    from builder.cli.printing import showing_progress
    from builder.pipeline.checking import simulator_for

    loaded = valid_game(game, overrides, as_json)
    with showing_progress() as progress:
        yield simulator_for(loaded, progress, fights, seed)


def _gms(gm: Gm) -> Any:
    return ["typical", "ruthless"] if gm == Gm.both else [gm.value]


def balance(
    game: GameFolder = None,
    encounter: OneEncounter = None,
    party: Party = None,
    season: Season = None,
    tactics: WhichTactics = None,
    gm: WhichGm = Gm.typical,
    fights: Fights = FIGHTS,
    seed: Seed = 1,
    deep: Annotated[bool, typer.Option("--deep", help="Also weigh classes, Specialties and items. Slow.")] = False,
    overrides: Overrides = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Simulate the encounters for parties of 2 to 6, and rate them."""
    from builder.balance import peers
    from builder.cli import balance_report
    from builder.lint.silence import unsilenced
    from builder.pipeline import balancing

    report = Report()
    with _simulator(game, overrides, as_json, fights, seed) as simulator:
        styles: Any = [tactics.value] if tactics else ["plain", "skilled"]
        # On screen, a ruthless GM means little without the typical one beside it.
        gms = _gms(Gm.both if gm == Gm.ruthless and not (as_json or as_csv) else gm)
        chosen = balancing.choose_encounters(simulator.game, encounter)
        results = balancing.balance(simulator, chosen, party or "all", season, styles, gms)
        gains = peers.strengths(simulator) if deep else {}
        peers.find_outliers(simulator, gains, report)
    found = unsilenced(report.diagnostics, simulator.game)
    balance_report.show(simulator, results, gains, found, as_json, as_csv, every_size=bool(encounter or party))


def compare(
    game: GameFolder = None,
    other: Annotated[Path | None, typer.Argument(metavar="[OTHER]", help="A second version's folder.")] = None,
    encounter: OneEncounter = None,
    party: Party = None,
    season: Season = None,
    tactics: WhichTactics = None,
    gm: WhichGm = Gm.typical,
    fights: Fights = FIGHTS,
    seed: Seed = 1,
    overrides: Overrides = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Set two folders side by side, or one game with and without --set."""
    from builder.cli import balance_report
    from builder.pipeline import balancing

    if other is None and not overrides:
        raise WrongCall("name two folders, or change a setting with --set, such as --set elemental.qi=shutout")
    sides = []
    for folder, settings in ((game, None), (other or game, overrides)):
        with _simulator(folder, settings, as_json, fights, seed) as simulator:
            chosen = balancing.choose_encounters(simulator.game, encounter)
            styles: Any = [tactics.value if tactics else "skilled"]
            sides.append(balancing.balance(simulator, chosen, party, season, styles, _gms(gm)))
    balance_report.show_comparison(
        sides[0], sides[1], " ".join([str(other or ""), *(overrides or ())]).strip(), as_json, as_csv
    )


def tune(
    encounter: EncounterName,
    game: GameFolder = None,
    to: Annotated[Rating | None, typer.Option(help="The rating to reach. By default, the one it states.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Put a change into the encounter's file.")] = False,
    pick: Annotated[int, typer.Option(min=1, max=3, help="Which change --write takes.")] = 1,
    fights: Fights = FIGHTS,
    seed: Seed = 1,
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Find the smallest changes that give an encounter a rating."""
    from builder.authoring.rewriting import write_changes
    from builder.balance import tuning
    from builder.cli import balance_report
    from builder.pipeline.balancing import choose_encounters

    with _simulator(game, overrides, as_json, fights, seed) as simulator:
        (chosen,) = choose_encounters(simulator.game, encounter)
        target = to.value if to else chosen.rating
        if target is None:
            raise WrongCall(f"{chosen.name} states no rating; say which you want, such as --to hard")
        now, proposals = simulator.goals(chosen)[0], tuning.tune(simulator, chosen, target)
    if write and 0 < len(proposals) < pick:
        raise WrongCall(f"--pick {pick} is past the {len(proposals)} found")
    write = write and bool(proposals and proposals[pick - 1].changes)
    written = write_changes(simulator.game, chosen, proposals[pick - 1].changes, target) if write else None
    balance_report.show_tuning(chosen.name, now, target, proposals, written, as_json)
    raise typer.Exit(not proposals)


def playtest(
    encounter: EncounterName,
    game: GameFolder = None,
    goal: Annotated[str | None, typer.Option(help="The Goal to pursue. By default, the easiest.")] = None,
    party: Party = None,
    season: Season = None,
    tactics: WhichTactics = None,
    gm: WhichGm = Gm.typical,
    seed: Seed = 1,
    overrides: Overrides = None,
    as_json: Json = False,
) -> None:
    """Tell one simulated fight, round by round."""
    from builder.cli import balance_report
    from builder.pipeline.balancing import playtest

    with _simulator(game, overrides, as_json, FIGHTS, 1) as simulator:
        how: Any = tactics.value if tactics else "skilled"
        result, told = playtest(simulator, encounter, goal, party, season, how, _gms(gm)[-1], seed)
    balance_report.show_fight(result, told, as_json)
