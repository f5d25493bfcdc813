{% if dice == "combat" %}
# `hexwright check` tells you if a rating is wrong, and `hexwright playtest "The Pack"` tells one fight.
- name: Toll at the Ford
  foes: {Reed Thief: 4}
  rating: easy
  text: The rope across the water was not there yesterday.

- name: The Pack
  foes: {Marsh Hound: 2, Reed Thief: 1}
  rating: standard
  text: They have followed you since noon, and someone is whistling them on.

- name: The Sunken Belfry
  foes: {Drowned Bell: 1}
  rating: hard
  text: Only its roof is above the water, and the rope still moves.
{% endif %}
