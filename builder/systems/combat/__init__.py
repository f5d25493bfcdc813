"""Combat in a designer's own rules: hit points, armour and damage dice, written as data."""
