{% if dice == "own" %}
- name: Marsh Hound
  size: Medium
  nature: beast
  level: 1
  hit points: 2d6
  attacks:
    - {name: Bite, damage: 1d6, text: It does not let go.}
  text: You hear it only when it has stopped following.

- name: Drowned Bell
  size: Large
  nature: spirit
  level: 3
  hit points: 5d8+5
  attacks:
    - {name: Toll, damage: 2d6+1, text: Everyone who can hear it is hit.}
    - {name: Undertow, damage: 1d8}
  text: It rings for whoever is next.
{% endif %}
