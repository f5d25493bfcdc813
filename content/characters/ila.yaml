name: Ila Cockle
text: Nineteen, born on the night that the sea last came back. Her mother was still out on the sand.
class: Mudlark
facets: {Daring: 3, Understanding: 1, Sensitivity: 2, Subtlety: 1, Adaptability: 3}
skills: [Ropework, Listening, Bargaining, Sneaking]
specialty: Wrecker's Child
abilities: [First on the Sand]
spell_pieces: [Buried, Glinting, Footprint, Quick, Finder, Under]
key: [Curiosity, Hunger, Pride, Mother, Mischief]
signature_spell: Low Water
lesson: Finding is not keeping.
flower:
  - [Office Shovel, Fury, .]
  - [., Tracking, Hope, .]
  - [Digging, ., Ache, Key to No Door, .]
  - [., Wading, ., Dry Socks]
  - [., Storm Lantern, .]
