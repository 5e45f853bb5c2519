"""Which revision of the schema a database has, and running Alembic's migrations on it."""

from pathlib import Path

import sqlalchemy as sql

_VERSION = sql.table("alembic_version", sql.column("version_num"))


def migrations_folder() -> Path:
    """Where the migrations are: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parents[2]
    installed = package / "migrations"
    return installed if installed.is_dir() else package.parent / "migrations"


def known() -> list[str]:
    """Every revision, oldest first. Each begins its file's name, so a start need load none."""
    files = (migrations_folder() / "versions").glob("[0-9]*.py")
    return sorted(file.name.partition("_")[0] for file in files)


def current(connection: sql.Connection) -> str | None:
    has_one = sql.inspect(connection).has_table(_VERSION.name)
    return connection.scalar(sql.select(_VERSION)) if has_one else None


def upgrade(connection: sql.Connection, revision: str) -> None:
    from alembic import command  # slow to import, and most starts need no upgrade
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, revision)
