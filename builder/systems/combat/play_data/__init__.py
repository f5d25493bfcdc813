"""What the site's tracker knows of a game's combat. browser/play/combat/data.ts describes the same shapes."""
