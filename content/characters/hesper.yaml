name: Hesper Vane
text: Seventy-one, and not on level ground since she was forty. She knows every wreck out there by the night on which she watched it.
class: Lamplighter
facets: {Daring: 2, Understanding: 3, Sensitivity: 2, Subtlety: 1, Adaptability: 2}
skills: [Folklore, Ropework, Ledgers, Listening]
specialty: Weather Knee
abilities: [This Way]
spell_pieces: [Beam, Warning, Far, Steady, Dawn, Vigil]
key: [Watchfulness, Pardon, Weather, Spite, Maps]
signature_spell: Safe Passage
lesson: You could not have saved them all.
flower:
  - [., Tide Table, .]
  - [Navigating, Conviction, ., Office Whistle]
  - [., Tactics, Grief, Father's Watch, .]
  - [Opera Glasses, ., Tracking, .]
  - [., Vexation, .]
