format: 1
title: Old Ford
subtitle: A game that must always open
text: Cross the river.
authors: The Hexwright project
version: "1.0"
licence: CC0 1.0
credits: Made for the tests.
language: en
cover: art/map.png
checks: resonance
encounters: {dice: elemental, advances: 3}
flower: {hexes: 7, surge: true}
characters: {skills: 3, spell_pieces: 2, key: 2}
classes: {skills: 1, spell_pieces: 2, abilities: false}
advancement: spotlight
terms: {Health: Grit}
glossary: {Ford: A shallow place.}
contents: [rules, core]
blurb: A river, and what is beyond it.
back_cover: art/map.png
openers: {classes: art/map.png}
balance: {table: practised, slips: 0.3}
print: {embedded: once, cards: {art: top, ink: full}}
