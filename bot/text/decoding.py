"""Bytes to text, for rosters and the host's files."""


def _guess(data: bytes) -> tuple[str, str]:
    if data.isascii():
        return data.decode(), "utf-8"
    import ftfy  # slow to import, and every command begins by reading its config

    return ftfy.guess_bytes(data)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and the encoding that was guessed for it if that is not Unicode.

    Raises UnicodeError for bytes that do not fit `encoding`, or their own byte order mark.
    """
    text, guess = (data.decode(encoding), None) if encoding else _guess(data)
    # Old Windows programs end a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if guess is None or guess.startswith("utf"):
        return text, None
    return text, guess.removeprefix("sloppy-")
