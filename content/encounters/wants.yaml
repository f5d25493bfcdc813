- name: The Spoons
  image: art/cards/the-spoons.svg
  tags: [want]
  season: 1
  rating: trivial
  turns: 2
  challenge: 1
  weak_to: Wood
  text: Two centuries of picnic cutlery, moving as a shoal. They want a drawer, and your coat has pockets.
  goals:
    Break: {difficulty: 6, text: Scatter the shoal.}
    Soothe: {difficulty: 5, text: Sort them into sets.}
  actions:
    - {name: Rap Knuckles, cost: 1, damage: 1}
    - {name: Dazzle, cost: 2, target: all, block: Sensitivity, stir: Wonder, text: They all turn over at once.}
    - {name: Burrow In, cost: 2, damage: 1, afflict: Followed, text: You clank.}
  spell_pieces: [Silver, Shoal, Stirring]

- name: The Cradle
  tags: [want]
  season: 1
  rating: easy
  turns: 3
  challenge: 3
  weak_to: Metal
  text: It has been empty for sixty years, and is looking for anything about the right size.
  sizes:
    3: {turns: 2, difficulty: -3}
    5: {turns: 4, difficulty: 10}
    6: {turns: 5, difficulty: 17}
  goals:
    Soothe: {difficulty: 23, text: Let it rock you until it is satisfied.}
    Outlast: {difficulty: 23, text: Keep the smallest of you out of reach.}
  actions:
    - {name: Tuck In, cost: 4, drain: 2, calm: Anger}
    - {name: Lullaby, cost: 4, target: all, drain: 1, stir: Homesickness, uses: 2, text: You were so tired.}
    - {name: Rock, cost: 4, damage: 3}
  spell_pieces: [Wicker, Sleep, Small]

- name: The Homing Anchor
  audience: all
  image: art/cards/the-homing-anchor.svg
  card_art: none
  tags: [want]
  season: 1
  rating: standard
  turns: 3
  challenge: 3
  weak_to: Fire
  resists: Wood
  rounds: 8
  text: It is ploughing straight for the man who let it go, and the inn is in its way.
  sizes:
    3: {turns: 2, difficulty: -2}
    5: {turns: 4, difficulty: 4}
    6: {turns: 5, difficulty: 7}
  goals:
    Break: {difficulty: 16, text: Knock out its pin.}
    Soothe: {difficulty: 16, text: Say the ship is in port.}
    Outlast: {difficulty: 17, text: Clear its path.}
  actions:
    - {name: Drag, cost: 5, damage: 5, afflict: Rope-Burnt}
    - {name: Chain Sweep, cost: 4, target: all, damage: 1, penalty: 1}
    - {name: Hold Fast, cost: 4, damage: 4, stir: Fear, text: A fluke pins your coat.}
  spell_pieces: [Rust, Chain, Steadfast]

- name: The Drowned Bell
  tags: [want]
  season: 1
  rating: hard
  turns: 2
  challenge: 3
  resists: Metal
  unfavourable: true
  rounds: 6
  image: art/bell.svg
  text: It is calling a congregation that has been dead for ninety years. Some of them are coming.
  sizes:
    3: {difficulty: -4}
    5: {difficulty: 4}
    6: {difficulty: 8}
  goals:
    Break: {difficulty: 15, text: Unhook the clapper.}
    Soothe: {difficulty: 15, text: Hold the service.}
    Outlast: {difficulty: 15, text: Stop your ears until evensong.}
  actions:
    - {name: Toll, cost: 4, target: all, damage: 1, stir: Fear, uses: 2}
    - {name: Ringing Ears, cost: 4, drain: 4, block: Sensitivity}
    - {name: Swing, cost: 4, damage: 5}
  phases:
    - {name: They Arrive, after: 2, turns: 3, text: The pews fill.}
    - name: The Full Peal
      after: 4
      turns: 3
      difficulty: 2
      weak_to: Earth
      actions:
        - {name: Deafen, cost: 4, damage: 4, ongoing: 1}
        - {name: Crack, cost: 6, target: all, damage: 4, uses: 1}
  spell_pieces: [Bronze, Echo, Summons]

- name: The Lost Property
  tags: [want]
  season: 2
  rating: trivial
  turns: 2
  challenge: 2
  text: Four hundred odd gloves, walking on their fingers. Each wants to know whether you are its hand.
  goals:
    Break: {difficulty: 7, text: Shake them off and run them into a sack.}
    Soothe: {difficulty: 6, text: "Pair them up, however badly."}
  actions:
    - {name: Try You On, cost: 2, damage: 1, block: Subtlety}
    - {name: Go Through Pockets, cost: 2, dots: 1, afflict: Magpie Fingers, text: It is catching.}
    - {name: Applaud, cost: 3, target: all, drain: 1, stir: Joy, text: "It is unnerving, but nice."}
  spell_pieces: [Odd, Finger, Wool]

- name: The Figurehead
  tags: [want]
  season: 2
  rating: easy
  turns: 3
  challenge: 3
  weak_to: Metal
  resists: Water
  text: Nine feet of painted oak. She has led the way all her life, and does not know that there is no ship behind her.
  sizes:
    3: {turns: 2, difficulty: -4}
    5: {turns: 4, difficulty: 5}
    6: {turns: 5, difficulty: 11}
  goals:
    Break: {difficulty: 24, text: Trip her in a gully.}
    Soothe: {difficulty: 23, text: "Fall in behind her, and be the ship."}
  actions:
    - {name: Breast the Wave, cost: 5, target: all, damage: 1, uses: 2}
    - {name: Painted Stare, cost: 4, drain: 3, stir: Hope}
    - {name: Trailing Bolts, cost: 4, damage: 3, afflict: Barnacled, uses: 1}
  spell_pieces: [Forward, Oak, Gilded]

- name: The Pianola
  tags: [want]
  season: 2
  rating: standard
  turns: 3
  challenge: 3
  weak_to: Water
  text: It went down in the middle of a waltz, and means to finish. You are going to dance.
  sizes:
    3: {turns: 2, difficulty: -4}
    5: {turns: 4, difficulty: 5}
    6: {turns: 5, difficulty: 10}
  unfavourable: true
  goals:
    Break: {difficulty: 17, text: Tear the paper roll.}
    Outlast: {difficulty: 17, text: Dance to the last bar.}
  actions:
    - {name: Take Your Hand, cost: 5, damage: 5, afflict: Turned Ankle}
    - {name: Faster, cost: 5, target: all, damage: 1, penalty: 1}
    - {name: Your Song, cost: 5, drain: 1d6, stir: Grief, text: "How did it know?"}
  spell_pieces: [Waltz, Ivory, Again]

- name: The Ghost Net
  tags: [want]
  season: 2
  rating: hard
  turns: 3
  challenge: 3
  weak_to: Metal
  resists: Water
  unfavourable: true
  rounds: 6
  text: Two miles of drift net that has never stopped fishing. It is bringing the whole catch home to be praised.
  sizes:
    3: {turns: 2, difficulty: -4}
    5: {turns: 4, difficulty: 3}
    6: {turns: 5, difficulty: 6}
  goals:
    Break: {difficulty: 16, text: Cut the head rope.}
    Soothe: {difficulty: 17, text: Land the catch and count it.}
  actions:
    - {name: Mesh, cost: 4, damage: 4, dots: 1, afflict: Rope-Burnt}
    - {name: Draw Tight, cost: 4, damage: 5, ongoing: 1}
    - {name: Forty Years of Fish, cost: 4, target: all, damage: 1, penalty: 1}
  spell_pieces: [Knot, Harvest, Endless]

- name: The Front Door
  tags: [want]
  season: 3
  rating: standard
  turns: 3
  challenge: 3
  resists: Wood
  text: Whichever way you walk, it is in front of you. Behind it, someone is laying a table.
  sizes:
    3: {turns: 2, difficulty: -6}
    5: {turns: 4, difficulty: 6}
    6: {turns: 5, difficulty: 12}
  goals:
    Break: {difficulty: 28, text: Take it off its hinges.}
    Soothe: {difficulty: 27, text: Say who has died.}
    Outlast: {difficulty: 27, text: Camp on the step.}
  actions:
    - {name: Slam, cost: 5, damage: 5, penalty: 1}
    - {name: Smell of Supper, cost: 5, target: all, drain: 1, stir: Homesickness}
    - {name: Your Old Room, cost: 5, drain: 4, calm: Anger, afflict: Sand in the Voice}
  spell_pieces: [Latch, Welcome, Draught]

- name: The Flagship
  tags: [want]
  season: 3
  rating: deadly
  turns: 3
  challenge: 3
  weak_to: Fire
  resists: Metal
  unfavourable: true
  rounds: 5
  text: A hundred guns, walking on her oars and ribs. She was told to take the harbour, and nobody has told her about the peace.
  sizes:
    3: {turns: 2, difficulty: -6}
    5: {turns: 4, difficulty: 6}
    6: {turns: 5, difficulty: 11}
  goals:
    Break: {difficulty: 20, text: Fire her magazine.}
    Soothe: {difficulty: 22, text: Find someone who can give the order to stand down.}
  actions:
    - {name: Broadside, cost: 4, target: all, damage: 2, penalty: 1}
    - {name: Tread, cost: 5, damage: 2d6}
    - {name: Press Gang, cost: 5, damage: 5, drain: 2, stir: Fear}
  spell_pieces: [Thunder, Orders, Tattered]
