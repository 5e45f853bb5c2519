"""A cog for each game."""
