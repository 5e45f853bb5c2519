"""Tournaments: a knockout of ordinary friendly matches, for a pot and a title."""
