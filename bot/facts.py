"""Something to be said, before it has words."""

import json
from collections.abc import Iterator
from typing import Any


class Fact:
    """A kind and its values. `bot.wording` has the sentence for each kind."""

    def __init__(self, kind: str, /, **values: Any) -> None:
        self.kind = kind
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fact) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{self.kind}({', '.join(f'{key}={each}' for key, each in self.values.items())})"


def _plain(other: object) -> object:
    return {"kind": other.kind, "values": other.values} if isinstance(other, Fact) else str(other)


def to_json(value: object) -> str:
    """Write facts, or what holds some, as JSON. A stored kind must keep its values' names."""
    return json.dumps(value, default=_plain)


def json_pieces(value: object) -> Iterator[str]:
    """`to_json` a little at a time, so that other threads go on meanwhile."""
    return json.JSONEncoder(default=_plain).iterencode(value)


def from_json(text: str) -> Any:
    def revive(found: dict[str, Any]) -> Any:
        is_fact = found.keys() == {"kind", "values"}
        return Fact(found["kind"], **found["values"]) if is_fact else found

    return json.loads(text, object_hook=revive)
