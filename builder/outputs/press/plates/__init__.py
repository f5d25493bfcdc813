"""Writes a PDF again as a press needs it: opaque, and for some printers in CMYK."""
