# A kind of this game's own. Its entries are in places.yaml.
one: Place
icon: pin
text: From the quay outward, as far as anyone has gone and come back.
fields:
  miles out: {type: whole number, required: true, min: 0, max: 40}
  footing: [Firm, Soft, Treacherous]
  spell pieces: {type: text, list: true}
  found here: {type: items, list: true}
  ask: text
