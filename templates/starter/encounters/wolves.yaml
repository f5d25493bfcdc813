{% if dice in ("pool", "elemental") %}
name: Wolves
text: They have followed you since noon, and now it is dusk.
turns: {{ 2 if dice == "pool" else 3 }}  # the GM's actions in each round
{% if dice == "elemental" %}
challenge: 5  # the Yin dice that every roll faces
{% endif %}
goals:  # each with the successes that one advance needs
  Destroy: {difficulty: {{ 5 if dice == "pool" else 9 }}, text: Drive them off.}
  Outlast: {{ 6 if dice == "pool" else 10 }}
actions:  # the party can pay an action's cost to defend against it
  - {name: Bite, cost: 3, damage: {{ 3 if dice == "pool" else 2 }}{{ "}" }}
  - {name: Drag Down, cost: 3, damage: 2, block: Daring}
  - {name: Howl, cost: 2, target: all, drain: 1}
# rating: standard  # say how hard it should be, and `hexwright check` tells you if it is not
{% endif %}
