"""One game being played, from its lobby to its payout."""
