"""Small games to play, with every part that the tools know of."""

ENTRIES = {
    "rules/one.md": "# One\n\nWords.",
    "items.yaml": """
        - {name: Épée, effects: {extra_successes: 2}, cost: {dots: 1}}
        - {name: Salt & Iron, text: Wards the door. <img src=x onerror=alert(1)>}
    """,
    "emotions.yaml": """
        - {name: Fear, steps: [Unease, Fear, Dread], effects: {fewer_dice: 1}}
        - {name: Anger, steps: [Cross, Anger, Rage]}
    """,
    "afflictions.yaml": "name: Lame",
    "skills.yaml": "[{name: Digging}, {name: 'No'}, {name: Rowing}, {name: Tactics}]",
    "abilities.yaml": """
        - {name: Dash, class: Scout, effects: {extra_dice: 1}, uses: 1}
        - {name: Mend, class: Witch, effects: {heal: 2, target: ally}, uses: 1 per arc, cost: 1}
        - {name: Fly, season: 2}
    """,
    "specialties.yaml": "name: Knack",
    "classes.yaml": """
        - name: Scout
          skills: Digging
          spell_pieces: [Fire, Ice]
          assist_pool:
            name: Hawk
            track: 2
            abilities: [{name: Stoop, cost: 2, effects: {add_to_pool: 3}}]
            consequence: It flies off.
        - {name: Witch, skills: Rowing, spell_pieces: [Bog, Moon]}
    """,
    "encounters.yaml": """
        - name: Wolf
          turns: 2
          party: 3
          sizes: {2: {turns: 1, difficulty: -1}}
          goals: {Destroy: {difficulty: 4, facets: Daring}, Outlast: 5}
          actions:
            - {name: Bite, cost: 1, damage: 3, block: Daring}
            - {name: Howl, cost: 1, text: The pack is coming.}
        - name: Wight
          rounds: 2
          goals: {Destroy: 2}
          actions: [{name: Chill, cost: 1, ongoing: 1, stir: Fear, uses: 1}]
          phases:
            - name: It Rises
              after: 1
              difficulty: 1
              actions: [{name: Maim, cost: 1, target: all, afflict: Lame, sap: 1, penalty: 1}]
    """,
    "adventures.yaml": """
        name: The Moor
        scenes:
          - {encounter: Wolf, text: It is *dusk*.}
          - {name: Camp, rest: night}
          - {one_of: [Wight, Wolf]}
    """,
    "characters.yaml": """
        - name: Ila
          class: Scout
          facets: {Daring: 3, Subtlety: 3, Adaptability: 2}
          skills: Tactics
          abilities: Dash
          Spell Pieces: Fire
          key: [Hope, Pride]
          health: 4
          text: "Her *story*: long."
          flower: [[Épée, Anger], [Digging, ., .], [., {affliction: Made up}]]
        - {name: Bo, class: Witch, abilities: Mend, facets: {Sensitivity: 3, Understanding: 3, Daring: 2}}
    """,
}
_SHARED = """
title: Test
flower: {hexes: 7, surge: true}
characters: {skills: 2, spell_pieces: 1, key: 2}
classes: {skills: 1, spell_pieces: 2, abilities: false}
"""
GAMES = {
    "elemental": ENTRIES
    | {
        "game.yaml": _SHARED
        + "encounters: {dice: elemental, advances: 2, opening: {skill: Tactics}}\nterms: {Health: Grit}"
    },
    "pool": ENTRIES | {"game.yaml": _SHARED + "checks: pool\nencounters: {advances: 2}"},
    # With every part that can be switched off, switched off.
    "bare": {
        "game.yaml": """
            title: Bare
            checks: pool
            encounters: {advances: 1, opening: false}
            magic: false
            advancement: false
            characters: {skills: 0, abilities: 0, specialty: false, spell_pieces: 0, key: 0, signature_spell: false, lesson: false}
        """,  # noqa: E501
        "encounters.yaml": "{name: Door, party: 1, goals: {Destroy: 1}, actions: [{name: Slam, cost: 1, damage: 10}]}",
    },
    "flower": {"game.yaml": "{title: Petals, encounters: false, flower: {hexes: 7}}", "skills.yaml": "name: Rowing"},
}
