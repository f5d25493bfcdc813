"""From a folder of files to a valid Game, with a diagnostic for all that is wrong."""
