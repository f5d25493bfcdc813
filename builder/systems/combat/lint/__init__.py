"""The mistakes in a game's combat that show without simulating."""
