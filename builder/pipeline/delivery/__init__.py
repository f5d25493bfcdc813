"""How a finished build gets into its folder: the lock, the list of our files, and moves that can be undone."""
