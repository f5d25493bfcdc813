- name: Anger
  steps: [Vexation, Anger, Fury]
  text: Somebody should have looked after this. Name them. In a triad, it makes you quick and loud.
  effects:
    - {fewer_successes: 1, goal: Soothe, next_to: emotions, lasts: always}
    - {extra_successes: 1, per: step, goal: Break}
    - {attuned: Fire, lasts: always}
  cost: {steps: 1}
- name: Fear
  steps: [Unease, Fear, Dread]
  text: You keep checking the horizon for a line of white. In a triad, it makes you notice the way out.
  effects:
    - {fewer_successes: 1, per: neighbour, next_to: afflictions, lasts: always}
    - {cheaper_defence: 1, per: step}
    - {reroll: 2, when: resonance, next_to: empty}
  cost: {steps: 1}
- name: Hope
  steps: [Inkling, Hope, Conviction]
  text: It might be under the next stone. Say what. In a triad, it makes you try once more than is sensible.
  effects:
    - {reroll: 1, per: step}
    - {reroll: 1, when: resonance, lasts: always}
  cost: {steps: 1}
- name: Grief
  steps: [Ache, Grief, Desolation]
  text: The sea has something of yours, too. In a triad, it lets wants take you for one of their own.
  effects:
    - {fewer_dice: 1, next_to: [Fear, Guilt], lasts: always}
    - {lower_difficulty: 1, per: step, goal: Soothe}
    - {wider: 1, next_to: keepsake, lasts: always}
  cost: {steps: 1}
- name: Guilt
  steps: [Qualm, Guilt, Remorse]
  text: There was a moment when you could have done otherwise. Name it. In a triad, it makes you take the heavy end.
  effects:
    - {fewer_successes: 1, next_to: [Grief, keepsake], lasts: always}
    - {take_hit: true}
    - {prevent_damage: 1, per: step}
  cost: {steps: 1}
- name: Love
  steps: [Fondness, Love, Devotion]
  text: Say who, even if you have not told them. In a triad, it makes you do the thing as they would have wanted it done.
  effects:
    - {heal: 1, per: step, target: ally}
    - {spare: 2, next_to: keepsake}
  cost: {steps: 1}
- name: Envy
  steps: [Pang, Envy, Bitterness]
  text: Other people get theirs back. In a triad, it shows you exactly what someone else could not bear to lose.
  effects:
    - {fewer_dice: 1, next_to: [Love, Joy], facet: Subtlety, lasts: always}
    - {drain_challenge: 2, per: step}
  cost: {steps: 1}
- name: Wonder
  steps: [Interest, Wonder, Awe]
  text: You are walking on the bottom of the sea. In a triad, it makes you go closer when the others step back.
  effects:
    - {extra_successes: 1, per: step}
    - {wider: 1, next_to: found, lasts: always}
  cost: {steps: 1}
- name: Homesickness
  steps: [Wistfulness, Homesickness, Longing]
  text: Describe one room. In a triad, it tells you which way a want is heading, since you feel the same pull.
  effects:
    - {extra_successes: 1, when: opening}
    - {fewer_successes: 1, from_round: 4}
    - {wider: 1, next_to: keepsake}
- name: Joy
  steps: [Cheer, Joy, Elation]
  text: It comes at unsuitable times. In a triad, it is catching. Say who else starts to laugh.
  effects:
    - {reroll: 1, per: step, target: ally}
    - {wider: 1, next_to: Hope, lasts: always}
  cost: {steps: 1}
