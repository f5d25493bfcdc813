"""Sets up the fight that a playtest tells of."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import msgspec
from msgspec import structs

from builder.diagnostics import listing, suggest
from builder.load.entries.name_hints import hint_for_several
from builder.model.game import Game
from builder.model.playtests import Playtest
from builder.model.work import remember
from builder.simulation.calibration.fights import Fight, Outcomes, Unusable
from builder.simulation.calibration.versions import entry_meant, word_meant
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.balance import Scenario, Trial
from builder.systems.harmony.model.entries import Character, Encounter
from builder.systems.harmony.model.game import HARMONY, rules_of
from builder.systems.harmony.rules.party import named_party
from builder.systems.harmony.sim.scenario import member_from, rated_party, scenario_for

_NUMBER_FOR_NAMES = (
    'A record whose "party" is a number is held against the characters that game.yaml names under "party", '
    "with all that they carry. If others fought, it will mislead; name them in the record."
)


def fight_of(simulator: Simulator, playtest: Playtest, version: Game) -> Fight:
    """Set up a record's fight in one version of the simulator's game, or raise Unusable."""
    today = simulator.game
    played = _with_todays_table(version, today)
    typed = playtest.values
    encounter = entry_meant(typed["encounter"], "encounters", Encounter, played, today)
    if encounter is None or rules_of(played).encounters is None:
        raise Unusable(f'{_which(played, today)} has no encounter called "{typed["encounter"]}"')
    goal = _goal(typed.get("goal"), encounter, today)
    if encounter.rounds and typed["rounds"] > encounter.rounds:
        raise Unusable(f"{encounter.name} ends after round {encounter.rounds}, and this fight went on longer")

    characters = [] if isinstance(typed["party"], int) else _characters(typed["party"], played, today)
    remark = ""
    if characters:
        party = tuple(member_from(character, played) for character in characters)
        who = listing(character.name for character in characters)
    else:
        season = typed.get("season", encounter.season)
        party = rated_party(played, typed["party"], season)
        who = f"a party of {len(party)}" + (f" in Season {season}" if season != encounter.season else "")
        if named_party(played):
            who += f" ({listing(member.name for member in party)})"
            remark = _NUMBER_FOR_NAMES

    scenario = scenario_for(played, encounter, goal, party)
    of_then = replace(simulator, game=played)
    return Fight(
        key=msgspec.msgpack.encode(scenario),
        title=f"{encounter.name} ({goal}), for {who}",
        names={
            "encounter": encounter.id,
            "goal": goal,
            "party": len(party),
            "characters": [one.id for one in characters],
        },
        remark=remark,
        expected=lambda: of_then.result(encounter, goal, party).figures,
        outcomes=partial(_outcomes, simulator, scenario),
    )


def _which(played: Game, today: Game) -> str:
    return "this game" if played is today else f"version {played.settings.version}"


def _characters(names: Sequence[str], played: Game, today: Game) -> list[Character]:
    """Find those who fought. Nobody stands in for an unknown name, which may even be that of several people."""
    characters = []
    unknown = []
    for name in names:
        if character := entry_meant(name, "characters", Character, played, today):
            characters.append(character)
        else:
            unknown.append(name)
    if not unknown:
        return characters
    remedy = "add whoever fought to characters, or type how many fought, for the party of your ratings to stand in"
    if len(unknown) == 1:
        remedy = hint_for_several(unknown[0], played.names, ["characters"]) or suggest(
            unknown[0], played.names.known(["characters"]), remedy
        )
    quoted_names = listing((f'"{name}"' for name in unknown), "or")
    raise Unusable(f"{_which(played, today)} has no character called {quoted_names}; {remedy}")


def _with_todays_table(version: Game, today: Game) -> Game:
    """Give an earlier version what today's assumes about the players, as the fitted `slips` will stand beside that."""
    if version is today:
        return today
    now = rules_of(today).balance
    then = rules_of(version)
    habits = {"table": now.table, "slips": now.slips, "haste": now.haste}
    means = {"magic": now.magic, "keys": now.keys, "edge": now.edge}
    settings = structs.replace(then, balance=structs.replace(then.balance, **habits, **means))
    return replace(version, rules={**version.rules, HARMONY: replace(version.rules[HARMONY], settings=settings)})


def _goal(typed: str | None, encounter: Encounter, today: Game) -> str:
    goals = list(encounter.goals)
    if typed is None and len(goals) > 1:
        raise Unusable(f'{encounter.name} has several Goals; add "goal", with {listing(goals, "or")}')
    goal = word_meant(typed or goals[0], "goals", goals, today)
    if goal is None:
        raise Unusable(f'{encounter.name} has no Goal called "{typed}"; choose from {listing(goals, "or")}')
    return goal


def _outcomes(simulator: Simulator, scenario: Scenario, slips: float, fights: int) -> Outcomes:
    balance = structs.replace(scenario.rules.balance, table="practised", slips=slips)
    slipping = structs.replace(scenario, rules=structs.replace(scenario.rules, balance=balance))
    trial = Trial(slipping, tactics="practised", fights=fights, seed=simulator.seed)

    def simulated() -> Outcomes:
        from builder.systems.harmony.sim.outcomes import count_outcomes  # a cached answer must not wait for Numba

        return count_outcomes(trial)

    return remember(simulator.cache, ("outcomes", trial), Outcomes, simulated)
