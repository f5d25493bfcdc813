- name: The Spoons
  tags: [want]
  turns: 1
  challenge: 2
  text: Two centuries of picnic cutlery, moving as a shoal. They want a drawer, and your coat has pockets.
  goals:
    Break: {difficulty: 5, text: Scatter the shoal.}
    Soothe: {difficulty: 4, text: Sort them into sets.}
  actions:
    - {name: Rap Knuckles, cost: 1, damage: 1}
    - {name: Dazzle, cost: 2, target: all, block: Sensitivity, text: They all turn over at once.}
    - {name: Burrow In, cost: 3, damage: 2, block: Subtlety, text: You clank.}
  spell_pieces: [Silver, Shoal, Stirring]

- name: The Homing Anchor
  tags: [want]
  turns: 2
  challenge: 3
  text: It is ploughing toward its ship, whose timbers are now the roof of the school.
  goals:
    Break: {difficulty: 7, text: Knock out the pin that holds its stock.}
    Soothe: {difficulty: 6, text: Convince it that the ship is safe in port.}
  actions:
    - {name: Drag, cost: 2, damage: 2}
    - {name: Chain Sweep, cost: 4, target: all, damage: 2}
    - {name: Hold Fast, cost: 2, block: Daring, damage: 1, text: A fluke pins your coat.}
  spell_pieces: [Rust, Chain, Steadfast]

- name: The Drowned Bell
  tags: [want]
  turns: 3
  challenge: 4
  text: It is calling a congregation that has been dead for ninety years. Some of them are coming.
  goals:
    Break: {difficulty: 8, text: Unhook the clapper.}
    Soothe: {difficulty: 7, text: Hold the service., facets: [Sensitivity, Understanding, Daring]}
    Outlast: {difficulty: 8, text: Stop your ears until evensong.}
  actions:
    - {name: Toll, cost: 3, target: all, drain: 1}
    - {name: Swing, cost: 3, damage: 4}
    - {name: Ringing Ears, cost: 2, damage: 1, block: Sensitivity}
  spell_pieces: [Bronze, Echo, Summons]
