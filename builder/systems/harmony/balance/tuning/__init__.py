"""The searches of `tune`: for changes that give a rating, and for lines that hold it for other party sizes."""
