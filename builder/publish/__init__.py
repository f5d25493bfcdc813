"""The site, the book, the sheets, the cards and game.json, written into a staging folder."""
