"""Two versions of a game, compared as their readers see them."""
