{% if dice != "none" %}
# A character may be unfinished: what it leaves out prints blank.
- name: Wren
  flower:  # typed as it looks; a dot is an empty hex
    - [Lantern, ., .]
    - [., Fear, ., .]
    - [., ., Old Letter, ., .]
    - [., ., ., .]
    - [., ., .]
{% endif %}
