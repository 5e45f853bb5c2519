"""Bringing a server's characters in from a roster, and to their members."""
