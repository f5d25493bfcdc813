name: Tinker
image: art/classes/tinker.svg
text: |
  You follow the Ebb from coast to coast with a barrow, as your people always have. Nothing ought to go
  home broken, you say, and you charge accordingly. You talk to objects while you work. It was only lately
  that you noticed other people do not get answers.

  Play a Tinker to make do and mend. Your element is Metal. **Tell the table:** what have you been mending for years so as not to finish it?
skills: [Mending, Bargaining, Cooking, Sneaking, Digging]
spell_pieces: [Patch, Solder, Spare, Rattle, Hinge, Borrowed, Tin, Spark, Crooked, Twine, Again, Nearly]
assist_pool:
  name: The Barrow
  text: It is made wholly of things that nobody claimed, and they have decided that they are yours.
  spell_pieces: [Odd, Loyal]
  abilities:
    - {name: Just the Thing, cost: 1, text: It hands you a spare., effects: {mend: 1, target: ally}}
    - {name: Barricade, cost: 2, text: It throws itself in the way., effects: {cheaper_defence: 2, target: party}}
  consequence:
    name: Jealous
    text: Until the track is cleared, the Barrow hides whatever you are trying to return. It thinks that you might give it away next.
