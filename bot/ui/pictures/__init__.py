"""Pictures, drawn with Pillow. A board has each one's words, for its alt text."""
