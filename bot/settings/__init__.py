"""What hosts and GMs can set, and how its values are read."""
