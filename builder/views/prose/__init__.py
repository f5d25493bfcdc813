"""Markdown to HTML, once, for the site and for print."""
