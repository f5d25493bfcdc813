name: The Crossing
scenes:
  - text: The path gives out at dusk.
  - one_of: [Puddle, Flood]
  - {name: The hut, rest: night}
  - checks: 1
  - {encounter: Pike, goal: Destroy, text: It has followed them.}
