"""Which totals some dice can throw, as far as that can be told at once."""

from bisect import bisect_left
from collections.abc import Sequence
from math import gcd

from bot.games.own.dice import Dice

_MOST_SUMS = 10_000


def totals_of(dice: Dice) -> Sequence[int]:
    """List the totals in order. Large dice with uneven faces get some that cannot come."""
    faces = set(dice.every_face)
    totals = faces
    for _ in range(dice.count - 1):
        if len(totals) * len(faces) > _MOST_SUMS:
            least = min(faces)
            step = gcd(*(face - least for face in faces))
            return range(dice.count * least, dice.count * max(faces) + 1, step)
        totals = {total + face for total in totals for face in faces}
    return sorted(totals)


def has_any(totals: Sequence[int], least: int, most: int | None) -> bool:
    place = bisect_left(totals, least)
    return place < len(totals) and (most is None or totals[place] <= most)


def have_one_in_common(ours: Sequence[int], theirs: Sequence[int]) -> bool:
    fewer, more = sorted((ours, theirs), key=len)
    if len(fewer) > _MOST_SUMS:
        return has_any(more, fewer[0], fewer[-1])
    return any(has_any(more, total, total) for total in fewer)


def has_parity(totals: Sequence[int], is_odd: bool) -> bool:
    telling = totals[:2] if isinstance(totals, range) else totals
    return any(total % 2 == is_odd for total in telling)
