format: 1
title: What the Tide Kept
subtitle: A game of lost things, and of carrying them home
authors: The Hexwright project
version: "1.0"
licence: The text and pictures of this game are dedicated to the public domain under CC0 1.0.
text: |
  Once in nineteen years the sea goes out, and stays out until autumn. Everything that it ever took is
  lying on the sand, and some of it has started to walk home. You work for the Office of Returns.
  Bring dry socks.

# The flower for single risky moments, and elemental dice when things get out of hand.
checks: resonance
encounters:
  dice: elemental
  goals: [Break, Soothe, Outlast]
flower:
  surge: true
