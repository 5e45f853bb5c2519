"""The dealer's voice: one line for each event, from a file that a host can override."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError

from bot.config import read_toml
from bot.errors import SetupError
from bot.text import listed, quoted, tidy

LONGEST_LINE = 200
NAME = "{name}"
BUILT_IN = Path(__file__).with_name("lines.toml")

_Line = Annotated[
    str,
    Field(pattern=r"^[^{]*(\{name\})?[^{]*$"),
    AfterValidator(tidy),
    Field(min_length=1, max_length=LONGEST_LINE),
]
_ONE_OR_MANY = BeforeValidator(lambda given: given if isinstance(given, list) else [given])
_LINES = TypeAdapter[list[str]](Annotated[list[_Line], Field(min_length=1), _ONE_OR_MANY])


class Narrator:
    def __init__(self, overrides: Path | None = None) -> None:
        self._lines: dict[str, dict[str, list[str]]] = read_toml(BUILT_IN)
        if overrides:
            self._override(overrides)

    def line(self, game: str, event: str, name: str, turn: int) -> str:
        """Pick the dealer's line. It is the same for the same `turn`, so a redraw keeps it."""
        lines = self._lines.get(game, {}).get(event) or self._lines["table"].get(event)
        return lines[turn % len(lines)].replace(NAME, name) if lines else ""

    def _override(self, path: Path) -> None:
        for section, events in read_toml(path).items():
            if section not in self._lines or not isinstance(events, dict):
                sections = listed([f"[{known}]" for known in self._lines], "or")
                raise SetupError(f"{path}: {quoted(section)} is not a section.\nUse {sections}.")
            for event, given in events.items():
                if event not in self._lines[section]:
                    known = listed(list(self._lines[section]), "or")
                    raise SetupError(
                        f"{path}: [{section}] has no event {quoted(event)}.\nUse {known}."
                    )
                try:
                    self._lines[section][event] = _LINES.validate_python(given)
                except ValidationError:
                    raise SetupError(
                        f"{path}: {section}.{event} must be a list of lines in quotes.\n"
                        f"Each can have up to {LONGEST_LINE} characters, and {NAME} once as its "
                        "only placeholder."
                    ) from None
