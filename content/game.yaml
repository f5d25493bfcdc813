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
balance:
  table: practised  # ratings are for a table that knows the rules, and wants to get on with the story
flower:
  surge: true
rest:
  health: 2  # a night on the sand

cover: art/cover.svg
back_cover: art/back.svg
blurb: |
  Once in nineteen years the sea goes out, and stays out until autumn. Everything that it ever took is
  lying on the sand, and some of it has started to walk home.

  You work for the Office of Returns. Find out whose it was, get it there, and ask for a receipt.

  *For three to five friends, ten dice and some dry socks.*
openers:
  core/checks: art/openers/rules.svg
  core/characters: art/openers/characters.svg
  core/magic: art/openers/magic.svg
  core/encounters: art/openers/fight.svg
  core/advancement: art/openers/advancement.svg
  abilities: art/openers/shelves.svg
  emotions: art/openers/emotions.svg
  items: art/openers/items.svg
  places: art/openers/places.svg
  adventures: art/openers/adventures.svg
  encounters: art/openers/encounters.svg
print:
  embedded: once  # the adventure's encounters are not printed a second time
contents: [rules/01-the-long-ebb.md, core/checks, core/characters, rules/02-signing-the-book.md, core/magic, core/encounters,
  rules/03-drying-out.md, core/advancement, classes, abilities, skills, specialties, emotions, items, afflictions, characters,
  places, rules/04-running-the-ebb.md, adventures, encounters, tables]
glossary:
  Ebb: The months in which the sea stays out, from the spring equinox to the first frost.
  Receipt: The words "That is mine", spoken by the owner and written down. Without one, nothing is home.
  Returner: Anyone who has signed the book at the Office of Returns. You.
  Want: The body that a lost thing grows in order to get home.
