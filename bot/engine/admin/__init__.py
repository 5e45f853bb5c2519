"""What GMs, and members' rights, do to a server as a whole."""
