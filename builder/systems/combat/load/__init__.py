"""Reads the rules of combat, and makes fighters of entries."""
