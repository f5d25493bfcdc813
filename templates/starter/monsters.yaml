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
{% elif dice == "combat" %}
- name: Reed Thief
  level: 1
  HP: 2d6
  Guard: 12
  Speed: 1
  Nerve: 6
  attacks:
    - {name: Hook, bonus: 3, dice: 1d6}
  text: They want your boots, and would rather not fight for them.

- name: Marsh Hound
  level: 2
  HP: 3d6+2
  Guard: 13
  Speed: 3
  Nerve: 8
  attacks:
    - {name: Bite, bonus: 4, dice: 1d6+2}
  text: You hear it only when it has stopped following.

- name: False Lantern
  level: 3
  HP: 4d6
  Guard: 15
  Speed: 4
  Nerve: 7
  attacks:
    - {name: Flare, move: blast, dice: 1d6, uses: 1}
    - {name: Cold Touch, bonus: 5, dice: 2d4+1}
  text: It looks like home, from far enough away.

- name: Peat Walker
  level: 4
  HP: 6d8+4
  Guard: 11
  Speed: -2
  Nerve: 12
  attacks:
    - {name: Fist, bonus: 5, dice: 1d8+1, times: 2}
  text: It was someone once, and the bog has kept all but the name.

- name: Drowned Bell
  level: 6
  HP: 8d8+10
  Guard: 14
  Nerve: 12
  attacks:
    - {name: Knell, move: blast, dice: 2d6, uses: 2}
    - {name: Undertow, bonus: 6, dice: 2d6+2}
  text: It rings for whoever is next.
{% endif %}
