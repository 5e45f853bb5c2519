"""Alembic's entry point. The bot passes in its own connection, already in a transaction."""

from alembic import context

from bot.store.records import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    transactional_ddl=True,
)
context.run_migrations()
