"""A server's own games, each made from a card of a few lines."""
