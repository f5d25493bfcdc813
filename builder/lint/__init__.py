"""Warnings about what is legal, but probably not meant."""
