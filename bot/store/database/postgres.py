"""A PostgreSQL connection that gives up on a server that has stopped answering.

The server's own timeouts cannot do that, nor can TCP's while a proxy or a frozen host keeps the
socket open. Only this module needs the `postgres` extra.
"""

import time
from collections.abc import Callable, Generator
from typing import Any

import psycopg

SILENCE_SECONDS = 10
# How long the server keeps a transaction, and so a server's lock, for a bot that has vanished.
ABANDONED_SECONDS = 60


class Connection(psycopg.Connection[Any]):
    patience: float | None = None  # in place of SILENCE_SECONDS
    is_unwanted: Callable[[], bool] | None = None

    def wait(self, gen: Generator[Any, Any, Any], *args: Any, **kwargs: Any) -> Any:
        return super().wait(self._watched(gen), *args, **kwargs)

    def rollback(self) -> None:
        """Roll back, unless the connection is lost: an error here would hide the cause."""
        if not self.closed:
            super().rollback()

    def _watched(self, exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """Relay an exchange until it is silent or unwanted. psycopg resumes it every 0.1 s."""
        seconds, heard_at = self.patience or SILENCE_SECONDS, time.monotonic()
        try:
            awaited = next(exchange)
            while not (self.is_unwanted and self.is_unwanted()):
                if is_ready := (yield awaited):
                    heard_at = time.monotonic()
                elif time.monotonic() > heard_at + seconds:
                    self.close()
                    raise psycopg.OperationalError(f"no answer in {seconds} s")
                awaited = exchange.send(is_ready)
        except StopIteration as finished:
            return finished.value
        self.close()
        raise psycopg.OperationalError("interrupted")


def connect(_dialect: object, _record: object, args: Any, options: Any) -> Connection:
    connection = Connection.connect(*args, **options | {"connect_timeout": SILENCE_SECONDS})
    connection.execute(f"SET idle_in_transaction_session_timeout = '{ABANDONED_SECONDS}s'")
    connection.commit()
    return connection
