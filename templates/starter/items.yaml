# A file holds one entry, or a list of them like this one. `hexwright add item Rope` starts another.
- name: Lantern
  text: It shows what is there, and a little of what was.
{% if dice in ("pool", "elemental") %}
  effects: {extra_dice: 1, when: opening}  # the rules line on its card is written from this
{% endif %}

- name: Old Letter
  text: You have never opened it.
  tags: [keepsake]
