"""Telling a total's label from a name."""

import re
from collections.abc import Sequence

from bot.rosters.roster import Row

_TOTAL = r"(sub-?|grand ?)?totals?"
_SURELY = re.compile(
    rf"\W*((.*\s)?{_TOTAL}|(grand )?sum|average|overall|all (characters|players)"
    r"|gesamt(summe)?|(zwischen)?summe|tota(al|le)|итого?|всего|合計|合计|总计)\W*"
    rf"|\W*({_TOTAL}|sum)(\s*[-–—:(\d]|\s+(of|for|in|all|mina|gold|balance|money|result)\b).*",
    re.IGNORECASE,
)
_PERHAPS = re.compile(rf"\b({_TOTAL}\b|sum\W*$)", re.IGNORECASE)
_FEWEST_ADDED = 3  # two purses often add up to a third


def is_a_total(label: str) -> bool:
    """Whether it can be nothing else, as `Party total` cannot and `Total Eclipse` can."""
    return bool(_SURELY.fullmatch(label))


def may_be_a_total(label: str) -> bool:
    return bool(_PERHAPS.search(label))


def ends_with_their_sum(rows: Sequence[Row]) -> bool:
    added = [row.amount for row in rows[:-1] if row.amount]
    return len(added) >= _FEWEST_ADDED and sum(added) == rows[-1].amount and not rows[-1].user_id
