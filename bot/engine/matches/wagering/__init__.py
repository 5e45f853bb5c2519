"""The mina in a match, whatever its game."""
