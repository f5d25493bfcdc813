{% if dice == "own" %}
# To see a roll's odds as you change it, run: hexwright odds Move
- name: Move
  text: When you try something risky, say how, and pick the stat that suits it.
  with: {stat: -1 to 3}  # what the player brings
  dice: 2d6 + stat
  results:  # the first that holds is the result
    Strong hit: {when: 10+, text: You do it.}
    Weak hit: {when: 7-9, text: "You do it, and the GM names a price."}
    Miss: {when: otherwise, text: Things get worse.}
{% endif %}
