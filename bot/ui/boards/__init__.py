"""Boards: the messages that are redrawn as play goes on."""
