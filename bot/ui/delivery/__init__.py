"""Getting messages to Discord, whatever it does."""
