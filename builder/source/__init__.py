"""YAML and Markdown, read with the position of everything in them."""
