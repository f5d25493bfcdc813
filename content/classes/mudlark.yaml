name: Mudlark
image: art/classes/mudlark.svg
text: |
  You were on the sand before you could read, filling a bucket for pennies while the ordinary tides
  went in and out. The Long Ebb is the same work with the walls taken off. Others see a waste; you see
  a page, and something has been scribbling on it.

  Play a Mudlark to go first, get filthy and come up holding the thing. Your element is Earth. **Tell the table:** what did you
  find as a child and never hand in?
skills: [Digging, Tracking, Wading, Hauling, Tactics]
spell_pieces: [Buried, Glinting, Burrow, Sift, Footprint, Sinking, Shell, Hollow, Quick, Silt, Finder, Under]
assist_pool:
  name: The Gulls
  text: You have fed them for years, and they regard it as a contract.
  spell_pieces: [Wheeling, Thief]
  abilities:
    - {name: Eyes Aloft, cost: 1, text: They scream at whatever is hiding., effects: {add_to_pool: 1}}
    - {name: Mob, cost: 2, text: A blizzard with beaks., effects: {cheaper_defence: 3, target: party}}
  consequence:
    name: Their Share
    text: The gulls take the brightest thing that you carry. Until the track is cleared, you must steal it back or do without.
