"""Slash commands and buttons. Each reads its options, calls the engine, and answers."""
