{% if dice == "own" %}
# A character may be unfinished: what it leaves out prints blank.
- name: Wren
  calling: Scout
  stats: {Might: -1, Grace: 2, Wits: 1, Heart: 0}
  harm: 1
  weapons:
    - {name: Sling, damage: 1d6+1}
  gear: [Lantern, Old Letter]
{% elif dice == "combat" %}
# In a fight, each takes the first of their attacks that can be used.
- name: Wren
  HP: 11
  Guard: 14
  Speed: 3
  attacks:
    - {name: Sling, bonus: 5, dice: 1d4+1, times: 2}
  text: She knows the paths that are only there at low water.

- name: Halden
  HP: 16
  Guard: 16
  Speed: 0
  attacks:
    - {name: Eel Spear, bonus: 5, dice: 1d8+2}
  text: A ferryman, who has never lost a passenger that he liked.

- name: Mother Sedge
  HP: 12
  Guard: 13
  Speed: 0
  attacks:
    - {name: Poultice, move: mend, dice: 1d6+2, uses: 2}
    - {name: Staff, bonus: 3, dice: 1d6}
  text: Her cures smell worse than the wounds.

- name: Pike
  HP: 10
  Guard: 12
  Speed: 2
  attacks:
    - {name: Marsh Fire, move: blast, dice: 2d4, uses: 1}
    - {name: Knife, bonus: 4, dice: 1d4+2}
  text: He keeps it in a jar, and it is not happy there.
{% elif dice != "none" %}
# A character may be unfinished: what it leaves out prints blank.
- name: Wren
  flower:  # typed as it looks; a dot is an empty hex
    - [Lantern, ., .]
    - [., Fear, ., .]
    - [., ., Old Letter, ., .]
    - [., ., ., .]
    - [., ., .]
{% endif %}
