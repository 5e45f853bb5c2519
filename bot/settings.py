"""Dataclass fields that explain and check themselves.

The config file and `/gm set` both read values through these, so they cannot disagree.
"""

import dataclasses
import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from bot.errors import Refusal
from bot.text import listed, quoted

_YES = ("true", "yes", "on")
_NO = ("false", "no", "off")

# Patterns for what can follow a number, and how many of the setting's own unit each stands for.
Units = Mapping[str, int]
IN_MINA: Units = {"minas?": 1}
AS_MULTIPLE: Units = {"[x×]": 1}
IN_HOURS: Units = {"h|hrs?|hours?": 1, "d|days?": 24, "w|weeks?": 7 * 24}
IN_SECONDS: Units = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": 60,
    **{pattern: hours * 3600 for pattern, hours in IN_HOURS.items()},
}


@dataclasses.dataclass(frozen=True)
class Setting:
    about: str
    expects: str
    convert: Callable[[str], object]  # gives None for a bad value
    choices: tuple[str, ...] = ()

    def read(self, name: str, value: object) -> Any:
        is_scalar = isinstance(value, str | int | float | Decimal)
        converted = self.convert(spelled(value).strip()) if is_scalar else None
        if converted is None:
            raise Refusal(
                "as_written", text=f"`{name}` must be {self.expects}, not {quoted(spelled(value))}."
            )
        return converted


def spelled(value: object) -> str:
    """A value as the config file would have it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _field(default: object, setting: Setting, *, secret: bool = False) -> Any:
    return dataclasses.field(default=default, repr=not secret, metadata={"setting": setting})


def _number(text: str, low: int, high: int, units: Units | None) -> Decimal | None:
    # Three digits after a comma are thousands; one or two are decimals.
    text = re.sub(r",(?=\d{3}(?!\d))", "", text).replace(",", ".")
    for unit, size in {"": 1, **(units or {})}.items():
        if found := re.fullmatch(rf"(\d{{1,15}}(?:\.\d{{1,2}})?) ?(?:{unit})", text.lower()):
            value = Decimal(found[1]) * size
            return Decimal(f"{value.normalize():f}") if low <= value <= high else None
    return None


def whole(default: int, low: int, high: int, about: str, units: Units | None = None) -> Any:
    def convert(text: str) -> int | None:
        value = _number(text, low, high, units)
        return None if value is None or value % 1 else int(value)

    return _field(default, Setting(about, f"a whole number from {low:,} to {high:,}", convert))


def decimal(default: str, low: int, high: int, about: str, units: Units | None = None) -> Any:
    expects = f"a number from {low:,} to {high:,} with two decimals at most"
    convert = partial(_number, low=low, high=high, units=units)
    return _field(Decimal(default), Setting(about, expects, convert))


def flag(default: bool, about: str) -> Any:
    def convert(text: str) -> bool | None:
        return text.lower() in _YES if text.lower() in _YES + _NO else None

    return _field(default, Setting(about, "true or false", convert, ("true", "false")))


def choice(choices: tuple[str, ...], about: str) -> Any:
    """The first choice is the default."""

    def convert(text: str) -> str | None:
        word = text.strip("\"'“”").lower()
        return word if word in choices else None

    expects = listed([f'"{word}"' for word in choices], "or")
    return _field(choices[0], Setting(about, expects, convert, choices))


def words(default: str, pattern: str, expects: str, about: str, *, secret: bool = False) -> Any:
    def convert(text: str) -> str | None:
        return text if re.fullmatch(pattern, text) else None

    return _field(default, Setting(about, expects, convert), secret=secret)


def settings_of(kind: Any) -> dict[str, Setting]:
    fields = dataclasses.fields(kind)
    return {field.name: field.metadata["setting"] for field in fields if field.metadata}


def unknown_setting(name: str, known: Iterable[str], otherwise: str) -> Refusal:
    """Suggests the same key in another section, or else a near spelling."""
    known = list(known)
    key = name.rpartition(".")[2]
    near = [other for other in known if other.rpartition(".")[2] == key]
    near = near or difflib.get_close_matches(name, known, n=1)
    advice = f"Did you mean {listed([f'`{other}`' for other in near], 'or')}?"
    return Refusal(
        "as_written", text=f"There is no setting {quoted(name)}. {advice if near else otherwise}"
    )
