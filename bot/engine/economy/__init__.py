"""Purses, and the mina that moves outside matches."""
