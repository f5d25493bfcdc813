"""Every mechanic, listed once."""

from builder.rules.mechanics.elemental.mechanic import Elemental
from builder.rules.mechanics.mechanic import EncounterDice, Mechanic
from builder.rules.mechanics.pool.mechanic import Pool
from builder.rules.mechanics.resonance.mechanic import Resonance

MECHANICS: dict[str, type[Mechanic]] = {mechanic.name: mechanic for mechanic in (Resonance, Pool, Elemental)}
ENCOUNTER_DICE = {name: mechanic for name, mechanic in MECHANICS.items() if issubclass(mechanic, EncounterDice)}
