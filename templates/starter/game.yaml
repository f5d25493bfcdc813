# Lines that start with # are notes. Remove the # from a setting to use it.
format: 1
title: {{ title }}
# Players' browsers save their characters under this. Leave it as it is, whatever the title becomes.
id: {{ id }}
# authors: Your Name
version: "0.1"
text: Say in a few lines what your game is about.

{% if dice == "none" %}
# None of Hexwright's rules. Your chapters go in rules/, and kinds/ declares your kinds of entry.
rules: false
{% elif dice == "own" %}
# None of Hexwright's rules. Your dice are in rolls.yaml, your chapters in rules/, and your kinds of entry in kinds/.
rules: false
checks: Move  # the roll that the rules chapter and the sheets show
{% elif dice == "flower" %}
# The hex flower decides everything, and there are no encounters.
checks: resonance
encounters: false
# flower: {hexes: 7, surge: true}
{% else %}
checks: resonance  # the roll outside encounters: resonance, pool or elemental
encounters:
  dice: {{ dice }}
  # goals: [Destroy, Redirect, Outlast]
balance:
  table: practised  # how your table plays, for ratings: plain, practised or skilled
# health: 10
# magic: false
# terms: {Health: Grit}
{% endif %}

# theme: {name: modern, accent: "#7a2e1d"}
# print: {paper: letter}
