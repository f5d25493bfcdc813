name: Otter
size: Small
hit points: 3d8+3
speed: 40
scores: {STR: 13, DEX: 15}
attacks: [{name: Nip, damage: 1d6+1, text: It does not let go.}]
