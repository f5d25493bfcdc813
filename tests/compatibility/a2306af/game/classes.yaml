name: Scout
text: You go first.
skills: Rowing
spell_pieces: [Reed, Mist]
assist_pool:
  name: The Heron
  text: It watches.
  track: 4
  spell_pieces: Beak
  abilities:
    - {name: Warning Cry, text: It shrieks., cost: 1, uses: once per round, effects: {prevent_damage: 1}}
    - {name: Fish Supper, cost: 2, action: true, effects: {heal: 1}}
  consequence: {name: Flown, text: It leaves.}
