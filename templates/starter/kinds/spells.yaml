{% if dice == "none" %}
# Declares a kind of your own. Its entries go in spells.yaml, or in a folder spells/.
one: Spell
fields:
  level: whole number
  school: [Fire, Frost, Dream]  # one of these
  needs: items  # the name of an item
{% endif %}
