one: Beast
layout: stat block
icon: eye
fields:
  size: [Small, Large]
  hit points: dice
  speed: {type: whole number, unit: ft.}
  scores: {fields: {STR: whole number, DEX: whole number}}
  initiative: {formula: (scores.DEX - 10) / 2, signed: true}
  attacks: {list: true, fields: {name: text, damage: dice, text: text}}
budget: {formula: hit points + highest(attacks.damage), range: 8 to 30}
