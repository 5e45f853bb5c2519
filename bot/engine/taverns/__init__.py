"""Taverns: a name, a till, its keyholders and any channels."""
