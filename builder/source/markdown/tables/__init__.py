"""Parser rules for tables, as GitHub, Homebrewery and pandoc write them."""
