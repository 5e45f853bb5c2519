"""Matches in words: each game tells its own moves."""
