"""Records of simulated fights, for a fit to recover a known `slips` from. None is of a real table."""

import json
import random

from msgspec import structs

from builder.systems.harmony.model.balance import Trial
from builder.systems.harmony.sim.outcomes import count_outcomes
from builder.systems.harmony.sim.scenario import rated_party, scenario_for


def simulated_records(game, encounter, goal, slips, *, fights, size=4, seed=77):
    """Play fights on dice, and by a search for habits, that calibrate does not use. Give them in a shuffled order."""
    entry = game.names.find(encounter, ["encounters"])[0]
    scenario = scenario_for(game, entry, goal, rated_party(game, size, entry.season))
    rules = structs.replace(scenario.rules, balance=structs.replace(scenario.rules.balance, slips=slips))
    trial = Trial(structs.replace(scenario, rules=rules), tactics="practised", fights=fights, seed=seed)
    records = []
    for outcome, count in count_outcomes(trial):
        record = {"encounter": encounter, "goal": goal, "party": size, **outcome._asdict()}
        records += [record | {"toll": round(100 * outcome.toll)}] * count
    random.Random(seed).shuffle(records)
    return records


def as_file(records):
    return "".join(f"- {json.dumps(record)}\n" for record in records)
