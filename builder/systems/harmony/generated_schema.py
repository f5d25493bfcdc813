"""schemas/generated.schema.json: the parts of the format that follow from tables in the code."""

import json

from builder.schema.schemas import Schema
from builder.simulation.bands import RATINGS
from builder.systems.harmony.model.conditions import CONDITIONS
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.rules.mechanics.listed import ENCOUNTER_DICE, MECHANICS


def generated_schema() -> str:
    gains = {key: _key_schema(f"Gain: {row.about}", row.takes.schema, row.aliases) for key, row in GAINS.items()}
    for key, schema in gains.items():
        if schema["type"] == "string":
            schema["x-several"] = f"for several, give each an effect of its own: effects: [{{{key}: …}}, {{{key}: …}}]"
    conditions = {key: _key_schema(row.about, row.schema, row.aliases) for key, row in CONDITIONS.items()}
    effect = {
        "description": "One thing that happens. Give at least one gain; every condition given must hold.",
        "type": "object",
        "additionalProperties": False,
        "properties": gains | conditions,
    }
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Made by ./run docs, from builder/systems/harmony/generated_schema.py.",
        "$defs": {
            "effect": effect,
            "rating": {"enum": RATINGS},
            "checks": {"type": ["string", "boolean"], "x-ref": "any roll", "examples": list(MECHANICS)},
            "encounter_dice": {"type": "string", "x-ref": "any roll", "examples": list(ENCOUNTER_DICE)},
        },
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _key_schema(about: str, schema: Schema, aliases: tuple[str, ...]) -> Schema:
    spellings = {"x-aliases": aliases} if aliases else {}
    return {"description": about, **schema, **spellings}
