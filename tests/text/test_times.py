from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.text.times import moment_of, read_when, wall_at
from tests.support.refusals import refused

LONDON = ZoneInfo("Europe/London")


def at(wall):
    return moment_of(datetime.fromisoformat(wall), LONDON)


WEDNESDAY = at("2027-01-13 15:00")
SPELLINGS = {
    "01-13 20:00": "20:00|8pm|8 PM|8 p.m.|8p|20.00|20h|20h00|2000|20|at 8pm|tonight 8pm|２０:００",
    "01-15 20:00": "Friday 20:00|fri 8pm|Fri. 8:00pm|8pm on Friday|friday, at 20:00|this f 8pm",
    "01-14 08:30": "08:30|8:30am|830am|0830|8.30 a.m.|tomorrow 08:30|thurs 8:30am|th 08:30",
    "01-14 10:30": "10:30",
    "01-14 12:00": "noon|12pm|12:00|midday",
    "01-14 00:00": "midnight|12am|0:00|24:00|wed 24:00|tonight at midnight",
    "01-20 15:00": "weds 3pm",
    "01-18 20:00": "mon 8pm",
}


@pytest.mark.parametrize("wall", SPELLINGS)
def test_each_spelling_is_the_next_such_time(wall):
    for typed in SPELLINGS[wall].split("|"):
        assert read_when(typed, WEDNESDAY, LONDON).at == at(f"2027-{wall}"), typed


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("8", ["08:00", "20:00"]),
        ("11", ["11:00", "23:00"]),
        ("fri 8:30", ["Friday 08:30", "Friday 20:30"]),
        ("t 8pm", ["Tuesday 20:00", "Thursday 20:00"]),
        ("s 20:00", ["Saturday 20:00", "Sunday 20:00"]),
        ("friday midnight", ["Friday 00:00", "Friday 24:00"]),
    ],
)
def test_what_could_be_two_times_is_refused_with_both_as_they_can_be_typed(typed, readings):
    with refused("time_is_unclear", "`{}` or `{}`".format(*readings)):
        read_when(typed, WEDNESDAY, LONDON)
    assert len({read_when(each, WEDNESDAY, LONDON).at for each in readings}) == 2


def test_nothing_that_was_typed_is_ignored():
    nonsense = "|friday|25:00|24:01|20:60|13pm|0am|8pm EST|20:00+02:00|next fri 8pm|fri sat 8pm"
    for typed in [*nonsense.split("|"), "8-11pm", "in 2h", "15 Jan 20:00", "<t:-1>", "9" * 5000]:
        with refused("not_a_time"):
            read_when(typed, WEDNESDAY, LONDON)


@pytest.mark.parametrize("typed", ["every Friday 8pm", "Fridays at 8pm"])
def test_every_friday_is_not_taken_for_one_friday(typed):
    assert read_when(typed, WEDNESDAY, LONDON, weekly=True).at == at("2027-01-15 20:00")
    with refused("not_a_time"):
        read_when(typed, WEDNESDAY, LONDON)


def test_a_timestamp_is_taken_in_any_style_if_it_is_within_the_coming_year():
    soon = round(WEDNESDAY) + 60
    for style in ("", ":F", ":R"):
        assert read_when(f"<t:{soon}{style}>", WEDNESDAY, LONDON).at == soon
    for typed in (f"<t:{soon - 60}>", "today 2pm"):
        with refused("time_has_passed"):
            read_when(typed, WEDNESDAY, LONDON)
    with refused("time_is_far_off"):
        read_when(f"<t:{soon}000>", WEDNESDAY, LONDON)


def test_the_hour_that_is_repeated_is_refused_with_a_timestamp_for_each():
    first = round(at("2027-10-31 01:30"))
    with refused("time_comes_twice", f"`<t:{first}>` for the first, or `<t:{first + 3600}>`"):
        read_when("sun 01:30", at("2027-10-30 12:00"), LONDON)


def test_the_hour_that_is_skipped_comes_an_hour_later():
    when = read_when("sun 01:30", at("2027-03-27 12:00"), LONDON)
    assert (when.wall.hour, wall_at(when.at, LONDON).hour) == (1, 2)
