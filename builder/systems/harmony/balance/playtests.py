"""Sets up the fight that a playtest tells of."""

from dataclasses import replace
from functools import partial

import msgspec
from msgspec import structs

from builder.diagnostics import listing
from builder.model.game import Game
from builder.model.playtests import Playtest
from builder.model.work import remember
from builder.simulation.calibration.fights import Fight, Outcomes, Unusable
from builder.simulation.calibration.versions import entry_meant, word_meant
from builder.systems.harmony.balance.simulator import Simulator
from builder.systems.harmony.model.balance import Scenario, Trial
from builder.systems.harmony.model.entries import Character, Encounter
from builder.systems.harmony.model.game import HARMONY, rules_of
from builder.systems.harmony.sim.scenario import member_from, rated_party, scenario_for


def fight_of(simulator: Simulator, playtest: Playtest, version: Game) -> Fight:
    """Set up a record's fight in one version of the simulator's game, or raise Unusable."""
    today = simulator.game
    played = _with_todays_table(version, today)
    typed = playtest.values
    encounter = entry_meant(typed["encounter"], "encounters", Encounter, played, today)
    if encounter is None or rules_of(played).encounters is None:
        which = "this game" if version is today else f"version {played.settings.version}"
        raise Unusable(f'{which} has no encounter called "{typed["encounter"]}"')
    goal = _goal(typed.get("goal"), encounter, today)
    if encounter.rounds and typed["rounds"] > encounter.rounds:
        raise Unusable(f"{encounter.name} ends after round {encounter.rounds}, and this fight went on longer")

    names = [] if isinstance(typed["party"], int) else typed["party"]
    found = {name: entry_meant(name, "characters", Character, played, today) for name in names}
    unknown = [name for name, character in found.items() if character is None]
    characters = [] if unknown else [character for name in names if (character := found[name])]
    if characters:
        party = tuple(member_from(character, played) for character in characters)
        who = listing(character.name for character in characters)
    else:
        season = typed.get("season", encounter.season)
        party = rated_party(played, len(names) or typed["party"], season)
        who = f"a party of {len(party)}" + (f" in Season {season}" if season != encounter.season else "")
    remark = (
        f"This game has no character called {listing(unknown, 'or')}, so the party that its ratings are for stands in."
    )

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
        remark=remark if unknown else "",
        expected=lambda: of_then.result(encounter, goal, party).figures,
        outcomes=partial(_outcomes, simulator, scenario),
    )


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
