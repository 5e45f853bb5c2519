"""Reading a day and a time of day, and finding when a wall clock shows them.

A *wall time* is a `datetime` with no zone. Adding days to one keeps its hour, whatever summer time
does meanwhile.
"""

import re
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.errors import Refusal
from bot.text import folded

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
MOST_DAYS_AHEAD = 366
_LONGEST_TYPED = 60
_DAYS_FROM_NOW = {"today": 0, "tonight": 0, "tomorrow": 1}
_TIMESTAMP = re.compile(r"<t:([0-9]+)(?::[a-z])?>")
_TIME = re.compile(
    r"\b(?:noon|midday|midnight"
    r"|(?P<hour>[0-9]{1,2}?)(?:[:.h]?(?P<minute>[0-5][0-9]))?h?(?: ?(?P<half>[ap])\.?m?)?)\b"
)


class When(NamedTuple):
    at: float
    wall: datetime
    is_by_the_clock: bool  # or else it was a timestamp, which means the same in any zone


def wall_at(at: float, zone: ZoneInfo) -> datetime:
    return datetime.fromtimestamp(at, zone).replace(tzinfo=None, fold=0)


def moment_of(wall: datetime, zone: ZoneInfo) -> float:
    """Of a time that summer time repeats, the first. One that it skips is as late as the skip."""
    return wall.replace(tzinfo=zone).timestamp()


def day_and_time(wall: datetime) -> str:
    return f"{DAYS[wall.weekday()]} {wall:%H:%M}"


def read_when(typed: str, now: float, zone: ZoneInfo, *, weekly: bool = False) -> When:
    """Find the next such moment. Whatever could mean two is refused, with both."""
    text = folded(typed)
    if len(text) > _LONGEST_TYPED:
        raise Refusal("not_a_time", typed=typed)
    if stamp := _TIMESTAMP.fullmatch(text):
        at = int(stamp[1])
        if at > now + MOST_DAYS_AHEAD * DAY.total_seconds():
            raise Refusal("time_is_far_off", most=MOST_DAYS_AHEAD)
        when = When(at, wall_at(at, zone), is_by_the_clock=False)
    else:
        when = _by_the_clock(typed, _readings(text, weekly), now, zone)
    if when.at <= now:
        raise Refusal("time_has_passed", at=when.at)
    return when


class _Reading(NamedTuple):
    day: str  # one of DAYS or _DAYS_FROM_NOW, or empty
    since_midnight: timedelta

    def __str__(self) -> str:
        hours, minutes = divmod(self.since_midnight // timedelta(minutes=1), 60)
        return f"{self.day} {hours:02}:{minutes:02}".strip()


def _readings(text: str, weekly: bool) -> list[_Reading]:
    if (found := _TIME.search(text)) is None:
        return []
    rest = re.split(r"[ ,.@]+", f"{text[: found.start()]} {text[found.end() :]}")
    words = [word for word in rest if word not in ("", "on", "at", "this", *["every"] * weekly)]
    day = " ".join(words)
    if weekly and day.endswith("days"):
        day = day.removesuffix("s")
    return [_Reading(each, at) for each in _days(day) for at in _times(found, day)]


def _days(word: str) -> list[str]:
    if not word or word in _DAYS_FROM_NOW:
        return [word]
    return [day for day in DAYS if day.lower().startswith("wed" if word == "weds" else word)]


def _times(found: re.Match[str], day: str) -> list[timedelta]:
    if found["hour"] is None:
        ends = [24] if day in ("", "today", "tonight") else [0, 24]  # either end of a named day
        return [timedelta(hours=each) for each in (ends if found[0] == "midnight" else [12])]
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"]:
        hours = [hour % 12 + 12 * (found["half"] == "p")] if 1 <= hour <= 12 else []
    elif not 1 <= hour <= 12 or (len(found["hour"]) == 2 and (found["minute"] or hour < 10)):
        hours = [hour] if (hour, minute) <= (24, 0) else []  # written as on a 24-hour clock
    else:
        hours = [hour % 12, hour % 12 + 12]
    return [timedelta(hours=each, minutes=minute) for each in hours]


def _by_the_clock(typed: str, readings: list[_Reading], now: float, zone: ZoneInfo) -> When:
    if not readings:
        raise Refusal("not_a_time", typed=typed)
    if readings[1:]:
        raise Refusal("time_is_unclear", typed=typed, readings=[*map(str, readings)])
    (day, since_midnight), today = readings[0], wall_at(now, zone).date()
    ahead = DAYS.index(day) - today.weekday() if day in DAYS else _DAYS_FROM_NOW.get(day, 0)
    wall = datetime.combine(today, time()) + ahead * DAY + since_midnight
    if day not in _DAYS_FROM_NOW and max(_both_moments(wall, zone)) <= now:
        wall += WEEK if day else DAY
    first, second = _both_moments(wall, zone)
    if first < second and now < second:
        raise Refusal("time_comes_twice", typed=typed, first=round(first), second=round(second))
    return When(first, wall, is_by_the_clock=True)


def _both_moments(wall: datetime, zone: ZoneInfo) -> tuple[float, float]:
    return moment_of(wall, zone), moment_of(wall.replace(fold=1), zone)
