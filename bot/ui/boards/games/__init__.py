"""What each game draws in the middle of its board."""
