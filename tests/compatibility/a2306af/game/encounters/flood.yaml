# Small changes make it trivial, so that tune ends soon.
name: Flood
copies: 0
party: 2
goals: {Outlast: 6}
actions: [{name: Wave, cost: 9, target: all, damage: 1}]
