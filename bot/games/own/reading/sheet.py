"""A card's lines by their keys, and the faults that have been found in them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from bot.errors import Refusal
from bot.facts import Fact
from bot.games.own.reading.text import bare, brief, nearest, simple
from bot.money import Currency
from bot.text import clip

T = TypeVar("T")
D = TypeVar("D")

MOST_FAULTS = 5
_LONGEST_QUOTED_LINE = 32
# Each key, with a value to show somebody who has left it out.
EXAMPLES = {
    "name": "Bones",
    "kind": "contest",
    "dice": "2d6",
    "faces": "0-5",
    "about": "An old game.",
    "bet": "7 pays 5",
    "dealer": "stands on 17",
    "stakes": "1-50",
    "pays": "2",
    "rounds": "3",
    "winner": "highest total",
    "points": "1-5 = 0, 6 = 1",
    "rerolls": "1",
    "start": "2",
    "limit": "21",
    "bust": "1",
    "ace": "1 or 11",
    "goal": "50",
    "wins": "6",
    "out": "1",
    "need": "8 rising 2",
    "lives": "3",
    "shrink": "own",
    "tie": "split",
    "rake": "5%",
}
_OTHER_KEYS = {
    "title": "name",
    "type": "kind",
    "die": "dice",
    "description": "about",
    "stake": "stakes",
    "round": "rounds",
    "reroll": "rerolls",
    "ties": "tie",
}
_KEY_AND_VALUE = re.compile(r"(?:[-•*] )?([*_`]*+)([^:：﹕∶꞉]*+).(.*)")
_COLON = re.compile("[:：﹕∶꞉]")


class Line(NamedTuple):
    number: int
    text: str
    value: str
    label: str = ""  # what stands between `bet` and the colon


def _key_and_value(text: str) -> tuple[str, str]:
    """Split a line, less any emphasis around its key or around all of it."""
    found = _KEY_AND_VALUE.fullmatch(text)
    assert found
    marks, key, value = (each.strip() for each in found.groups())
    if key.endswith(marks):
        return bare(key.removesuffix(marks)), value
    value = value.removeprefix(marks) if value.startswith(marks) else value.removesuffix(marks)
    return bare(key), value.strip()


def _key_without_colon(text: str) -> str | None:
    """The key that a line seems to begin with, unless it is prose."""
    first, *rest = re.findall(r"[^\W\d_]+|\d", simple(text)) or [""]
    if first in EXAMPLES:
        return str(first)
    if re.search(r"\d pays \d", text):
        return "bet"
    is_terse = len(rest) in (1, 2) or any(map(str.isdigit, rest[:3]))
    return nearest(first, EXAMPLES) if is_terse and len(first) > 3 else None


class Sheet:
    """A card's lines. Reading goes on until the fifth fault, so a GM hears of several at once."""

    def __init__(self, text: str, currency: Currency) -> None:
        self.currency = currency
        self.bets: list[Line] = []
        self._lines: dict[str, Line] = {}
        self._faulty: set[str] = set()  # the keys of which no more can be told
        self._faults: list[tuple[float, Fact]] = []
        last_key = None
        for number, each in enumerate(text.split("\n"), 1):
            line = Line(number, each, "")
            if _COLON.search(each):
                last_key = self._take(line)
            elif each:
                self._take_without_colon(line, may_run_on=last_key == "about")

    def _take(self, line: Line) -> str | None:
        typed, value = _key_and_value(line.text)
        first, _, label = typed.partition(" ")
        key = "bet" if simple(first) == "bet" else simple(typed)
        key = _OTHER_KEYS.get(key, key)
        line = line._replace(value=value if key == "about" else bare(value), label=bare(label))
        if key == "players":  # often written, and no misspelling of `pays`
            self.fault(line, Fact("card_sets_no_players"))
            return None
        if key not in EXAMPLES:
            if meant := nearest(key, EXAMPLES) or nearest(simple(first), EXAMPLES):
                self._faulty.add(meant)
                self.fault(line, Fact("card_misspelt", word=brief(typed), meant=meant))
            else:
                self.fault(line, Fact("card_key_unknown", word=brief(typed)))
            return meant
        if key in self._lines and key != "bet":
            self.fault(line, Fact("card_key_repeated", key=key, first=self._lines[key].number))
        elif not line.value and key != "about":
            self._faulty.add(key)
            self.fault(line, Fact("card_value_missing", key=key, example=EXAMPLES[key]))
        else:
            self._lines.setdefault(key, line)
            self.bets += [line] if key == "bet" else []
        return key

    def _take_without_colon(self, line: Line, may_run_on: bool) -> None:
        if key := _key_without_colon(line.text):
            self._faulty.add(key)
            self.fault(line, Fact("card_colon_missing", key=key, example=EXAMPLES[key]))
        elif not may_run_on:
            self.fault(line, Fact("card_line_stray"))
        elif about := self._lines.get("about"):
            self._lines["about"] = about._replace(value=f"{about.value} {line.text}".strip())

    def has(self, *keys: str) -> bool:
        """Whether the GM has tried to give any of these."""
        return any(key in self._lines or key in self._faulty for key in keys)

    def is_sound(self, *keys: str) -> bool:
        return self._faulty.isdisjoint(keys)

    def read(self, key: str, reader: Callable[[str], T], default: D) -> T | D:
        """Read a key's value. A faulty line gives the default too, as that card will be refused."""
        if line := self._lines.get(key):
            with self.reading(line, key):
                return reader(line.value)
        return default

    @contextmanager
    def reading(self, line: Line, key: str) -> Iterator[None]:
        """Take a refusal for a fault of this line."""
        try:
            yield
        except Refusal as refusal:
            self._faulty.add(key)
            self.fault(line, refusal.fact)

    def require(self, key: str) -> None:
        if not self.has(key):
            self.fault(None, Fact("card_key_missing", key=key, example=EXAMPLES[key]))

    def reject(self, key: str, why: Fact) -> None:
        """Fault that key's line, if the card has one and it has no fault yet."""
        if key in self._lines and key not in self._faulty:
            self._faulty.add(key)
            self.fault(self._lines.pop(key), why)

    def fault(self, line: Line | None, why: Fact) -> None:
        if line:
            text = clip(line.text, _LONGEST_QUOTED_LINE)
            why = Fact("card_line_fault", number=line.number, text=text, why=why)
        self._faults.append((line.number if line else float("inf"), why))
        if len(self._faults) == MOST_FAULTS:
            raise self.refusal()

    @property
    def has_faults(self) -> bool:
        return bool(self._faults)

    def refusal(self) -> Refusal:
        in_order = sorted(self._faults, key=lambda each: each[0])
        return Refusal("card_has_faults", faults=[fault for _, fault in in_order])
