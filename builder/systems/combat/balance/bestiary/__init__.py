"""Weighs each foe against the usual party: how many of it make a fight of each rating."""
