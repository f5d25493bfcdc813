- name: The Widow Who Will Not Sign
  tags: [negotiation]
  season: 1
  rating: easy
  turns: 3
  challenge: 5
  text: You have her husband's boots. If she signs for them, she can no longer be waiting.
  sizes:
    3: {turns: 2, difficulty: -2}
    5: {difficulty: 4}
    6: {turns: 4, difficulty: 5}
  goals:
    Soothe: {difficulty: 9, text: Ask her what he was like.}
    Outlast: {difficulty: 8, text: Stay on the step until the lamp goes out.}
  actions:
    - {name: Who Did You Lose, cost: 3, drain: 3}
    - {name: Shut the Door, cost: 3, damage: 2, block: Daring, text: On your foot.}
    - {name: Lay His Place, cost: 4, drain: 3, block: Subtlety}
  spell_pieces: [Threshold, Waiting, Lamp]

- name: Two Sisters, One Teapot
  tags: [negotiation]
  season: 1
  rating: trivial
  turns: 2
  challenge: 3
  text: Each says that Mother left it to her. They have not spoken for thirty years, and are making up for it.
  goals:
    Break: {difficulty: 7, text: Produce the will.}
    Soothe: {difficulty: 6, text: Find out what it is really about.}
  actions:
    - {name: Ask You to Take Sides, cost: 2, drain: 2}
    - {name: Throw a Saucer, cost: 2, damage: 2}
    - {name: Bring Up the Wedding, cost: 3, target: all, block: Understanding}
  spell_pieces: [China, Grudge, Pour]

- name: The Harbourmaster
  tags: [negotiation]
  season: 1
  rating: standard
  turns: 3
  challenge: 5
  text: With no harbour to master, he has turned to forms. Nothing comes up the steps without a permit, and he has not printed any.
  sizes:
    3: {turns: 2, difficulty: -1}
    5: {difficulty: 4}
    6: {turns: 5, difficulty: 3}
  goals:
    Break: {difficulty: 9, text: Catch him in a contradiction.}
    Soothe: {difficulty: 9, text: Give him something real to be in charge of.}
    Outlast: {difficulty: 9, text: Queue.}
  actions:
    - {name: Another Window, cost: 4, drain: 4}
    - {name: Closed for Lunch, cost: 4, target: all, drain: 1}
    - {name: Call the Constable, cost: 4, damage: 3, block: Subtlety}
  spell_pieces: [Stamp, Brass, Pending]

- name: The Boy Who Kept It
  tags: [negotiation]
  season: 2
  rating: trivial
  turns: 2
  challenge: 4
  text: He is seven. The want is a rocking horse, it sleeps in his bed, and it is the first friend that he has had.
  goals:
    Soothe: {difficulty: 6, text: Let him be the one to take it home.}
    Outlast: {difficulty: 7, text: Wait for him to see that it is pining.}
  actions:
    - {name: Hide, cost: 2, block: Sensitivity}
    - {name: Bite, cost: 2, damage: 2}
    - {name: Ask Why, cost: 3, drain: 3, text: You have no good answer.}
  spell_pieces: [Dapple, Secret, Mine]

- name: The Salvage Company
  tags: [negotiation]
  season: 2
  rating: hard
  turns: 3
  challenge: 5
  text: Gentlemen from the city have bought the sea bed by the acre. They have steam shovels, a lawyer, and a very fair offer.
  sizes:
    3: {turns: 2, difficulty: -2}
    5: {difficulty: 5}
    6: {turns: 4, difficulty: 6}
  goals:
    Break: {difficulty: 11, text: Prove that the deed is void below the tide line.}
    Soothe: {difficulty: 15, text: Find the thing that the chairman lost.}
    Outlast: {difficulty: 12, text: Sit down in front of the shovels.}
  actions:
    - {name: Injunction, cost: 4, drain: 4}
    - {name: Hired Men, cost: 4, damage: 4}
    - {name: Name a Figure, cost: 4, target: all, drain: 1, text: It would clear all your debts.}
  spell_pieces: [Steam, Contract, Profit]

- name: The Parish of Little Dunning
  tags: [negotiation]
  season: 3
  rating: hard
  turns: 3
  challenge: 5
  text: The drowned have held a meeting. They feel that they are lost property too, and would like to be returned.
  sizes:
    3: {turns: 2, difficulty: -3}
    5: {turns: 4, difficulty: 4}
    6: {turns: 5, difficulty: 7}
  goals:
    Soothe: {difficulty: 19, text: Find a living relative for every one.}
    Outlast: {difficulty: 16, text: Keep them talking until cockcrow.}
  actions:
    - {name: Cold Handshake, cost: 4, damage: 4}
    - {name: Read the Roll, cost: 4, target: all, drain: 1}
    - {name: Offer You a Pew, cost: 4, drain: 3, block: Daring}
  spell_pieces: [Pew, Sodden, Kin]

- name: The Sea, Asking
  tags: [negotiation]
  season: 3
  rating: deadly
  turns: 3
  challenge: 5
  text: It comes to the Office as a tall wet woman, and takes a ticket. It has lost something, it says. It had so many things, and now they are all gone.
  sizes:
    3: {turns: 2, difficulty: -3}
    5: {difficulty: 5}
    6: {turns: 4, difficulty: 6}
  goals:
    Soothe: {difficulty: 15, text: Give it something freely.}
    Outlast: {difficulty: 13, text: Explain the procedure.}
  actions:
    - {name: Sigh, cost: 5, target: all, damage: 2, drain: 1}
    - {name: Lean on the Counter, cost: 5, damage: 7}
    - {name: Show You Yours, cost: 5, drain: 6, block: Sensitivity, text: It has kept it beautifully.}
  spell_pieces: [Vast, Lonely, Moon]
