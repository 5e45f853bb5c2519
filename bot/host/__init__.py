"""What the host runs: the bot itself, the demo, and care of the database."""
