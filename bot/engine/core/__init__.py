"""What every use case is built on: its transaction, and all that a commit sets going."""
