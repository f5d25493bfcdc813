name: Dov Merriman
text: The best mourner on the coast, and off duty the most cheerful man in it. He has never lost anyone, and feels a fraud.
class: Keener
facets: {Daring: 2, Understanding: 1, Sensitivity: 3, Subtlety: 2, Adaptability: 2}
skills: [Cooking, Bargaining, Doctoring, Wading]
specialty: Chapel Voice
abilities: [There Now]
spell_pieces: [Salt, Lament, Hush, Wake, Candle, Release]
key: [Pity, Craft, Company, Vanity, Children]
signature_spell: Borrowed Tears
lesson: Your own small sorrows count.
flower:
  - [Flask of Tea, Elation, .]
  - [., Singing, Envy, .]
  - [Consoling, ., Fondness, Bottled Last Words, .]
  - [., Cooking, ., Mouth Organ]
  - [., Tin of Plasters, .]
