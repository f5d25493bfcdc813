- name: Soaked
  text: Wet to the bone, and the bone is wet too. You leave puddles, and cannot go unnoticed indoors.
  recovery: A night by a fire that someone else has lit.
  effects: {fewer_dice: 1}
- name: Salt-Blind
  text: The glare has got in. Far things swim, and you see the sea coming when it is not.
  recovery: A day with your eyes bound, led by a friend.
  effects: {fewer_dice: 2, facet: [Sensitivity, Understanding]}
- name: Followed
  text: Something small has decided that you are its owner. It clinks when you are trying to be quiet.
  recovery: Find its real home, or sign for it and mean it.
  effects: {fewer_successes: 2, facet: Subtlety}
- {name: Barnacled, text: They began behind your ear. They close when you are being insincere., recovery: Let someone scrape you. It takes an evening and you must talk., effects: {fewer_dice: 2, when: hurt, lasts: round}}
- {name: Sand in the Voice, text: You can only whisper., recovery: Honey from a person whom you once shouted at., effects: {fewer_successes: 1, goal: Soothe}}
- {name: Turned Ankle, text: You set the pace now and everyone is being nice about it., recovery: Be carried for a mile without apologising., effects: {fewer_successes: 1, goal: Outlast}}
- {name: Someone Else's Dream, text: Every night you are a stoker on a ship that is about to hit something., recovery: Tell it to the dreamer's kin., effects: {fewer_successes: 1}}
- {name: Tidal, text: Twice a day you go out. You sit and stare for an hour and cannot be fetched., recovery: Someone sits with you through both tides., effects: {fewer_dice: 2, from_round: 3}}
- {name: Rope-Burnt, text: Your palms are raw. You drop things at important moments., recovery: A day in which a friend does everything for you., effects: {fewer_successes: 1, goal: Break}}
- {name: Misfiled, text: The Office has you down as someone else and so increasingly do your neighbours., recovery: Two witnesses swear to a story about your childhood., effects: {fewer_successes: 1, against: negotiation}}
- {name: Cold Hearth, text: No fire will draw while you are in the room., recovery: Be asked in by someone who knows this., effects: {fewer_dice: 2, health_at_most: 6}}
- {name: Magpie Fingers, text: You keep finding things in your pockets that you were meant to hand over., recovery: Give back one thing that nobody had missed.}
