"""Files that people bring and take away. Pure: bytes in, records out, and the reverse."""
