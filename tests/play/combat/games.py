"""A game that uses every part of the language of combat."""

_FIGHTER = """
    fields:
      HP: dice
      Guard: {type: dice, default: 0}
      speed: whole number
      nerve: {type: whole number, default: 3}
      nature: {type: [flesh, bone, old-stone], default: flesh}
      brave: yes/no
      deeds:
        list: true
        fields:
          name: text
          move: text
          power: dice
          pool: {type: whole number, default: 3}
          blast: yes/no
          times: whole number
          uses: whole number
"""
EVERYTHING = {
    "game.yaml": """
        title: Everything
        rules: false
        combat:
          party: [Knight, Leech, Slinger]
          actions: deeds
          tracks: [HP, Guard, poison, stun, rage]
          toll: [HP, Guard]
          out: HP = 0 or (poison > 3 and d6 = 1)
          order: 2d6kl1 + speed
          each_turn:
            - if: poison > 0
              lose: {HP: d2, poison: 1}
            - if: stun > 0
              lose: {stun: 1}
              skip: true
            - if: foe and not brave and fallen >= allies and enemies > 1 and d6 > min(nerve, 5)
              out: true
              says: flees
            - if: round / 2 * 2 = round
              gain: {Guard: 1, rage: "max(4dF, 0)"}
          after_side:
            - if: rage > 1 and d4 > 1
              lose: {rage: 1, HP: 1}
          moves:
            strike:
              prefer: target.poison - target.HP
              steps:
                - let: {roll: d20r1, harm: highest(action.power) + rage}
                - if: target.nature = "old stone" or roll < 5
                  let: {harm: harm / 2}
                - if: roll + speed > 6 - -target.speed
                  lose: {Guard: harm, HP: harm - target.Guard}
                - if: roll = 2
                  who: me
                  lose: {HP: d4!}
            volley:
              steps:
                - let:
                    hand: (action.pool)d8
                    hits: count(hand, 4-7) + matches(hand)
                - lose: {HP: "hits + count(3d4, (d4)) - lowest(hand)"}
                  gain: {stun: 1 if hits > 4 else 0}
            burst:
              targets: enemies
              fits: action.blast
              when: d6 >= 4 and target.foe != foe
              steps:
                - lose: {HP: "min(action.power, (action.pool)d4dl1)"}
                  gain: {poison: 2}
                - if: d12 = 1
                  who: me
                  lose: {HP: 99}
                - gain: {poison: 1}
            mend:
              targets: ally
              when: target.HP * 2 < full(target.HP)
              steps:
                - gain: {HP: action.power}
                  lose: {poison: target.poison}
            brace:
              targets: self
              when: Guard < full(Guard)
              steps:
                - gain: {Guard: sum(2d3), rage: d66 / 30}
    """,
    "kinds/heroes.yaml": _FIGHTER,
    "kinds/beasts.yaml": _FIGHTER,
    "heroes.yaml": """
        - name: Knight
          HP: 18
          Guard: 4
          speed: 0
          deeds: [{name: Brace, move: brace, uses: 1}, {name: Twin Blades, move: strike, power: d8+d6, times: 2}]
        - name: Leech
          HP: 12
          speed: 1
          deeds: [{name: Salve, move: mend, power: 2d4, uses: 3}, {name: Fumes, move: burst, power: d6, times: 2}]
        - {name: Slinger, HP: 2d6+6, speed: 2, deeds: [{name: Stones, move: volley, pool: 4, uses: 4}]}
    """,
    "beasts.yaml": """
        - {name: Ghoul, HP: 3d6kh2, speed: 1, nature: bone, deeds: [{name: Claw, move: strike, power: d6}]}
        - name: Idol
          HP: 4d6+8
          Guard: d4
          speed: -1
          nature: old-stone
          brave: yes
          deeds: [{name: Dust, blast: yes, power: 2d4, uses: 2}, {name: Fist, move: strike, power: 2d8}]
        - {name: Toad, HP: 5, speed: 1}
    """,
    "encounters.yaml": """
        - {name: Shrine, foes: {Idol: 1, Ghoul: 2, Toad: 1}}
        - {name: Pack, foes: {Ghoul: 5}, party: [Knight, Knight, Leech]}
    """,
}
