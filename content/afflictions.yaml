- name: Soaked
  text: Wet to the bone, and the bone is wet too. You leave puddles, and cannot go unnoticed indoors.
  recovery: A night by a fire that someone else has lit.
- name: Salt-Blind
  text: The glare has got in. Far things swim, and you see the sea coming when it is not.
  recovery: A day with your eyes bound, led by a friend.
- name: Followed
  text: Something small has decided that you are its owner. It clinks when you are trying to be quiet.
  recovery: Find its real home, or sign for it and mean it.
