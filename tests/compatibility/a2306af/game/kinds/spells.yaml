one: Spell
text: Small workings.
fields:
  level: {type: whole number, required: true, min: 1, max: 9, about: How hard it is.}
  weight: number
  range: text
  school: [Fire, Frost]
  ritual: yes/no
  taught by: {type: characters, list: true}
