"""`import` and `export`: one row is one entry."""
