name: Ila
player: Sam
class: Scout
facets: {Daring: 3, Understanding: 2, Subtlety: 2, Adaptability: 2}
skills: [Digging, Tactics]
specialty: Knack
abilities: [Dash]
items: [Épée & Sheath]
spell_pieces: [Reed, Mist]
key: [Hope, Pride]
signature_spell: Low Water
lesson: Look first.
history: [{arc: The Weir, raise: [Sensitivity], skill: singing, lesson: Ask twice., key: [Hope, Shame]}, {finale: First Frost, ability: grudge}]
health: 8
magic: 9
marked_keys: [Shame]
assist: 1
home_town: Eelmouth
text: 'Born on a *barge*: she says.'
tags: [pilot]
fields: {Age: '19'}
id: ila-lvul2j362
flower:
  - [{item: Rope, dots: 1}, {emotion: Raging}]
  - [{skill: Digging}, ., {affliction: Lame}]
  - [., {affliction: Soaked}]
