- name: Doorstep Manner
  text: You know how to stand so that people open the door wider.
  effects: {lower_difficulty: 1, goal: Soothe, against: negotiation}
- name: Weather Knee
  text: It has never been wrong, and it never lets you forget.
  effects: {extra_successes: 2, when: opening}
- name: Wrecker's Child
  text: You were raised to see where a thing will come apart. You are trying to use it for good.
  effects: {extra_dice: 1, goal: Break}
