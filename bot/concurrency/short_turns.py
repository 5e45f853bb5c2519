"""Keeping the bot quick to answer while one of its threads is busy for seconds."""

import sys


class _ShortTurns:
    """While any long work runs, threads take turns at the interpreter ten times as often.

    The writer lets go of it for every statement, and the event loop for every read and write. Each
    then waits out a busy thread's turn to get it back.
    """

    def __init__(self) -> None:
        self._usual = sys.getswitchinterval()
        self._running = 0

    def __enter__(self) -> None:
        self._running += 1
        sys.setswitchinterval(self._usual / 10)

    def __exit__(self, *_: object) -> None:
        self._running -= 1
        if not self._running:
            sys.setswitchinterval(self._usual)


SHORT_TURNS = _ShortTurns()
