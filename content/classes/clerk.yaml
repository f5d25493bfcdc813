name: Clerk
image: art/classes/clerk.svg
text: |
  Somebody has to write it down. You have read so many lists of the lost that you can recite whole
  streets, and you have learned the secret of the Office: what is properly recorded is a little more
  true. A want that has thrown a horse will often stop when it hears its entry read out.

  Play a Clerk to know things and make them binding. Your element is Wood, by way of paper. **Tell the table:** which entry did you falsify,
  and for whose sake?
skills: [Ledgers, Bargaining, Listening, Mending, Tactics]
spell_pieces: [Named, Ink, Binding, Margin, Copy, Owed, Sealed, Blot, Index, Overdue, Witness, Void]
assist_pool:
  name: The First Ledger
  text: It was there before the Office, and it has entries for things that have not been lost yet.
  spell_pieces: [Foretold, Dust]
  abilities:
    - {name: See Also, cost: 1, text: The page falls open at a useful note., effects: [{extra_dice: 1, target: ally}, {nudge: 1}]}
    - {name: Struck Out, cost: 3, text: You rule a line through what was about to happen., effects: {cheaper_defence: free, target: party}}
  consequence:
    name: Entered
    text: Your own name appears among the lost. Until the track is cleared, strangers forget you when you leave the room.
