"""The five elements. An entry holds one by our name for it, whatever the game calls it."""

# Each element eliminates the next, and the last the first.
CYCLE = ("wood", "earth", "water", "fire", "metal")
# A game may have its own names for them, so no schema can list the choices.
ELEMENT_SCHEMA = {"type": "string", "minLength": 1, "maxLength": 200, "examples": [name.title() for name in CYCLE]}
