- name: Doorstep Manner
  text: You know how to stand so that people open the door wider.
  effects: {lower_difficulty: 1, goal: Soothe, against: negotiation}
- name: Weather Knee
  text: It has never been wrong, and it never lets you forget.
  effects: {extra_successes: 2, when: opening}
- name: Wrecker's Child
  text: You were raised to see where a thing will come apart. You are trying to use it for good.
  effects: {extra_dice: 1, goal: Break}
- {name: Stayer, text: You have never won a race or left one., effects: {extra_dice: 1, goal: Outlast}}
- {name: Good with Animals, text: A wardrobe is only a sort of horse., effects: {extra_dice: 1, goal: Soothe, against: want}}
- {name: Lifeboat Crew, text: You are at your calmest when the floor is giving way., effects: {extra_successes: 1, against: disaster}, uses: 3}
- {name: Eldest of Nine, text: You can hear someone about to do something stupid., effects: {cheaper_defence: 1, target: party}, uses: 2}
- {name: Thick Skin, text: You have been rained on by experts., effects: {prevent_damage: 1}, uses: 3}
- {name: Chapel Voice, text: Your spells carry to the back., effects: {cheaper_spell: 1}}
- {name: Slow to Rile, text: And then all at once., effects: {extra_successes: 2, when: hurt, lasts: 2 rounds}, uses: 1}
- {name: Left-Handed, text: You have been doing things another way all your life., effects: [{unblock: all}, {extra_dice: 1, when: opening}]}
- {name: Second Pair of Hands, text: You are already holding the other end., effects: {extra_dice: 1, target: ally}, uses: 3}
