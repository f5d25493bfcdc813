- name: Soaked
  text: Wet to the bone, and the bone is wet too. You leave puddles, and cannot go unnoticed indoors.
  recovery: A night by a fire that someone else has lit.
- name: Salt-Blind
  text: The glare has got in. Far things swim, and you see the sea coming when it is not.
  recovery: A day with your eyes bound, led by a friend.
- name: Followed
  text: Something small has decided that you are its owner. It clinks when you are trying to be quiet.
  recovery: Find its real home, or sign for it and mean it.
- {name: Barnacled, text: They began behind your ear. They close when you are being insincere., recovery: Let someone scrape you. It takes an evening and you must talk.}
- {name: Sand in the Voice, text: You can only whisper., recovery: Honey from a person whom you once shouted at.}
- {name: Turned Ankle, text: You set the pace now and everyone is being nice about it., recovery: Be carried for a mile without apologising.}
- {name: Someone Else's Dream, text: Every night you are a stoker on a ship that is about to hit something., recovery: Tell it to the dreamer's kin.}
- {name: Tidal, text: Twice a day you go out. You sit and stare for an hour and cannot be fetched., recovery: Someone sits with you through both tides.}
- {name: Rope-Burnt, text: Your palms are raw. You drop things at important moments., recovery: A day in which a friend does everything for you.}
- {name: Misfiled, text: The Office has you down as someone else and so increasingly do your neighbours., recovery: Two witnesses swear to a story about your childhood.}
- {name: Cold Hearth, text: No fire will draw while you are in the room., recovery: Be asked in by someone who knows this.}
- {name: Magpie Fingers, text: You keep finding things in your pockets that you were meant to hand over., recovery: Give back one thing that nobody had missed.}
