"""Keeping other users out of a SQLite database, and naming the file that keeps this one out."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from bot.errors import SetupError
from bot.text import listed

SQLITE_FILES = ("", "-wal", "-shm")


def make_private(database: Path) -> None:
    """Close its files to other users, since they hold the seeds. A new log copies its mode."""
    with suppress(OSError):  # it exists, or opening it will explain why it cannot
        database.touch(mode=0o600, exist_ok=False)
    for file in filter(Path.is_file, (Path(f"{database}{suffix}") for suffix in SQLITE_FILES)):
        with suppress(OSError):  # it is another user's, or its disk has no modes
            file.chmod(file.stat().st_mode & 0o700)


def require_access(database: Path, suffixes: tuple[str, ...], access: int) -> None:
    files = [Path(f"{database}{suffix}") for suffix in suffixes]
    barred = [file for file in files if os.access(file, os.F_OK) and not os.access(file, access)]
    if barred:
        raise SetupError(f"Cannot use {listed([str(file) for file in barred])}: {_why(barred)}")


def _why(files: list[Path]) -> str:
    if sys.platform == "win32":
        return "read-only.\nClear Read-only in each file's Properties."
    if os.statvfs(files[0]).f_flag & os.ST_RDONLY:
        return "the disk is mounted read-only.\nMount it for writing, or move the database."
    names = shlex.join(str(file) for file in files)
    if all(file.stat().st_uid == os.getuid() for file in files):
        return f"read-only, or closed to its owner.\nRun: chmod u+rw {names}"
    return (
        "owned by another user, as after a start with sudo.\n"
        f"Run: sudo chown {os.getuid()} {names} && chmod u+rw {names}"
    )
