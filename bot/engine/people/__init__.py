"""Members, their characters, and the limits that they set themselves."""
