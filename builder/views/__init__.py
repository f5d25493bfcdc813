"""The game as HTML and SVG. The site and the PDFs show these same views."""
