name: Ila
player: Sam
text: "Born on a *barge*: she says."
tags: pilot
fields: {Age: "19"}
home town: Eelmouth
class: Scout
facets: {Daring: 3, Understanding: 2, Subtlety: 2, Adaptability: 2}
skills: [Digging, Tactics]
specialty: Knack
abilities: Dash
items: Épée & Sheath
spell_pieces: [Reed, Mist]
key: [Hope, Pride]
signature_spell: Low Water
lesson: Look first.
flower:
  - [Rope, Angry]
  - [Digging, ., Lame]
  - [., {affliction: Soaked}]
history:
  - {arc: The Weir, raise: Sensitivity, skill: Singing, lesson: Ask twice., key: [Hope, Shame]}
  - {finale: First Frost, ability: Grudge}
health: 9
