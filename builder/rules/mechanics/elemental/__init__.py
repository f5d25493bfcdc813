"""Elemental dice."""
