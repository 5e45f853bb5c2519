"""Tables: one game's place in one channel."""
