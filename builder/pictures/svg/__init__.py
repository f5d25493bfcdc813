"""SVG files: what is kept of them, which of them WeasyPrint can draw, and how the others are drawn."""
