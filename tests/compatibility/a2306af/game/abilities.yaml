# Between them, every gain and condition, and every word that one can take.
- name: Dash
  class: Scout
  text: Run for it.
  effects: {extra_successes: 1, when: contribute, facet: Daring}
- name: Hunter
  copies: 0
  effects:
    - {lower_difficulty: 1, when: advance, goal: Destroy, against: beast}
    - {safe_edges: 1, per: season}
    - {cheaper_spell: half}
    - {cheaper_defence: free, when: attacked, if: you are mounted}
- name: Grudge
  season: 2
  copies: 0
  uses: 1
  effects:
    - {extra_dice: 1, per: health lost, when: hurt, lasts: 2 rounds}
    - {add_to_pool: 1, per: magic spent, when: hurt}
- name: Rally
  copies: 0
  uses: twice per encounter
  cost: {magic: 1, health: 1, assist: 1, advantage: 1, action: true}
  effects:
    - {heal: 2, target: ally, per: key marked}
    - {restore_magic: 1, target: party, per: advance made}
    - {unblock: all, lasts: round}
    - {cheaper_defence: 1, target: self, lasts: encounter}
- name: Last Stand
  copies: 0
  uses: 3 per arc
  cost: 1
  effects:
    - {free_advances: 1, when: down, lasts: action}
    - {extra_actions: 1, per: ally down}
