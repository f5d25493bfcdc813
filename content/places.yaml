- name: Marram Quay
  miles out: 0
  footing: Firm
  text: Boats lie on their sides below the wall, like cattle. People come down in the evening, and pretend that they are not looking for anything.
  spell pieces: [Tar, Gossip, Mooring]
  found here: [Flask of Tea]
  ask: Who is waiting at the top of the steps each time that you come back?
- name: Picnic Bank
  miles out: 3
  footing: Firm
  text: Where pleasure boats have always capsized. The sand is a foot deep in parasols, and there is a faint sound of people enjoying themselves.
  spell pieces: [Silver, Sunday, Spilt]
  found here: [Singing Kettle, Opera Glasses]
  ask: What was the last day on which your whole family was happy?
- name: The Swatch
  miles out: 9
  footing: Soft
  text: The old channel, lined with wrecks. They have drawn up in order of age, and the oldest has the best berth.
  spell pieces: [Rib, Current, Rust]
  found here: [Compass That Points to Regret]
  ask: Which of these boats did you wave off?
- name: Halfway House
  miles out: 14
  footing: Firm
  text: An inn in an upturned hull, open one summer in nineteen. It counts as a night in town. The landlady takes payment in true stories, and gives change.
  spell pieces: [Hearth, Stranger, Keel]
  found here: [Unposted Letter]
  ask: What story do you pay with?
- name: Little Dunning
  miles out: 22
  footing: Soft
  text: A village that went under in one night, ninety years ago. The doors are all shut, and someone has been whitening the steps.
  spell pieces: [Bell, Lane, Asleep]
  found here: [Key to No Door, Clapper Muffle]
  ask: One of these houses has your surname on the gate. Do you knock?
- name: The Hem
  miles out: 40
  footing: Treacherous
  text: The edge of the sea, standing up in a wall sixty feet high. Fish look out at you. It is very quiet, like someone holding a heavy door.
  spell pieces: [Wall, Patient, Green]
  found here: [Jar of High Tide]
  ask: Something of yours is just inside, an arm's length in. What do you do?
