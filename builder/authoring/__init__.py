"""All that writes to an author's own files."""
