name: Marit Stone
text: She went down with a partner and came up with his air line. She speaks about once an hour, and it is worth waiting for.
class: Diver
facets: {Daring: 3, Understanding: 2, Sensitivity: 2, Subtlety: 1, Adaptability: 2}
skills: [Doctoring, Digging, Tactics, Mending]
specialty: Lifeboat Crew
abilities: [Brass Hat]
spell_pieces: [Brass, Breath, Heavy, Deep, Tether, Rising]
key: [Duty, Strays, Patience, Debt, Rest]
signature_spell: Still Water
lesson: Let someone else carry it.
flower:
  - [Half a Sixpence, ., .]
  - [., Devotion, Wrestling, Coil of Line]
  - [., Guilt, Hauling, ., Oilskin]
  - [., Ropework, Lead Line, .]
  - [Unease, ., .]
