{% if dice != "none" %}
- name: Fear
  steps: [Unease, Fear, Dread]  # weakest first
{% endif %}
