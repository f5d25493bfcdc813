"""How often `calibrate`'s interval holds a known `slips`, over many sets of simulated records."""

import random
from statistics import median

from builder.model.playtests import Playtest
from builder.simulation.calibration.calibrating import model_of
from builder.simulation.calibration.fights import outcome_of
from builder.simulation.calibration.fitting import Observation, fit_slips
from builder.systems.harmony.balance.playtests import fight_of
from tests.benchmarks.measure import Row
from tests.helpers import load, reference_files, simulator_for, write
from tests.systems.harmony.balance.simulated_records import simulated_records

# The settings, the encounter, the Goal and the party's size.
FIGHTS = [
    ("", "Brute", "Outlast", 3),
    ("", "Shipwreck", "Redirect", 4),
    ("encounters: {dice: elemental}", "Brute", "Redirect", 3),
]
TRUE_SLIPS = (0.05, 0.25, 0.45, 0.65, 0.85)
SEEDS = (101, 102)  # each finds its own habits
SETS = 40  # for each fight, value and seed
SAMPLES = {
    "10 records": (10, ()),
    "40 records": (40, ()),
    "40 records with no toll or down": (40, ("toll", "down")),
}


def run(scratch):
    fits = {name: [] for name in SAMPLES}
    for at, (settings, encounter, goal, size) in enumerate(FIGHTS):
        game = load(write(scratch / str(at), reference_files(settings)))
        for slips, fit, name in fits_for(game, encounter, goal, size):
            fits[name].append((slips, fit))
    for name, found in fits.items():
        holds = sum(fit.slips.low <= slips <= fit.slips.high for slips, fit in found) / len(found)
        width = median(fit.slips.high - fit.slips.low for _, fit in found)
        unexplained = sum(fit.verdict == "unexplained" for _, fit in found) / len(found)
        measured = f"{holds:.1%} of {len(found):,}; median width {width:.2f}; {unexplained:.1%} called unexplained"
        yield Row(f"`calibrate`'s interval holds the true `slips`, from {name}", measured, "", "93%", holds >= 0.93)


def fits_for(game, encounter, goal, size):
    simulator = simulator_for(game)
    example = Playtest({"encounter": encounter, "goal": goal, "party": size, "rounds": 1}, game.origin())
    model = model_of(fight_of(simulator, example, simulator.game), simulator.fights)
    chooser = random.Random(1)
    for slips in TRUE_SLIPS:
        for seed in SEEDS:
            pool = simulated_records(game, encounter, goal, slips, fights=10_000, size=size, seed=seed)
            for name, (count, unknown) in SAMPLES.items():
                for _ in range(SETS):
                    observations = [observed(record, model, unknown) for record in chooser.sample(pool, count)]
                    yield slips, fit_slips(observations, assumed=0.25), name


def observed(record, model, unknown):
    outcome = outcome_of(Playtest(record, origin=None))
    return Observation(model, outcome._replace(**dict.fromkeys(unknown)), title="one fight")
