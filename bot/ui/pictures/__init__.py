"""Pictures, drawn with Pillow. Each one repeats what its board says in words."""
