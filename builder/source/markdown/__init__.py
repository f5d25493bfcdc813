"""The one Markdown dialect, and what can be read from a text in it."""
