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
{% elif dice == "combat" %}
# Declares a kind of your own. Its entries go in monsters.yaml, or in a folder monsters/.
one: Monster
layout: stat block
fields:
  level: whole number  # `hexwright weigh --against level` tells you if one is wrong
  HP: dice  # rolled for each monster in each fight
  Guard: whole number
  Speed: {type: whole number, signed: true, default: 0}
  Nerve: whole number
  attacks:
    list: true
    line: "{name} ({bonus} to hit, {dice}, {move}, {times} times, {uses} a fight)"
    fields:
      name: text
      move: text  # one of the moves in game.yaml
      bonus: {type: whole number, signed: true}
      dice: {type: dice, mean: false}
      times: whole number  # in one turn
      uses: whole number  # in one fight
{% endif %}
