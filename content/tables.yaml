- name: Under the Next Stone
  text: Roll when someone digs for no particular reason.
  dice: d6
  rows:
    1: A doll that has outgrown its dress.
    2: A bottle with a reply in it.
    3: Half of a chess game, still being played.
    4: A [[Key to No Door]].
    5-6: One of [[The Spoons]], scouting.
