"""A designer's rolls, and bare dice, on the page."""
