- name: Office Shovel
  tags: [issued]
  text: Ash handle, numbered blade. Eleven Returners have burnt their initials into it. Ask the GM what became of the last.
  effects: {extra_dice: 1, skill: Digging, goal: Break}
  uses: 1
- name: Storm Lantern
  tags: [issued]
  text: It burns green when a want is within a stone's throw, and blue when the want has noticed you.
  effects: {extra_successes: 1, when: opening}
- name: Flask of Tea
  tags: [issued]
  text: Stewed, sweet, and hot for three days. Nobody who is holding the cup can tell a cruel lie.
  effects: {heal: 2, target: ally}
  uses: 1
- name: Receipt Book
  tags: [issued]
  text: A signature in it is binding on the living, the drowned and the furniture.
  effects: {lower_difficulty: 1, goal: Soothe}
  uses: 1
- name: Dry Socks
  tags: [keepsake]
  text: Knitted by someone who did not want you to take this job. Who?
  effects: {unblock: all}
  uses: 1
- name: Key to No Door
  tags: [found]
  text: The house is under the sand somewhere. Laid flat on your palm, the key turns to point at it.
