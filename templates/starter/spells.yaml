{% if dice == "none" %}
- name: Kindle
  level: 1
  school: Fire
  needs: Lantern
  text: Any wick that you can see takes light.
{% endif %}
