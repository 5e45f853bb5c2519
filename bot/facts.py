"""Something to be said, before it has words."""

import json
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

    def to_json(self) -> str:
        """A stored fact's kind and values must keep their names, and must name nobody."""
        return json.dumps(self, default=lambda fact: {"kind": fact.kind, "values": fact.values})

    @classmethod
    def from_json(cls, text: str) -> "Fact":
        def revive(found: dict[str, Any]) -> Any:
            is_fact = found.keys() == {"kind", "values"}
            return cls(found["kind"], **found["values"]) if is_fact else found

        fact: Fact = json.loads(text, object_hook=revive)
        return fact
