{% if dice not in ("none", "own") %}
- name: Fear
  steps: [Unease, Fear, Dread]  # weakest first
{% endif %}
