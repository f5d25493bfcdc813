name: Pike
copies: 0
rounds: 8
unfavourable: true
sizes: {3: {difficulty: -1}, 5: {turns: 2}}
goals: {Destroy: 3}
actions:
  - {name: Loom, cost: 2, stir: Fear, penalty: 1}
  - {name: Snap, cost: 3, damage: 1, ongoing: 1, afflict: Lame}
phases:
  - {name: Hooked, after: 2, turns: 2, actions: [{name: Thrash, cost: 4, target: all, damage: 1, sap: 2, uses: 1}]}
