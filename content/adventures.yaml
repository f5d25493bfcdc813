- name: The Left Boot
  audience: gm
  season: 1
  rating: hard
  text: |
    *A first return, meant to fill one evening.*

    On the third morning of the Ebb, there is a sea boot on the Office step. It has hopped nine miles. It is
    stamped **T. ORRIN**, and it will not go a yard further without the other one.

    Eleven years ago Tam Orrin's boat, the *Patience*, went down off [[The Swatch]]. His wife Bess has laid his
    place at supper ever since. What nobody knows is that Tam did not drown. He kicked off his boots, swam to a
    passing collier, and was so ashamed of losing the boat that he never came home. He mends nets at
    [[Halfway House]] under the name of Smith, and has come out on the sand to look at the town from a distance.

    The right boot knows this, and is trying to get to Tam. The left boot is trying to get to Bess.
  scenes:
    - name: The ledger
      checks: 1
      text: |
        Let them look it up. The entry reads: *Orrin, T., one husband, with boots. Reported by wife. Not to be
        closed.* Anyone who listens to the boot hears a woman's voice saying "Wipe your feet."

        Then they must follow its trail of single prints, before the wind fills them.

    - name: The sand
      one_of: [The Spoons, The Swallows]
      text: |
        If most of them kept the trail, it leads over [[Picnic Bank]]. One spoon there, if sorted, turns out to be the
        Orrins', and will point at whichever of them is nearer. If not, they go the long way, and the ground is bad.

    - name: The wreck
      encounter: The Homing Anchor
      text: |
        The *Patience* lies on her side in the Swatch. Give these freely, one to each Returner who searches:

        - There are no bones.
        - The right boot's prints lead *away* from town. Its laces were untied, not torn.
        - Someone has been here this week, and has coiled the ropes.

        Then her anchor wakes, and sets off for the man who let it go.

    - name: Halfway House
      checks: 1
      text: |
        "Smith" is barefoot, and has shut the right boot in a lobster pot. He will sign for the pair at once if they
        promise to tell Bess that they found bones. He is not a bad man, and he is very frightened. Ask each
        Returner which of their emotions answers him, and have them roll resonance with it. The best result stands.

        | Result | Tam |
        |---|---|
        | Success | Comes with them, in the boots. |
        | Partial | Writes her a letter, and follows a mile behind. |
        | Failure | Bolts in the night. They have the boots, and the truth. |

    - name: A night on the sand
      rest: night
      text: The inn is full, or flat. They camp within sight of the town, and can see one lamp that does not go out.

    - name: The doorstep
      encounter: The Widow Who Will Not Sign
      goal: Soothe
      text: |
        If Tam is there, have him say the wrong thing once a round. Bess has known for years: the collier's mate told
        her. She has been laying that place *at* him.

    - name: The receipt
      text: |
        She may sign for the boots, for the husband, or for neither. Ask the players which they put in front of
        her. Whatever she says, have them write the entry in the ledger, in their own words, and read it out.

        If there is a next time: the anchor's chain runs on under the sand, and something is tugging it. Follow it for
        a day, and you hear [[The Drowned Bell]].
