"""The dealer's voice: lines for each event, from a file that a host can override."""

import hashlib
import random
from collections import OrderedDict
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError

from bot.config import read_toml
from bot.errors import SetupError
from bot.store.records.subjects import Subject
from bot.text import listed, plain, quoted, tidy

LONGEST_LINE = 200
MOST_REMEMBERED = 10_000  # decks, and as many lines said: a few megabytes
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


_Event = tuple[str, str]  # a section of the file, and a name in it


class Occasion(NamedTuple):
    """When a line is said. It is the same for every redraw of one moment."""

    channel_id: int
    subject: Subject
    turn: int


class Narrator:
    """Deals each event's lines to a channel from a shuffled deck. Use it on one thread.

    A restart, or long silence, only shuffles the decks afresh.
    """

    def __init__(self, overrides: Path | None = None) -> None:
        self._lines: dict[str, dict[str, list[str]]] = read_toml(BUILT_IN)
        self._replaced: set[_Event] = set()
        # Each deck ends with the line that it gave last.
        self._decks: OrderedDict[tuple[int, _Event], list[str]] = OrderedDict()
        self._said: OrderedDict[tuple[Occasion, _Event], str] = OrderedDict()
        if overrides:
            self._override(overrides)

    def line(self, game: str, event: str, name: str, occasion: Occasion) -> str:
        """The line for this occasion, which uses one up only the first time that it is asked."""
        found = self._find(game, event)
        if found is None:
            return ""
        return self._say(found, self._lines[found[0]][found[1]], occasion).replace(NAME, name)

    def line_from(self, lines: list[str], name: str, occasion: Occasion) -> str:
        """Like `line`, from some that a member wrote. They stay text, and new ones start a deck."""
        deck = "", hashlib.sha256("\n".join(lines).encode()).hexdigest()
        return plain(self._say(deck, lines, occasion)).replace(NAME, name)

    def gives_way(self, game: str, event: str, to: str) -> bool:
        """Whether one event may be said in place of another. Ours never displace a host's."""
        is_hosts = self._find(game, event) in self._replaced
        return not is_hosts or self._find(game, to) in self._replaced

    def _find(self, game: str, event: str) -> _Event | None:
        sections = (each for each in (game, "table") if event in self._lines.get(each, ()))
        return next(((section, event) for section in sections), None)

    def _say(self, event: _Event, lines: list[str], occasion: Occasion) -> str:
        line = self._said.get((occasion, event)) or self._deal(event, lines, occasion)
        _remember(self._said, (occasion, event), line)
        return line

    def _deal(self, event: _Event, lines: list[str], occasion: Occasion) -> str:
        key = occasion.channel_id, event
        *deck, last = self._decks.get(key, [""])
        if not deck:
            deck = list(dict.fromkeys(lines))
            # Seeded by the occasion, so that one start does not open as the last did.
            random.Random(repr((occasion, event))).shuffle(deck)
            if deck[-1] == last:
                deck.reverse()
        _remember(self._decks, key, deck)
        return deck[-1]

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
                self._replaced.add((section, event))


def _remember(memory: OrderedDict[Any, Any], key: object, value: object) -> None:
    memory[key] = value
    memory.move_to_end(key)
    if len(memory) > MOST_REMEMBERED:
        memory.popitem(last=False)
