"""Alehouse: tavern games for Discord roleplay servers."""
