- name: Office Shovel
  tags: [issued]
  text: Ash handle, numbered blade. Eleven Returners have burnt their initials into it. Ask the GM what became of the last.
  effects: {extra_successes: 2, goal: Break, next_to: Anger}
  cost: {dots: 1}
- name: Storm Lantern
  image: art/cards/storm-lantern.svg
  card_art: full
  tags: [issued]
  text: It burns green when a want is within a stone's throw, and blue when the want has noticed you.
  effects: {attuned: Fire}
- name: Flask of Tea
  image: art/cards/flask-of-tea.svg
  tags: [issued]
  text: Stewed, sweet, and hot for three days. Nobody who is holding the cup can tell a cruel lie.
  effects: {heal: 2, calm: Fear, target: ally}
  uses: 1
- name: Receipt Book
  tags: [issued]
  text: A signature in it is binding on the living, the drowned and the furniture.
  effects: {lower_difficulty: 1, goal: Soothe, per: neighbour, next_to: [Guilt, Ledgers]}
  uses: 1
- name: Dry Socks
  image: art/cards/dry-socks.svg
  tags: [keepsake]
  text: Knitted by someone who did not want you to take this job. Who?
  effects: {unblock: all, cure: Soaked}
  uses: 1
- name: Key to No Door
  image: art/cards/key-to-no-door.svg
  card_art: full
  tags: [found]
  text: The house is under the sand somewhere. Laid flat on your palm, the key turns to point at it.
  effects: {nudge: 1, next_to: [Homesickness, Hope]}

- {name: Coil of Line, tags: [issued], text: "Twenty fathoms, with a red thread through it so that the Office can tell if you sell it.", effects: {reroll: 1, per: neighbour, next_to: skills}, cost: {dots: 1}}
- {name: Mud Pattens, tags: [issued], text: Boards for the feet. You cross soft ground at a walk and with no dignity., effects: {attuned: Earth}}
- {name: Office Whistle, tags: [issued], text: One blast means "here". Two mean "help". Agree now on what three mean., effects: {extra_dice: 1, target: ally}, uses: 1}
- {name: Oilskin, tags: [issued], text: "Stiff, yellow, and able to stand up by itself. It can take a watch, if nobody looks closely.", effects: [{prevent_damage: 2}, {spare: 1}], cost: {dots: 1}}
- {name: Luggage Labels, tags: [issued], text: Tie one on a thing and write an address. It will wait an hour to be collected., effects: {cheaper_defence: 1, against: want}, uses: 1}
- {name: Tide Table, tags: [issued], text: Every page says "Out". On the day before the frost it will say something else., effects: {extra_successes: 1, against: disaster, next_to: [Hope, Navigating]}, uses: 2}
- {name: Handcart, tags: [issued], text: It holds one piano or two colleagues. The left wheel squeaks when it is lied to., effects: {extra_successes: 1, per: neighbour, next_to: [issued, Hauling]}, cost: {dots: 1}}
- {name: Tin of Plasters, tags: [issued], text: They stick to anything wet and to nothing else., effects: {heal: 1, mend: 1, target: ally}, uses: 2}

- {name: Father's Watch, tags: [keepsake], text: It stopped when he did. It ticks once whenever you are about to do what he would have done., effects: {add_to_pool: 2, next_to: Grief}, uses: 1}
- {name: Half a Sixpence, tags: [keepsake], text: Someone has the other half. It is warm when they are thinking of you. Lately?, effects: {restore_magic: 2, next_to: Love}, uses: 1}
- {name: Child's Drawing, tags: [keepsake], text: It is of you. You are enormous and smiling. Show it to a stranger and they will hear you out., effects: {wider: 1, next_to: [Love, Joy]}}
- {name: Family Gansey, tags: [keepsake], text: "Each house knits its own pattern, so that the drowned can be told apart. Anyone in Marram can read your name off your chest.", effects: {prevent_damage: 3}, cost: {dots: 1}}
- {name: Mouth Organ, tags: [keepsake], text: You know one tune. Say who taught it to you and why they stopped there., effects: {stir: Joy, target: ally}, uses: 1}
- {name: Pressed Sea Pink, tags: [keepsake], text: From a day that you do not talk about. Give it away and the taker will know what you meant., effects: {revive: 2, feeling: Love}, cost: {dots: 2}}
- {name: Grandmother's Knife, tags: [keepsake], text: It has had three new blades and two new handles and remembers every fish., effects: [{attuned: Metal}, {extra_successes: 1, per: Metal, next_to: Anger}]}
- {name: Unposted Letter, tags: [keepsake], text: Stamped and sealed. Decide who it is to. The GM decides when you meet them., effects: {extra_dice: 1, when: hurt, lasts: 2 rounds, next_to: emotions}, uses: 1}
- {name: Lucky Caul, tags: [keepsake], text: You were born in it and cannot drown while you have it. Three people have offered you money., effects: {attuned: Water}}
- {name: Spare Spectacles, tags: [keepsake], text: Not your strength. Through them you see things as their last owner did., effects: {reroll: 1, when: resonance, next_to: emotions}}
- {name: School Prize, tags: [keepsake], text: "A book of useful knowledge, for Attendance. Once a day, it has a page on the matter in hand.", effects: {extra_dice: 1, facet: Understanding}, uses: 1}

- {name: Singing Kettle, tags: [found], text: It boils without fire when a quarrel is over. It cannot be fooled., effects: {heal: 2, calm: Anger, target: party}, uses: 1, cost: {action: true}}
- {name: Opera Glasses, tags: [found], text: They show any distant thing as it was on its best day., effects: {extra_dice: 1, when: opening}}
- {name: Compass That Points to Regret, tags: [found], text: Hand it to someone and watch the needle. Then watch their face., effects: {lower_difficulty: 1, against: negotiation, next_to: [Guilt, Grief]}, uses: 2}
- {name: Jar of High Tide, tags: [found], text: "Unscrew it, and for one minute the sea is here, ten feet deep. Then it is an empty jar until the next full moon.", effects: {add_to_pool: 2}, uses: once per arc}
- {name: Clapper Muffle, tags: [found], text: A leather cap for a bell's tongue. Whatever you tie it to makes no sound., effects: {take_turns: 1}, cost: {dots: 2}}
- {name: Wrong Wedding Ring, tags: [found], text: While you wear it you remember a marriage. It was a good one. Take it off before you sleep., effects: {stir: Love}, uses: 1}
- {name: Pilot's Glass Eye, tags: [found], text: Leave it somewhere and shut one of your own. You see what it sees until you blink., effects: {nudge: 1, next_to: empty}}
- {name: Ship's Biscuit, tags: [found], text: "Baked for a war that nobody remembers. It can be a hammer, a wedge or, in despair, lunch.", effects: {extra_successes: 2, goal: Break}, cost: {dots: 1}}
- {name: Doll's Umbrella, tags: [found], text: It keeps off one thing completely. Say what when you first open it., effects: {cheaper_defence: free, if: it is the thing that you named}, uses: 1}
- {name: Bottled Last Words, tags: [found], text: The cork is still in. They will fit any one deathbed that went without., effects: {extra_successes: 2, goal: Soothe}, uses: once per arc}
- {name: Lead Line, tags: [found], text: Lower it beside a person and it tells you how deep they are. Most are deeper than you thought., effects: [{extra_dice: 1, facet: Sensitivity}, {wider: 1}], uses: 1}
