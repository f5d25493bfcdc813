"""Fights simulated by the thousand, and what they say about a game."""
