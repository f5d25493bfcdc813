"""`calibrate`: sets up the fight that each record tells of. The core does the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from msgspec import structs

from builder.diagnostics import listing
from builder.model.answers import Answer
from builder.model.entries import Entry
from builder.model.game import Game
from builder.model.names import singulars
from builder.model.playtests import Playtest
from builder.model.work import remember
from builder.simulation.calibration.calibrating import Wording, calibrate
from builder.simulation.calibration.fights import Fight, Outcome, Outcomes, Unusable
from builder.simulation.calibration.report import calibration_answer
from builder.simulation.calibration.versions import entry_meant
from builder.source.mend import quoted
from builder.systems.combat.balance.lineups import Lineup, foes_in_words, lineup_against, lineup_of, party_in_words
from builder.systems.combat.balance.refusals import refusals_explained
from builder.systems.combat.balance.simulator import Simulator
from builder.systems.combat.load.fighters import CannotFight
from builder.systems.combat.load.foes import counted_names
from builder.systems.combat.model.entries import FIGHTER, Encounter
from builder.systems.combat.model.game import COMBAT, all_encounters, rules_of
from builder.systems.combat.model.results import Figures
from builder.systems.combat.sim.fights import fingerprint, outcomes
from builder.systems.interface import Question

_WORDING = Wording(careless="targets are picked carelessly", telling="Hard fights against several foes")
_TOLL_DIGITS = 3  # a record's toll is no finer, and fewer distinct endings keep the fit quick


def answer_calibrate(question: Question, playtests: Sequence[Playtest], releases: Mapping[str, Game]) -> Answer:
    simulator = Simulator.for_job(question.job)
    assumed = simulator.slips("practised") if simulator.table == "practised" else 1.0
    calibration = calibrate(simulator, playtests, releases, partial(fight_of, simulator), assumed)
    return calibration_answer(
        replace(calibration, wording=_WORDING),
        question.form,
        settings=calibration.settings_for(simulator.table),
        write=question.flags["write"],
        example=_example(simulator.game),
    )


def _example(game: Game) -> str:
    """Write the form of a record, with this game's names."""
    encounters = all_encounters(game)
    name = encounters[0].name if encounters else "Ambush"
    lines = [f"- encounter: {quoted(name)}", "won: yes", "rounds: 5", "toll: 35%", "down: no"]
    if game.settings.version:
        lines.append(f"version: {quoted(game.settings.version)}")
    return "\n  ".join(lines)


def fight_of(simulator: Simulator, playtest: Playtest, version: Game) -> Fight:
    """Set up a record's fight in one version of the simulator's game, or raise Unusable."""
    today = simulator.game
    typed = playtest.values
    lineup = _with_party(_as_fought(typed, version, today), typed.get("party"), version, today)
    if not {*lineup.party, *lineup.foes} <= version.entries.keys():
        raise Unusable(f"a fighter in {lineup.name} is a draft")
    played = replace(simulator, game=_with_todays_table(version, today))
    try:
        matchup = played.matchup(lineup)
    except CannotFight as reason:
        raise Unusable(str(reason)) from None

    def expected() -> Figures:
        with refusals_explained(version, lineup):
            return played.figures(matchup)

    return Fight(
        key=msgspec.msgpack.encode(fingerprint(matchup)),
        title=f"{lineup.name}, for {party_in_words(version, lineup.party)}",
        names={"encounter": lineup.encounter, "party": len(lineup.party), "members": lineup.party, "foes": lineup.foes},
        expected=expected,
        outcomes=partial(_outcomes, played, lineup),
    )


def _as_fought(typed: Mapping[str, Any], version: Game, today: Game) -> Lineup:
    """Find a record's encounter. Any foes that it states are those that were fought."""
    if COMBAT not in version.rules:
        raise Unusable(f'version {version.settings.version} has no "combat"')
    foes = _foes_meant(typed["foes"], version, today) if "foes" in typed else {}
    encounter = entry_meant(typed.get("encounter", ""), "encounters", Encounter, version, today)
    if encounter is None and foes:
        return lineup_against(version, foes)
    if "encounter" not in typed:
        raise Unusable('it does not say what was fought; add "encounter", or "foes"')
    if encounter is None:
        raise Unusable(f'{_which(version, today)} has no encounter called "{typed["encounter"]}"')
    lineup = lineup_of(version, encounter)
    if foes and foes != lineup.foes:
        return replace(lineup, foes=foes, name=f"{lineup.name} with {foes_in_words(version, foes)}")
    return lineup


def _foes_meant(typed: Any, version: Game, today: Game) -> dict[str, int]:
    """Read a record's foes, which are a mapping, or a list of mappings and of texts such as "3 Raider, Troll"."""
    named: list[tuple[str, int]] = []
    for part in [typed] if isinstance(typed, dict) else typed:
        if isinstance(part, dict):
            named += part.items()
        else:
            named += [(one.name, one.number) for one in counted_names(part, version.kinds, version.names)]
    foes = Counter[str]()
    for name, count in named:
        entry = _fighter_meant(name, version, today)
        if entry is None:
            raise Unusable(f'{_which(version, today)} has no fighter called "{name}"')
        foes[entry.address] += count
    if not foes.total():
        raise Unusable("it has no foes")
    return dict(+foes)


def _which(version: Game, today: Game) -> str:
    return "this game" if version is today else f"version {version.settings.version}"


def _with_todays_table(version: Game, today: Game) -> Game:
    """Give an earlier version what today's assumes about the players, as the fitted `slips` will stand beside that."""
    now = rules_of(today).balance
    then = rules_of(version)
    settings = replace(then, balance=structs.replace(then.balance, table=now.table, slips=now.slips))
    return replace(version, rules={**version.rules, COMBAT: replace(version.rules[COMBAT], settings=settings)})


def _with_party(lineup: Lineup, typed: int | list[str] | None, version: Game, today: Game) -> Lineup:
    """Give the fight with a record's party. Nobody stands in for an unknown name, which may be that of several."""
    if typed is None:
        return lineup
    if isinstance(typed, int):
        return lineup.for_size(typed)
    found = {name: _fighter_meant(name, version, today) for name in typed}
    if unknown := [name for name, entry in found.items() if entry is None]:
        names = listing((f'"{name}"' for name in unknown), "or")
        remedy = "list who fought, like [Guard, Scout], or type how many fought"
        raise Unusable(f"this game has no fighter called {names}; {remedy}")
    return replace(lineup, party=tuple(entry.address for name in typed if (entry := found[name])))


def _fighter_meant(typed: str, version: Game, today: Game) -> Entry | None:
    kinds = [kind.id for kind in version.kinds.values() if FIGHTER in kind.roles]
    for name in (typed, *singulars(typed)):
        found = [entry for kind in kinds if (entry := entry_meant(name, kind, Entry, version, today))]
        if len(found) == 1:
            return found[0]
    return None


def _outcomes(simulator: Simulator, lineup: Lineup, slips: float, fights: int) -> Outcomes:
    matchup = simulator.matchup(lineup)

    def counted() -> Outcomes:
        with refusals_explained(simulator.game, lineup):
            ended = outcomes(
                matchup, tactics="practised", gm="typical", fights=fights, seed=simulator.seed, slips=slips
            )
        columns = (ended.won, ended.down > 0, ended.rounds, ended.toll.round(_TOLL_DIGITS))
        endings = Counter(zip(*(column.tolist() for column in columns), strict=True))
        return [(Outcome(*ending), count) for ending, count in sorted(endings.items())]

    key = ("combat outcomes", _TOLL_DIGITS, fingerprint(matchup), fights, simulator.seed, slips)
    return remember(simulator.cache, key, Outcomes, counted)
