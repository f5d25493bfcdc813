name: Diver
image: art/classes/diver.svg
text: |
  For eighteen years you go down in a brass hat to look at what everyone can now stroll up to. You
  resent this a little. But you knew these things when they were asleep, and they remember you; and you
  still wear the suit, because the sea has gone and its weight has not.

  Play a Diver to stand in the way, and to come out whole. Your element is Water. **Tell the table:** what did you see down there that you left out of your report?
skills: [Wrestling, Hauling, Ropework, Navigating, Wading]
spell_pieces: [Brass, Breath, Heavy, Deep, Slow, Bubble, Tether, Pressure, Dark, Lead, Window, Rising]
assist_pool:
  name: The Tender
  text: Your air line runs up into the sky. Somebody is still working the pump.
  spell_pieces: [Above, Faithful]
  abilities:
    - {name: More Air, cost: 2, text: Two tugs on the line., effects: {heal: 3}}
    - {name: Haul Away, cost: 2, text: You rise ten feet and the blow goes under you., effects: {prevent_damage: 3}}
  consequence:
    name: Called Up
    text: The line draws taut. Until the track is cleared your boots barely touch the ground, and a friend must hold you down.
