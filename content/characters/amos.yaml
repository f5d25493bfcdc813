name: Amos Quill
text: Thirty years at the same desk. He has put in for field work because entry 40,112 is in his own handwriting, and he does not remember making it.
class: Clerk
facets: {Daring: 1, Understanding: 3, Sensitivity: 2, Subtlety: 3, Adaptability: 1}
skills: [Folklore, Fibbing, Navigating, Cooking]
specialty: Doorstep Manner
abilities: [Read the Entry]
spell_pieces: [Named, Ink, Margin, Owed, Sealed, Witness]
key: [Order, Proof, Penance, Gossip, Silence]
signature_spell: Fair Copy
lesson: Some things are true that are not written down.
flower:
  - [., Receipt Book, .]
  - [Ledgers, Remorse, ., Luggage Labels]
  - [., Listening, Fear, Spare Spectacles, .]
  - [Wrong Wedding Ring, ., Fibbing, .]
  - [., Interest, .]
