- name: Anger
  steps: [Vexation, Anger, Fury]
  text: Somebody should have looked after this. Name them. In a triad, it makes you quick and loud.
- name: Fear
  steps: [Unease, Fear, Dread]
  text: You keep checking the horizon for a line of white. In a triad, it makes you notice the way out.
- name: Hope
  steps: [Inkling, Hope, Conviction]
  text: It might be under the next stone. Say what. In a triad, it makes you try once more than is sensible.
- name: Grief
  steps: [Ache, Grief, Desolation]
  text: The sea has something of yours, too. In a triad, it lets wants take you for one of their own.
- name: Guilt
  steps: [Qualm, Guilt, Remorse]
  text: There was a moment when you could have done otherwise. Name it. In a triad, it makes you take the heavy end.
- name: Love
  steps: [Fondness, Love, Devotion]
  text: Say who, even if you have not told them. In a triad, it makes you do the thing as they would have wanted it done.
- name: Envy
  steps: [Pang, Envy, Bitterness]
  text: Other people get theirs back. In a triad, it shows you exactly what someone else could not bear to lose.
- name: Wonder
  steps: [Interest, Wonder, Awe]
  text: You are walking on the bottom of the sea. In a triad, it makes you go closer when the others step back.
- name: Homesickness
  steps: [Wistfulness, Homesickness, Longing]
  text: Describe one room. In a triad, it tells you which way a want is heading, since you feel the same pull.
- name: Joy
  steps: [Cheer, Joy, Elation]
  text: It comes at unsuitable times. In a triad, it is catching. Say who else starts to laugh.
