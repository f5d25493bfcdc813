- name: Wade
  with: {depth: -1 to 2}
  dice: 2d6 - depth
  results: {Across: {when: 8+, text: You are over.}, Wet: 5-7, Swept: otherwise}
- name: Haul
  with: {dice: 1 to 6}
  dice: {hand: (dice)d10}
  let: {best: highest(hand)}
  points: count(hand, 8+) + (best = 10)
