- {name: Anger, steps: [Cross, Angry, Raging]}
- name: Fear
  copies: 0
  steps: [Unease, Fear, Dread]
  effects: [{cheaper_defence: 1, per: step}, {fewer_dice: 1, lasts: always}]
  cost: {steps: 1}
