"""Pydantic types for what hosts and GMs set, and the refusal for a value that does not fit.

A dataclass field is a setting when it is annotated with a description. The config file and
`/gm set` both read values through `Setting`, so they cannot disagree.
"""

import dataclasses
import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache, partial
from typing import Annotated, Any, get_args, get_type_hints
from zoneinfo import available_timezones

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from bot.errors import Refusal
from bot.facts import Fact
from bot.money import LONGEST_CURRENCY, MOST_MINA, currency_name
from bot.text import duration
from bot.text.numbers import read_number

_LONGEST_TYPED = 60
# The first two have no summer time, unlike most who would type them. The rest are no places.
_MISLEADING_ZONES = {"EST", "MST", "Factory", "localtime"}


def spelled(value: object) -> str:
    """A value as the config file would have it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _as_text(value: object) -> object:
    return spelled(value).strip() if isinstance(value, str | int | float) else value


def _as_word(value: object) -> str:
    return spelled(value).strip().strip("\"'“”").lower()


def _as_number(value: object, units: Mapping[str, int], is_money: bool = False) -> Decimal:
    """Read a number. `units` maps a pattern that can follow it to its size in the field's unit."""
    number = None
    if isinstance(value, str):
        number = _typed_number(value.strip().lower(), units, is_money)
    elif isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        number = Decimal(str(value))  # TOML's 1.250 is a number already, and has no thousands
    if number is None:
        raise ValueError("not a number")
    return Decimal(f"{number.normalize() + 0:f}")


def _typed_number(text: str, units: Mapping[str, int], is_money: bool) -> Decimal | None:
    if len(text) > _LONGEST_TYPED:
        return None
    # 1.500 mina can only be 1500, but a payout or a time of 1.500 may well be one and a half.
    if not is_money and re.match(r"[^.]*\.\d{3}", text):
        return None
    # 1000,000 could be a million, or a thousand with three decimals.
    if re.match(r"(\d{4,}|0\d+),\d{3}", text):
        return None
    for unit, size in {"": 1, **units}.items():
        if (number := read_number(re.sub(f"(?:{unit})$", "", text))) is not None:
            return number * size
    if units and not is_money and (both := re.fullmatch(r"(.+?[a-z]) ?(\d.*[a-z])", text)):
        first, rest = (_typed_number(part, units, is_money) for part in both.groups())
        return None if first is None or rest is None else first + rest  # as in 1 hour 30 minutes
    return None


@cache
def time_zones() -> dict[str, str]:
    """Each IANA name, by its lower case. The first call reads many files."""
    return {name.lower(): name for name in sorted(available_timezones() - _MISLEADING_ZONES)}


def _as_time_zone(value: object) -> str:
    if name := time_zones().get(_as_word(value).replace(" ", "_")):
        return name
    raise ValueError("not a time zone")


@dataclasses.dataclass(frozen=True)
class Lasting:
    """Annotates a length of time."""

    unit_seconds: int


_HOURS = {"h|hrs?|hours?": 1, "d|days?": 24, "w|weeks?": 7 * 24}
_SECONDS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": 60,
    **{pattern: hours * 3600 for pattern, hours in _HOURS.items()},
}
_IN_MINA = BeforeValidator(partial(_as_number, units={"minas?": 1}, is_money=True))
_Hundredths = Annotated[Decimal, Field(decimal_places=2)]

# A field of these types gives its own range, with `ge` and `le`.
Count = Annotated[int, BeforeValidator(partial(_as_number, units={}))]
Hours = Annotated[int, BeforeValidator(partial(_as_number, units=_HOURS)), Lasting(3600)]
Seconds = Annotated[int, BeforeValidator(partial(_as_number, units=_SECONDS)), Lasting(1)]
Pause = Annotated[_Hundredths, BeforeValidator(partial(_as_number, units=_SECONDS)), Lasting(1)]
Multiple = Annotated[_Hundredths, BeforeValidator(partial(_as_number, units={"[x×]": 1}))]

Stake = Annotated[int, Field(ge=1, le=MOST_MINA), _IN_MINA]
Mina = Annotated[_Hundredths, Field(ge=0, le=MOST_MINA), _IN_MINA]
_AS_CURRENCY = BeforeValidator(currency_name)
CurrencyName = Annotated[str, _AS_CURRENCY]
_AS_TIME_ZONE = BeforeValidator(_as_time_zone)
TimeZone = Annotated[str, _AS_TIME_ZONE]
Flag = Annotated[bool, BeforeValidator(_as_text)]
ANY_CASE = BeforeValidator(_as_word)  # for a `Literal` of words


@dataclasses.dataclass(frozen=True)
class Matching:
    """Annotates a `str`: the pattern that it must have, and the kind of refusal otherwise."""

    pattern: str
    refusal: str

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        whole = Field(pattern=re.compile(rf"\A(?:{self.pattern})\Z"))
        return handler.generate_schema(Annotated[source, whole, BeforeValidator(_as_text)])


class Setting:
    def __init__(self, annotation: Any, *, is_secret: bool) -> None:
        self._adapter: TypeAdapter[Any] = TypeAdapter(annotation)
        self._field = FieldInfo.from_annotation(annotation)
        self._is_secret = is_secret
        self.about = self._field.description or ""
        self.is_amount = _IN_MINA in self._field.metadata
        self.names_the_money = _AS_CURRENCY in self._field.metadata
        self.is_time_zone = _AS_TIME_ZONE in self._field.metadata
        is_flag = self._field.annotation is bool
        self.choices = ("true", "false") if is_flag else get_args(self._field.annotation)
        units = [each.unit_seconds for each in self._field.metadata if isinstance(each, Lasting)]
        self._unit_seconds = units[0] if units else None

    def in_words(self, value: Any) -> str:
        return duration(value * self._unit_seconds) if self._unit_seconds else spelled(value)

    def read(self, name: str, value: object) -> Any:
        try:
            return self._adapter.validate_python(value)
        except ValidationError:
            given = None if self._is_secret else spelled(value)
            raise self._refusal(setting=name, given=given) from None

    def _refusal(self, **values: object) -> Refusal:
        kind = self._field.annotation
        if kind is bool:
            return Refusal("not_true_or_false", **values)
        if self.choices:
            return Refusal("not_a_choice", choices=[f'"{word}"' for word in self.choices], **values)
        if self.names_the_money:
            return Refusal("not_a_currency_name", most=LONGEST_CURRENCY, **values)
        if self.is_time_zone:
            return Refusal("not_a_time_zone", **values)
        if kind is str:
            return Refusal(self._constraint("refusal"), **values)
        values |= {"least": self._constraint("ge"), "most": self._constraint("le")}
        if self._unit_seconds:
            values |= {end: self.in_words(values[end]) for end in ("least", "most")}
            return Refusal("not_a_duration", **values)
        return Refusal("not_a_whole_number" if kind is int else "not_a_number", **values)

    def _constraint(self, name: str) -> Any:
        (value,) = (getattr(each, name) for each in self._field.metadata if hasattr(each, name))
        return value


def _settings_of(kind: Any) -> Mapping[str, Setting]:
    """A dataclass's settings, by name. A field kept out of the `repr` is kept out of refusals."""
    annotations = get_type_hints(kind, include_extras=True)
    return {
        field.name: Setting(annotations[field.name], is_secret=not field.repr)
        for field in dataclasses.fields(kind)
        if FieldInfo.from_annotation(annotations[field.name]).description
    }


settings_of: Callable[[Any], Mapping[str, Setting]] = cache(_settings_of)


def unknown_setting(name: str, known: Iterable[str], otherwise: Fact) -> Refusal:
    """Refuse an unknown name, suggesting the same key in another section or a near spelling."""
    known = list(known)
    key = name.rpartition(".")[2]
    near = [other for other in known if other.rpartition(".")[2] == key]
    near = near or difflib.get_close_matches(name, known, n=1)
    advice = Fact("did_you_mean", settings=near) if near else otherwise
    return Refusal("no_such_setting", setting=name, advice=advice)
