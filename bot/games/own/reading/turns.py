"""Reading how a turn at a dare goes."""

import re

from bot.errors import Refusal
from bot.facts import Fact
from bot.games.own.cards import Ace, TurnRules
from bot.games.own.dice import Dice
from bot.games.own.reading.sheet import Sheet
from bot.games.own.reading.text import simple
from bot.games.own.reading.throws import ThrowReader
from bot.games.own.reading.values import LARGEST_NUMBER, NUMBER, between, whole

MOST_OPENING_THROWS = 10
LARGEST_DEALERS_LIMIT = 1000  # the odds are worked out for every total up to it


def turn_on(sheet: Sheet, dice: Dice | None) -> TurnRules:
    has_dealer = sheet.has("dealer")
    if has_dealer:
        sheet.require("limit")
    elif not sheet.has("limit", "bust"):
        sheet.fault(None, Fact("card_dare_has_no_risk"))
    if dice and has_dealer and min(dice.every_face) < 1:
        sheet.reject("faces", Fact("card_faces_below_one"))
    most = LARGEST_DEALERS_LIMIT if has_dealer else LARGEST_NUMBER
    least = 1 if has_dealer else -LARGEST_NUMBER
    turn = TurnRules(
        start=sheet.read("start", between(1, MOST_OPENING_THROWS, "throw|roll"), 1),
        limit=sheet.read("limit", between(1, most, "point"), None),
        bust=sheet.read("bust", ThrowReader(dice, beyond=_limit_wanted).read, ()),
        ace=sheet.read("ace", lambda text: _ace(text, dice, least), None),
    )
    if dice and turn.limit and sheet.is_sound("ace"):
        opening = turn.start * turn.least_throw(dice)
        if opening > turn.limit:
            sheet.reject("limit", Fact("card_limit_always_passed", least=opening))
    return turn


def _limit_wanted(total: int) -> Refusal:
    return Refusal("card_limit_wanted", limit=total - 1)


def _ace(text: str, dice: Dice | None, least: int) -> Ace:
    found = re.fullmatch(rf"({NUMBER}) ?(?:or|/|,) ?({NUMBER})", simple(text))
    if not found or int(found[1]) == int(found[2]):
        raise Refusal("card_ace_unreadable")
    first, second = (whole(each, least, LARGEST_NUMBER) for each in found.groups())
    if not dice or first in dice.every_face:
        return Ace(first, second)
    if second not in dice.every_face:
        raise Refusal("card_ace_is_no_face")
    return Ace(second, first)


def stands_on(text: str, limit: int | None) -> int:
    found = re.fullmatch(rf"(?:(?:stand|stop|stick)s? ?(?:on|at)?:? ?)?({NUMBER})\+?", simple(text))
    if not found:
        raise Refusal("card_dealer_unreadable")
    return whole(found[1], 1, limit or LARGEST_DEALERS_LIMIT)
