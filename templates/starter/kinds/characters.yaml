{% if dice == "own" %}
# These fields make the character sheet, on paper and in the browser.
fields:
  calling: [Scout, Warden, Witch]  # one of these
  guard: {formula: 6 + stats.Grace}  # worked out, and never typed
  stats:
    fields:
      Might: {type: whole number, min: -1, max: 3, signed: true}
      Grace: {type: whole number, min: -1, max: 3, signed: true}
      Wits: {type: whole number, min: -1, max: 3, signed: true}
      Heart: {type: whole number, min: -1, max: 3, signed: true}
  harm: {type: whole number, track: true, max: 6}  # a row of boxes
  experience: {type: whole number, track: true, max: 8}
  weapons: {list: true, fields: {name: text, damage: dice, notes: text}}
  gear: {type: items, list: true}
  bonds: {type: text, list: true}
{% elif dice == "combat" %}
# These fields make the character sheet, and the rules in game.yaml can name them.
layout: stat block
fields:
  HP: whole number
  Guard: whole number
  Speed: {type: whole number, signed: true}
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
  gear: {type: items, list: true}
{% endif %}
