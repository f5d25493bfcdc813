- name: Sea Fret
  tags: [disaster]
  season: 1
  rating: trivial
  turns: 2
  challenge: 2
  weak_to: Fire
  text: The fog comes in where the water used to, and it is just as deep. Fish swim past your face.
  goals:
    Break: {difficulty: 7, text: Burn a road through it.}
    Outlast: {difficulty: 5, text: Rope together and count heads.}
  actions:
    - {name: Whiteout, cost: 1, target: all, block: Sensitivity}
    - {name: Chill, cost: 2, damage: 2}
    - {name: A Voice You Know, cost: 2, drain: 2, stir: Homesickness, text: It is just over there.}
  spell_pieces: [White, Muffled, Drift]

- name: The Swallows
  audience: all
  tags: [disaster]
  season: 1
  rating: easy
  turns: 3
  challenge: 3
  weak_to: Wood
  text: A mile of quicksand that looks like a bowling green. The cart is already down to its axles.
  sizes:
    3: {turns: 2, difficulty: -5}
    5: {turns: 4, difficulty: 5}
    6: {turns: 5, difficulty: 10}
  goals:
    Break: {difficulty: 24, text: Cut a drain to the gully.}
    Outlast: {difficulty: 23, text: Get everyone across on planks.}
  actions:
    - {name: Gulp, cost: 4, damage: 2, afflict: Soaked, uses: 1}
    - {name: Shudder, cost: 5, target: all, damage: 1, uses: 2}
    - {name: Suck, cost: 4, drain: 3}
    - {name: Take the Cargo, cost: 4, drain: 2, dots: 1, stir: Guilt, text: A parcel sinks.}
  spell_pieces: [Smooth, Hungry, Below]

- name: Salt Storm
  tags: [disaster]
  season: 2
  rating: standard
  turns: 3
  challenge: 3
  weak_to: Water
  resists: Fire
  unfavourable: true
  text: Summer has dried the sea bed to powder, and the wind has found it. The sky turns the colour of a plate.
  sizes:
    3: {turns: 2, difficulty: -4}
    5: {turns: 4, difficulty: 4}
    6: {turns: 5, difficulty: 10}
  goals:
    Break: {difficulty: 19, text: "Dig in, and roof the hole."}
    Outlast: {difficulty: 18, text: "Walk on, each holding the coat in front."}
  actions:
    - {name: Scour, cost: 5, damage: 4, dots: 1}
    - {name: Thirst, cost: 5, target: all, drain: 1, penalty: 1}
    - {name: Crust Over, cost: 5, damage: 4, afflict: Salt-Blind}
  spell_pieces: [Stinging, Dry, Preserve]

- name: The River Remembers
  tags: [disaster]
  season: 2
  rating: standard
  turns: 3
  challenge: 3
  unfavourable: true
  weak_to: Earth
  rounds: 7
  text: It has rained inland, and a river that has not had its own bed for ten thousand years is coming to lie in it.
  sizes:
    3: {turns: 2, difficulty: -3}
    5: {turns: 4, difficulty: 4}
    6: {turns: 5, difficulty: 8}
  goals:
    Break: {difficulty: 18, text: "Breach the bank, and send it elsewhere."}
    Outlast: {difficulty: 19, text: Reach the high sand.}
  actions:
    - {name: First Wave, cost: 4, target: all, damage: 1, uses: 2}
    - {name: Tree Trunk, cost: 4, damage: 1d6}
    - {name: Undercut, cost: 4, drain: 3, afflict: Turned Ankle, uses: 2}
  spell_pieces: [Brown, Old, Rushing]

- name: The Wreck Settles
  tags: [disaster]
  season: 2
  rating: hard
  turns: 3
  challenge: 3
  weak_to: Metal
  unfavourable: true
  rounds: 6
  text: You are three decks down when the hull, which has been held up by water all its life, notices that it is not.
  sizes:
    3: {turns: 2, difficulty: -5}
    5: {turns: 4, difficulty: 5}
    6: {turns: 5, difficulty: 8}
  goals:
    Break: {difficulty: 18, text: Cut a way out through her side.}
    Outlast: {difficulty: 17, text: "Shore up one cabin, and wait."}
  actions:
    - {name: Falling Beam, cost: 4, damage: 1d6+1, stir: Fear}
    - {name: Bad Air, cost: 4, target: all, drain: 1, penalty: 1}
    - {name: The Floor Tilts, cost: 4, damage: 5, block: Daring}
  spell_pieces: [Groan, Timber, Narrow]

- name: False Frost
  tags: [disaster]
  season: 3
  rating: standard
  turns: 3
  challenge: 3
  weak_to: Fire
  resists: Water
  unfavourable: true
  text: One white morning, three weeks early. The sea stirs in its sleep, and sends a single wave to see.
  sizes:
    3: {turns: 2, difficulty: -1}
    5: {turns: 4, difficulty: 7}
    6: {turns: 5, difficulty: 14}
  goals:
    Soothe: {difficulty: 21, text: "Light fires, and persuade it that it is summer."}
    Outlast: {difficulty: 20, text: Get up the nearest mast.}
  actions:
    - {name: Cold Snap, cost: 4, target: all, damage: 1, penalty: 1}
    - {name: Slush, cost: 4, damage: 3, afflict: Cold Hearth}
    - {name: The Sound of It, cost: 4, drain: 4, calm: Hope}
  spell_pieces: [Rime, Early, Listening]

- name: The Turn of the Tide
  tags: [disaster]
  season: 3
  rating: deadly
  turns: 3
  challenge: 3
  resists: [Water, Fire]
  unfavourable: true
  rounds: 5
  text: It is the real frost, and you are nine miles out. The horizon has a white line on it.
  sizes:
    3: {turns: 2, difficulty: -4}
    5: {turns: 4, difficulty: 4}
    6: {turns: 5, difficulty: 8}
  goals:
    Outlast: {difficulty: 15, text: Run.}
    Soothe: {difficulty: 17, text: Ask for ten more minutes.}
  actions:
    - {name: Forerunner, cost: 4, target: all, damage: 1, penalty: 1}
    - {name: All That It Carries, cost: 5, damage: 6, afflict: Tidal}
    - {name: Undertow, cost: 4, damage: 3, sap: 3, stir: Fear}
  spell_pieces: [Roar, Return, Last]
