"""A game of generated monsters, with scores, attacks and traits."""

import json
from itertools import product
from random import Random

SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
HIT_DICE = {"Tiny": 4, "Small": 6, "Medium": 8, "Large": 10, "Huge": 12}
NATURES = ("beast", "construct", "fey", "ooze", "plant", "spirit", "undead")
PLACES = "Ash Barrow Bog Brine Cinder Dusk Fen Frost Gallows Glass Hollow Iron Mere Mill Moss Rust Salt Thorn Tide Wick"
BODIES = "Adder Boar Crawler Drake Hag Heron Hound Lurker Moth Ogre Shade Stag Toad Warden Wight"
TRAITS = {
    "Amphibious": "It breathes air and water alike.",
    "Cold Trail": "It leaves no track or scent, and dogs will not follow it.",
    "Dread Stillness": "While it does not move, it cannot be told from its surroundings.",
    "Knitting Flesh": "It regains [[roll:1d6]] hit points as its turn starts, unless fire has just touched it.",
    "Pack Cunning": "It attacks with advantage while one of its own stands beside the target.",
    "Shy of Bells": "When it hears a bell, it must spend its next turn moving away from the sound.",
    "Sure-Footed": "Mud, ice and loose stone do not slow it.",
}
ATTACKS = {
    "Bite": "",
    "Claw": "",
    "Gore": "A target smaller than itself is knocked down.",
    "Grasp": "The target is held until it breaks free with a test of Strength.",
    "Lash": "The target is pulled 5 feet closer.",
    "Withering Touch": "The target cannot be healed until the end of its next turn.",
}
LORE = (
    "Shepherds leave the first lamb of the year for it, and do not stay to watch.",
    "It is seen most often in the week after a flood, far from any water.",
    "Its hide fetches a good price, from buyers who ask where the rest of it is buried.",
    "Nobody has found its young, and it is not certain that it has any.",
    "",
)
KIND = {
    "one": "Monster",
    "layout": "stat block",
    "icon": "skull",
    "fields": {
        "size": list(HIT_DICE),
        "nature": list(NATURES),
        "level": "whole number",
        "armour": "whole number",
        "hit points": "dice",
        "speed": {"type": "whole number", "unit": "ft."},
        "scores": {"fields": dict.fromkeys(SCORES, "whole number")},
        "modifiers": {"fields": {one: {"formula": f"(scores.{one} - 10) / 2", "signed": True} for one in SCORES}},
        "initiative": {"formula": "modifiers.DEX", "signed": True},
        "senses": {"type": ["darkvision", "keen smell", "tremorsense"], "list": True},
        "traits": {"list": True, "fields": {"name": "text", "text": "text"}},
        "attacks": {
            "list": True,
            "fields": {
                "name": "text",
                "hit": {"formula": "max(modifiers.STR, modifiers.DEX) + 2 + level / 4", "signed": True},
                "damage": "dice",
                "text": "text",
            },
        },
    },
    "budget": {"name": "Hit points a level", "formula": "hit points / level", "range": "4 to 22", "against": "level"},
}
SETTINGS = """
title: Beasts of the Low Country
rules: false
theme: {accent: "#7a2a1d", colours: {monsters: "#7a2a1d"}}
"""
CHAPTER = """
# Monsters by Level

```list
of: monsters
group: level
columns: [name, nature, armour, hit points]
```
"""


def monster(name, random):
    level, size = random.randint(1, 12), random.choice(list(HIT_DICE))
    scores = {one: min(24, random.randint(5, 16) + level // 2) for one in SCORES}
    dice, sturdiness = level + random.randint(1, 2) + level // 3, max(0, (scores["CON"] - 10) // 2)
    attacks = [
        {
            "name": one,
            "damage": f"{1 + level // 4}d{random.choice((4, 6, 8, 10))} + {1 + level // 3}",
            "text": ATTACKS[one],
        }
        for one in sorted(random.sample(list(ATTACKS), random.randint(1, 3)))
    ]
    return {
        "name": name,
        "size": size,
        "nature": random.choice(NATURES),
        "level": level,
        "armour": 10 + level // 2 + random.randint(0, 3),
        "hit points": f"{dice}d{HIT_DICE[size]}" + (f" + {dice * sturdiness}" if sturdiness else ""),
        "speed": random.choice((20, 30, 30, 40, 50)),
        "scores": scores,
        "senses": sorted(random.sample(KIND["fields"]["senses"]["type"], random.randint(1, 2))),
        "traits": [
            {"name": one, "text": TRAITS[one]} for one in sorted(random.sample(list(TRAITS), random.randint(1, 2)))
        ],
        "attacks": attacks,
        "text": random.choice(LORE),
    }


def bestiary(count=300):
    random, names = Random(1), [" ".join(pair) for pair in product(PLACES.split(), BODIES.split())]
    monsters = [monster(name, random) for name in sorted(random.sample(names, count))]
    return {
        "game.yaml": SETTINGS,
        "kinds/monsters.yaml": json.dumps(KIND, indent=1),
        "monsters.yaml": json.dumps(monsters, indent=1),
        "rules/levels.md": CHAPTER,
    }
