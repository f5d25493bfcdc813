"""From the files of each kind to frozen entries."""
