fields:
  home town: text
  soaked: {type: whole number, track: true, max: 4}
  weapons: {list: true, fields: {name: text, damage: dice}}
