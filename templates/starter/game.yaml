# Lines that start with # are notes. Remove the # from a setting to use it.
format: 1
title: {{ title }}
# Players' browsers save their characters under this. Leave it as it is, whatever the title becomes.
id: {{ id }}
# authors: Your Name
version: "0.1"
text: Say in a few lines what your game is about.

{% if dice == "none" %}
# None of Hexwright's rules. Your chapters go in rules/, and kinds/ declares your kinds of entry.
rules: false
{% elif dice == "own" %}
# None of Hexwright's rules. Your dice are in rolls.yaml, your chapters in rules/, and your kinds of entry in kinds/.
rules: false
checks: Move  # the roll that the rules chapter and the sheets show
{% elif dice == "combat" %}
# None of Hexwright's rules. Your chapters go in rules/, and kinds/ says what a character and a monster have.
rules: false

# How your fights go. Change a rule, and `hexwright balance` shows what that does.
combat:
  party: [Wren, Halden, Mother Sedge, Pike]  # ratings are for these four
  actions: attacks  # the field that lists what a fighter can do
  tracks: [HP]  # what changes in a fight
  out: HP = 0
  order: d20 + Speed  # or: party first, foes first, sides
  each_turn:
    - if: foe and fallen > allies and 2d6 > Nerve
      out: true
      says: runs for the reeds
  moves:
    strike:  # an attack that names no move uses the first
      - let: {roll: d20}
      - if: roll = 20 or roll + action.bonus >= target.Guard
        lose: {HP: action.dice}
    blast:
      targets: enemies
      steps:
        - if: d20 + target.Speed < 12
          lose: {HP: action.dice}
    mend:
      targets: ally
      when: target.HP <= full(target.HP) / 2
      steps:
        - gain: {HP: action.dice}
{% elif dice == "flower" %}
# The hex flower decides everything, and there are no encounters.
checks: resonance
encounters: false
# flower: {hexes: 7, surge: true}
{% else %}
checks: resonance  # the roll outside encounters: resonance, pool or elemental
encounters:
  dice: {{ dice }}
  # goals: [Destroy, Redirect, Outlast]
balance:
  table: practised  # how your table plays, for ratings: plain, practised or skilled
# health: 10
# magic: false
# terms: {Health: Grit}
{% endif %}

# theme: {name: modern, accent: "#7a2e1d"}
# print: {paper: letter}
