- name: Bargaining
  text: Finding the price at which both sides can walk away upright.
  examples:
    Daring: Name your last offer first, and put on your hat.
    Sensitivity: Notice which clause the widow keeps rereading.
  edges: [You promise a favour and do not get to pick the day, You win and they will remember it]
- name: Consoling
  text: Staying in the room when someone, or something, is grieving.
  examples:
    Sensitivity: Know when to stop talking.
    Daring: Say the dead boy's name, since nobody else will.
  edges: [Their grief comes home with you, They now tell you everything at any hour]
- name: Digging
  text: Getting things out of wet sand that would prefer to keep them.
  examples:
    Understanding: Shore up the sides before they slump.
    Daring: Go in head first, with a friend holding your ankles.
  edges: [You uncover a second thing, The hole is filling from below]
- name: Hauling
  text: Moving what is heavy, awkward or unwilling.
  examples:
    Daring: Get your shoulder under the bell.
    Adaptability: Make a sledge from the door that it was behind.
  edges: [Something in your back goes click, You leave a furrow that anything could follow]
- name: Ledgers
  text: Getting an answer out of nine hundred volumes of other people's handwriting.
  examples:
    Understanding: Trace a christening spoon through four changes of surname.
    Subtlety: Add a line, in ink that looks sixty years old.
  edges: [The page that you need has been razored out, You find your own family's name]
- name: Listening
  text: Hearing what a lost thing is muttering, and what a living person is not saying.
  examples:
    Sensitivity: Hold the teapot to your ear and catch the name of a street.
    Subtlety: Seem to be asleep in the corner of the inn.
  edges: [It knows that it has been heard, You cannot get the tune out of your head]
- name: Mending
  text: Making a thing fit to be handed back.
  examples:
    Understanding: Work out what the missing part must have done.
    Adaptability: Replace it with a limpet shell.
  edges: [It takes a piece of something of yours, The owner liked the crack]
- name: Ropework
  text: Knots, nets, pulleys, and knowing what a line will bear.
  examples:
    Daring: Lasso the thing as it goes by.
    Subtlety: Lay a snare under an inch of sand.
  edges: [You are tied to it too, The rope has to be cut]
- name: Tactics
  text: Seeing where everyone ought to be standing, a moment before it matters.
  examples:
    Adaptability: Turn a rout into an ambush.
    Understanding: Count the beats between its lunges.
  edges: [The plan needs bait, Everyone is in place except you]
- name: Tracking
  text: Reading the sand, which writes everything down.
  examples:
    Sensitivity: Tell a dragged chain from a walking one.
    Understanding: Work out where it is going, and get there first.
  edges: [The trail curves round behind you, You look up and it is dusk]
- name: Wading
  text: Crossing mud, gullies and quicksand without becoming an entry in the ledger.
  examples:
    Adaptability: Lie flat and swim it.
    Daring: Run so fast that the ground has no time to object.
  edges: [It keeps a boot, You are across and the others are not]
- name: Cooking
  text: Making a meal, and so a truce, out of whatever is in the pools.
  examples:
    Adaptability: Serve samphire and one crab to nine people.
    Sensitivity: Make the dish that his mother used to.
  edges: [The smell carries for miles, You use the last of something]
- name: Doctoring
  text: Splints, stitches, and getting the sea back out of people.
  examples:
    Understanding: Tell a chill from a haunting.
    Daring: Pull the hook through, and not back.
  edges: [It will scar, You catch a little of it]
- name: Fibbing
  text: Saying what ought to have been true.
  examples:
    Subtlety: Report that it was very quick and he mentioned her.
    Daring: Announce that you are the Inspector of Anchors.
  edges: [Now you have to keep it up, A child believes you completely]
- name: Folklore
  text: Knowing what the grandmothers say, and which grandmother to believe.
  examples:
    Understanding: Recall what was done about this three Ebbs ago.
    Adaptability: Make up a rite that feels old enough to work.
  edges: [The rite has a second verse, It must be done again every year]
- name: Navigating
  text: Keeping a line across country that has no landmarks and is sometimes fog.
  examples:
    Understanding: Read a sea chart as a map of hills.
    Sensitivity: Steer by the ripples under your feet.
  edges: [The short way passes a place that you avoid, You arrive after dark]
- name: Singing
  text: Hymns, shanties and lullabies. Most wants were sung near, once.
  examples:
    Sensitivity: Find the tune that the cradle knows.
    Daring: Out-sing a gale.
  edges: [Something joins in, You have no voice until morning]
- name: Sneaking
  text: Being unnoticed on forty miles of flat sand, or in somebody's pantry.
  examples:
    Subtlety: Put the ring back in the drawer, as if it had never gone.
    Adaptability: Be a heap of weed.
  edges: [You overhear what you would rather not, You leave a wet footprint]
- name: Wrestling
  text: Holding on to something until it gets tired, or you are friends.
  examples:
    Daring: Take the wardrobe round the waist.
    Sensitivity: Feel the moment when it stops meaning it.
  edges: [It will not let go either, You both go into the gully]
