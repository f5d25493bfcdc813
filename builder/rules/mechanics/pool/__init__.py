"""Pool dice."""
