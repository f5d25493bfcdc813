- name: The Widow Who Will Not Sign
  tags: [negotiation]
  turns: 2
  challenge: 2
  text: You have her husband's boots. If she signs for them, he is not coming back to put them on.
  goals:
    Soothe: {difficulty: 6, text: Ask her what he was like.}
    Outlast: {difficulty: 7, text: Stay on the step until the lamp goes out.}
  actions:
    - {name: Who Did You Lose, cost: 2, drain: 3}
    - {name: Shut the Door, cost: 2, damage: 1, block: Daring, text: On your foot.}
    - {name: Lay His Place, cost: 3, target: all, drain: 1}
  spell_pieces: [Threshold, Waiting, Lamp]
