- name: Sea Fret
  tags: [disaster]
  turns: 2
  challenge: 2
  text: The fog comes in where the water used to, and it is just as deep. Fish swim past your face.
  goals:
    Break: {difficulty: 7, text: Burn a road through it.}
    Outlast: {difficulty: 5, text: Rope together and count heads.}
  actions:
    - {name: Whiteout, cost: 1, target: all, block: Sensitivity}
    - {name: Chill, cost: 2, damage: 2}
    - {name: A Voice You Know, cost: 2, drain: 3, text: It is just over there.}
  spell_pieces: [White, Muffled, Drift]

- name: The Swallows
  tags: [disaster]
  turns: 2
  challenge: 3
  text: A mile of quicksand that looks like a bowling green. The cart is already down to its axles.
  goals:
    Break: {difficulty: 8, text: Cut a drain to the gully.}
    Outlast: {difficulty: 7, text: Get everyone across on planks.}
  actions:
    - {name: Gulp, cost: 3, damage: 3, block: Daring}
    - {name: Shudder, cost: 3, target: all, damage: 1}
    - {name: Take the Cargo, cost: 2, text: Something that you were returning goes under.}
  spell_pieces: [Smooth, Hungry, Below]
