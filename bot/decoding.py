"""Bytes to text, for rosters and the host's files."""

from collections.abc import Iterator
from itertools import chain

import ftfy

_PIECE_BYTES = 2**16


class _InPieces(bytes):
    """ftfy looks at every byte in one go, which would hold up other threads for a large file."""

    def __iter__(self) -> Iterator[int]:
        starts = range(0, len(self), _PIECE_BYTES)
        return chain.from_iterable(self[start : start + _PIECE_BYTES] for start in starts)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and the encoding that was guessed for it if that is not Unicode.

    Raises UnicodeError for bytes that do not fit `encoding`, or their own byte order mark.
    """
    text, guess = (data.decode(encoding), None) if encoding else ftfy.guess_bytes(_InPieces(data))
    # Old Windows programs end a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if guess is None or guess.startswith("utf"):
        return text, None
    return text, guess.removeprefix("sloppy-")
