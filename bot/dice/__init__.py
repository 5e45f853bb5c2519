"""Dice: the checkable stream behind the games, and the notation behind `/roll`."""
