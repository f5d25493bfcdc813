{% if dice == "own" %}
# A character may be unfinished: what it leaves out prints blank.
- name: Wren
  calling: Scout
  stats: {Might: -1, Grace: 2, Wits: 1, Heart: 0}
  harm: 1
  weapons:
    - {name: Sling, damage: 1d6+1}
  gear: [Lantern, Old Letter]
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
