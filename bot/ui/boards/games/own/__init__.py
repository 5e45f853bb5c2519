"""The boards of a server's own games, one for each kind of card."""
