"""Connections, the writer, migrations and backups. Nothing here knows the tavern."""
