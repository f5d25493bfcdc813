"""Reads the finished files in press/, and compares them with what the printer publishes."""
