"""Pango is the one library that pip cannot bring: where it is looked for, and how to get it."""
