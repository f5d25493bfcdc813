"""The rules of combat, its fighters and its encounters, as frozen objects."""
