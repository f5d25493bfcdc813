"""`rename`: a new name for an entry, a step, a Facet, a Goal or a declared field, wherever the old one is used."""
