"""Declared fields on the page: their values, an entry's parts, lists of entries, and budgets."""
