"""Messages that are sent once: answers, previews and guides."""
