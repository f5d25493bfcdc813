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
