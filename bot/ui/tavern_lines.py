"""A tavern's own lines for its dealer, as a keyholder types them: `won: Well done, {name}!`."""

import re
import tomllib
from contextlib import suppress
from functools import lru_cache

from bot.config import read_toml
from bot.errors import Refusal
from bot.facts import Fact
from bot.text import tidy
from bot.ui.card import length
from bot.ui.narration import BUILT_IN, LONGEST_LINE, NAME

LONGEST_TEXT = 3500  # less than a form holds, since Discord cuts what is pasted without a word
MOST_FAULTS = 5
ANY = "any"  # the event of a line that names none
EVENTS = {
    "welcome": "a table or a game waits for guests",
    "playing": "a game is under way",
    "won": "a guest has won",
    "lost": "a guest has lost, and none has won",
    "tied": "it is a tie",
    "streak": "a guest has won three or more running",
    "broke": "a guest has lost, and cannot afford another bet",
}
# Those of a host's file, such as `craps.natural`.
_HOSTS_EVENTS = {f"{part}.{event}" for part, its in read_toml(BUILT_IN).items() for event in its}
_KNOWN = {ANY, *EVENTS, *_HOSTS_EVENTS}
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("ʼ‘’‚‛", "'") | dict.fromkeys("“”„‟", '"'))
_BULLET = re.compile(r"^[-•*] ")
_EVENT = re.compile(r"([^\W\d][\w.]*) ?[:：=](?!//) ?(.*)")
_IN_QUOTES = re.compile(r'"([^"]*)",?')


def _parts(row: str) -> tuple[str, str]:
    """A row's event and its line. The board puts a line in quotes, so its own are dropped."""
    row = _BULLET.sub("", tidy(row).translate(_STRAIGHT_QUOTES))
    event, line = found.groups() if (found := _EVENT.fullmatch(row)) else (ANY, row)
    line = found[1].strip() if (found := _IN_QUOTES.fullmatch(line)) else line
    return event.lower(), re.sub(r"(?i)\{ ?name ?\}", NAME, line)


@lru_cache(maxsize=256)
def by_event(text: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for event, line in map(_parts, text.splitlines()):
        if line:
            found.setdefault(event, []).append(line)
    return found


def _fault(event: str, line: str) -> Fact | None:
    if event not in _KNOWN:
        return Fact("line_has_no_such_event", event=event, events=[*EVENTS])
    if not line and event != ANY:
        return Fact("line_is_only_an_event", event=event)
    if len(line) > LONGEST_LINE:
        return Fact("line_too_long", length=len(line), most=LONGEST_LINE)
    return Fact("line_has_braces") if set("{}") & set(line.replace(NAME, "", 1)) else None


def checked(typed: str) -> str | None:
    """The text to store, or `None` for no lines."""
    rows = [tidy(row) for row in typed.splitlines()]
    if length(text := "\n".join(rows).strip()) > LONGEST_TEXT:
        raise Refusal("lines_too_long", length=length(text), most=LONGEST_TEXT)
    faults = [
        Fact("fault_in_line", number=number, row=row, fault=fault)
        for number, row in enumerate(rows, 1)
        if (fault := _fault(*_parts(row)))
    ]
    if faults:
        raise Refusal("lines_have_faults", faults=faults[:MOST_FAULTS])
    return text if by_event(text) else None


def from_file(text: str) -> str:
    """A file's lines as they would be typed. One with a `[section]` is a host's, in TOML."""
    if not re.search(r"(?m)^\s*\[\w+\]\s*(#.*)?$", text):
        return text
    text = text.replace("\u00a0", " ")
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        return _from_toml(text)
    try:
        return _from_toml(text.translate(_STRAIGHT_QUOTES))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal("lines_not_toml", error=str(error)) from None


def _from_toml(text: str) -> str:
    return "\n".join(
        f"{section}.{event}: {tidy(str(line))}"
        for section, events in tomllib.loads(text).items()
        for event, lines in (events.items() if isinstance(events, dict) else [("", events)])
        for line in (lines if isinstance(lines, list) else [lines])
    )
