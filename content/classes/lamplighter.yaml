name: Lamplighter
image: art/classes/lamplighter.svg
text: |
  With no sea, there is no call for a lighthouse, so you have taken the light down and brought it along.
  You are used to long nights, long stairs, and being looked for by people in trouble. Lost things turn toward you
  like cows at a gate.

  Play a Lamplighter to give hope, and to be seen doing it. Your element is Fire. **Tell the table:** what happened on the night that you let it go out?
skills: [Navigating, Tactics, Mending, Tracking, Doctoring]
spell_pieces: [Beam, Warning, Wick, Glass, Turning, Far, Steady, Dawn, Shadow, Harbour, Flash, Vigil]
assist_pool:
  name: The Light
  text: It has burned for three hundred years and has opinions. It travels in a bucket.
  spell_pieces: [Blinding, Ancient]
  abilities:
    - {name: Sweep, cost: 1, text: For an instant everything has an edge., effects: {unblock: all, target: party}}
    - {name: Full Glare, cost: 3, text: It can be seen from the next county., effects: {add_to_pool: 3}}
  consequence:
    name: Landfall
    text: Every want within ten miles takes you for home. Until the track is cleared, one arrives each night.
