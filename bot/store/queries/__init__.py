"""Reads and writes that span many rows."""
