name: Wolves
text: They have followed you since noon.
tags: beast
turns: 2
challenge: 3
party: 3
season: 1
spell_pieces: Dusk
goals:
  Destroy: {difficulty: 6, text: Drive them off., facets: [Daring, Subtlety]}
  Outlast: 7
actions:
  - {name: Bite, cost: 1, damage: 3, block: Daring, text: It holds on.}
  - {name: Howl, cost: 2, target: all, drain: 1}
