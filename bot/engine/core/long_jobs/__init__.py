"""Jobs too long for one transaction, which hold their own server while others play on."""
