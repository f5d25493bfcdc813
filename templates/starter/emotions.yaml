{% if dice not in ("none", "own", "combat") %}
- name: Fear
  steps: [Unease, Fear, Dread]  # weakest first
{% endif %}
