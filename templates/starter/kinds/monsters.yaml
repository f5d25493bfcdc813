{% if dice == "own" %}
# Declares a kind of your own. Its entries go in monsters.yaml, or in a folder monsters/.
one: Monster
layout: stat block
chapter: false  # the chapter in rules/ lists them
fields:
  size: [Small, Medium, Large]
  nature: [beast, spirit]
  level: whole number
  hit points: dice
  attacks: {list: true, fields: {name: text, damage: dice, text: text}}
budget:  # `hexwright check` warns of each monster outside it
  name: Threat a level
  formula: (hit points + 2 * highest(attacks.damage)) / level
  range: 12 to 18
  against: level
{% endif %}
