"""The commands that open a match."""
