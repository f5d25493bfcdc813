- name: Rope
  aliases: Cord
  text: Thirty feet of hemp.
  tags: gear
  image: art/map.png
  back: art/map.png
  copies: 2
  fields: {Price: 3 pence}
  effects: {extra_dice: 1, skill: Rowing}
- {name: Épée & Sheath, id: sword, copies: 0}
- {name: Ferry Token, audience: gm, copies: 0}
- {name: Sketch, draft: true}
