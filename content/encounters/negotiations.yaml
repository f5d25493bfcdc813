- name: The Widow Who Will Not Sign
  audience: all
  tags: [negotiation]
  season: 1
  rating: easy
  turns: 3
  challenge: 3
  text: You have her husband's boots. If she signs for them, she can no longer be waiting.
  sizes:
    3: {turns: 2, difficulty: -3}
    5: {turns: 4, difficulty: 5}
    6: {turns: 5, difficulty: 10}
  goals:
    Soothe: {difficulty: 20, text: Ask her what he was like.}
    Outlast: {difficulty: 19, text: Stay on the step until the lamp goes out.}
  actions:
    - {name: Who Did You Lose, cost: 3, drain: 3, stir: Grief}
    - {name: Shut the Door, cost: 3, damage: 2, penalty: 1, calm: Hope, text: On your foot.}
    - {name: Lay His Place, cost: 4, drain: 3, stir: Guilt}
  spell_pieces: [Threshold, Waiting, Lamp]

- name: Two Sisters, One Teapot
  tags: [negotiation]
  season: 1
  rating: trivial
  turns: 2
  challenge: 2
  text: Each says that Mother left it to her. They have not spoken for thirty years, and are making up for it.
  goals:
    Break: {difficulty: 7, text: Produce the will.}
    Soothe: {difficulty: 6, text: Find out what it is really about.}
  actions:
    - {name: Ask You to Take Sides, cost: 2, drain: 2, stir: Envy}
    - {name: Throw a Saucer, cost: 2, damage: 1d3}
    - {name: Bring Up the Wedding, cost: 3, target: all, block: Understanding}
  spell_pieces: [China, Grudge, Pour]

- name: The Harbourmaster
  tags: [negotiation]
  season: 1
  rating: standard
  turns: 3
  challenge: 3
  resists: Wood
  text: With no harbour to master, he has turned to forms. Nothing comes up the steps without a permit, and he has not printed any.
  sizes:
    3: {turns: 2, difficulty: -2}
    5: {difficulty: 7}
    6: {difficulty: 13}
  goals:
    Break: {difficulty: 21, text: Catch him in a contradiction.}
    Soothe: {difficulty: 20, text: Give him something real to be in charge of.}
    Outlast: {difficulty: 20, text: Queue.}
  actions:
    - {name: Another Window, cost: 5, drain: 5, stir: Anger}
    - {name: Closed for Lunch, cost: 5, target: all, drain: 1, penalty: 1, calm: Hope}
    - {name: Call the Constable, cost: 5, damage: 4, afflict: Misfiled}
  spell_pieces: [Stamp, Brass, Pending]

- name: The Boy Who Kept It
  tags: [negotiation]
  season: 2
  rating: trivial
  turns: 2
  challenge: 2
  text: He is seven. The want is a rocking horse, it sleeps in his bed, and it is the first friend that he has had.
  goals:
    Soothe: {difficulty: 6, text: Let him be the one to take it home.}
    Outlast: {difficulty: 7, text: Wait for him to see that it is pining.}
  actions:
    - {name: Hide, cost: 2, block: Sensitivity}
    - {name: Bite, cost: 2, damage: 2}
    - {name: Ask Why, cost: 3, drain: 3, stir: Love, text: You have no good answer.}
  spell_pieces: [Dapple, Secret, Mine]

- name: The Salvage Company
  tags: [negotiation]
  season: 2
  rating: hard
  turns: 2
  challenge: 3
  unfavourable: true
  rounds: 5
  text: Gentlemen from the city have bought the sea bed by the acre. They have steam shovels, a lawyer, and a very fair offer.
  sizes:
    3: {turns: 1, difficulty: -5}
    5: {turns: 3, difficulty: 4}
    6: {turns: 4, difficulty: 7}
  goals:
    Break: {difficulty: 15, text: Prove that the deed is void below the tide line.}
    Soothe: {difficulty: 17, text: Find the thing that the chairman lost.}
    Outlast: {difficulty: 16, text: Sit down in front of the shovels.}
  actions:
    - {name: Injunction, cost: 3, drain: 3, sap: 3}
    - {name: Name a Figure, cost: 3, target: all, drain: 1, stir: Envy}
  phases:
    - {name: The Gloves Come Off, after: 2, turns: 3, difficulty: 1}
    - name: Start the Shovels
      after: 3
      turns: 3
      difficulty: 2
      weak_to: Water
      actions:
        - {name: Hired Men, cost: 4, damage: 5, stir: Anger}
        - {name: Steam, cost: 4, target: all, damage: 1, penalty: 1}
  spell_pieces: [Steam, Contract, Profit]

- name: The Parish of Little Dunning
  tags: [negotiation]
  season: 3
  rating: hard
  turns: 3
  challenge: 3
  weak_to: Earth
  resists: Water
  unfavourable: true
  rounds: 6
  text: The drowned have held a meeting. They feel that they are lost property too, and would like to be returned.
  sizes:
    3: {turns: 2, difficulty: -4}
    5: {turns: 4, difficulty: 5}
    6: {turns: 5, difficulty: 10}
  goals:
    Soothe: {difficulty: 20, text: Find a living relative for every one.}
    Outlast: {difficulty: 18, text: Keep them talking until cockcrow.}
  actions:
    - {name: Cold Handshake, cost: 4, damage: 3, ongoing: 1}
    - {name: Read the Roll, cost: 4, target: all, drain: 1, stir: Grief}
    - {name: Offer You a Pew, cost: 4, drain: 4, afflict: Someone Else's Dream}
  spell_pieces: [Pew, Sodden, Kin]

- name: The Sea, Asking
  tags: [negotiation]
  season: 3
  rating: deadly
  turns: 2
  challenge: 3
  resists: Water
  unfavourable: true
  rounds: 6
  text: It comes to the Office as a tall wet woman, and takes a ticket. It has lost something, it says. It had so many things, and now they are all gone.
  sizes:
    3: {difficulty: -5}
    5: {difficulty: 5}
    6: {difficulty: 10}
  goals:
    Soothe: {difficulty: 20, text: Give it something freely.}
    Outlast: {difficulty: 18, text: Explain the procedure.}
  actions:
    - {name: Sigh, cost: 4, target: all, drain: 1, stir: Grief}
    - {name: Lean on the Counter, cost: 5, damage: 6}
  phases:
    - {name: It Grows Impatient, after: 1, turns: 3}
    - name: It Comes In
      after: 3
      turns: 3
      difficulty: 2
      actions:
        - {name: Flood the Office, cost: 5, target: all, damage: 2, penalty: 1}
        - {name: Show You Yours, cost: 5, drain: 7, calm: Love, uses: 2, text: It has kept it beautifully.}
        - {name: Hold You Close, cost: 4, damage: 3, ongoing: 2}
  spell_pieces: [Vast, Lonely, Moon]
