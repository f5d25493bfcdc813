"""From a folder of files to a Game, with a diagnostic for all that is wrong."""
