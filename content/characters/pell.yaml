name: Pell
text: No surname, no fixed address, and a barrow that growls. Pell returns things in order to see the insides of houses.
class: Tinker
facets: {Daring: 1, Understanding: 2, Sensitivity: 1, Subtlety: 3, Adaptability: 3}
skills: [Fibbing, Hauling, Tracking, Singing]
specialty: Good with Animals
abilities: [Lash-Up]
spell_pieces: [Patch, Spare, Rattle, Borrowed, Spark, Nearly]
key: [Wages, Craft, Secrets, Haste, Home]
signature_spell: Second Life
lesson: You are allowed to stay.
flower:
  - [Unposted Letter, ., .]
  - [., Longing, Mending, Handcart]
  - [., Wonder, Sneaking, ., Mud Pattens]
  - [., Bargaining, Singing Kettle, .]
  - [Pang, ., .]
