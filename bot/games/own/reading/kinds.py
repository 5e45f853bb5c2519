"""Making each kind of card from its lines."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from bot.errors import Refusal
from bot.facts import Fact
from bot.games.own.cards import (
    MOST_RACE_ROUNDS,
    BankedDareCard,
    Card,
    ContestCard,
    DareCard,
    HouseCard,
    Need,
    Points,
    RaceCard,
)
from bot.games.own.dice import Dice
from bot.games.own.reading.bets import bets_on
from bot.games.own.reading.dice import read_dice, with_faces
from bot.games.own.reading.names import game_name
from bot.games.own.reading.sheet import EXAMPLES, Sheet
from bot.games.own.reading.text import simple
from bot.games.own.reading.throws import ThrowReader
from bot.games.own.reading.turns import stands_on, turn_on
from bot.games.own.reading.values import (
    LARGEST_NUMBER,
    between,
    multiple,
    one_of,
    stakes,
    throws_and_amounts,
    whole,
)
from bot.text import tidy

LONGEST_ABOUT = 400
MOST_ROUNDS = 20
MOST_REROLLS = 2
MOST_LIVES = 20
MOST_RAKE = 25

_ALWAYS = ("name", "kind", "dice", "faces", "about")
_POT = ("tie", "rake")
_KEYS = {
    "house": ("bet", "dealer", "stakes"),
    "contest": ("rounds", "winner", "points", "rerolls", *_POT),
    "dare": ("start", "limit", "bust", "ace", "dealer", "stakes", "pays", "rounds", *_POT),
    "race": ("goal", "wins", "out", "need", "lives", "shrink", *_POT),
}
_WINNERS: dict[str, Literal["highest total", "lowest total", "most rounds", "best hand"]] = {
    "highest total": "highest total",
    "highest": "highest total",
    "highest score": "highest total",
    "most points": "highest total",
    "lowest total": "lowest total",
    "lowest": "lowest total",
    "lowest score": "lowest total",
    "most rounds": "most rounds",
    "best hand": "best hand",
}
_SHRINKS: dict[str, Literal["own", "passed"]] = {"own": "own", "passed": "passed"}
_TIES = {
    "roll again": "roll again",
    "reroll": "roll again",
    "split": "split",
    "split the pot": "split",
}
# The fields of one kind of card, which is made from them only once they are known to be sound.
Fields = dict[str, Any]


def card_on(sheet: Sheet) -> Card | None:
    """Make the card that a sheet describes, or give `None` if the sheet has faults."""
    sheet.require("name")
    if not sheet.has("kind"):
        sheet.fault(None, Fact("card_kind_missing"))
    sheet.require("dice")
    name, about = sheet.read("name", game_name, ""), sheet.read("about", _about, "")
    dice = _dice(sheet)
    read_kind = one_of({each: each for each in _KEYS}, Refusal("card_kind_unknown"))
    if not (kind := sheet.read("kind", read_kind, None)):
        return None
    for key in EXAMPLES:
        if key not in (*_ALWAYS, *_KEYS[kind]):
            kinds = [each for each in _KEYS if key in _KEYS[each]]
            sheet.reject(key, Fact("card_key_unused", of=kind, key=key, kinds=kinds))
    card_type, fields = _READERS[kind](sheet, dice)
    if not dice or sheet.has_faults:
        return None
    return card_type(name=name, dice=dice, about=about, **fields)


def _about(text: str) -> str:
    if len(text := tidy(text)) > LONGEST_ABOUT:
        raise Refusal("card_about_too_long", most=LONGEST_ABOUT, length=len(text))
    return text


def _dice(sheet: Sheet) -> Dice | None:
    if not (numbered := sheet.read("dice", read_dice, None)):
        return None
    dice = sheet.read("faces", lambda text: with_faces(numbered, text), numbered)
    return dice if sheet.is_sound("faces") else None


def _needs_totals(sheet: Sheet, dice: Dice | None, *keys: str) -> None:
    for key in keys if dice and dice.words else ():
        sheet.reject(key, Fact("card_key_has_no_total", key=key))


def _stakes(sheet: Sheet) -> tuple[int, int] | None:
    return sheet.read("stakes", lambda text: stakes(text, sheet.currency), None)


def _pot(sheet: Sheet) -> Fields:
    return {
        "tie": sheet.read("tie", one_of(_TIES), "roll again"),
        "rake_percent": sheet.read("rake", between(0, MOST_RAKE, "%|per ?cent"), 0),
    }


def _house(sheet: Sheet, dice: Dice | None) -> tuple[type[Card], Fields]:
    _needs_totals(sheet, dice, "dealer")
    dealers = sheet.read("dealer", read_dice, None)
    if dice and dealers and dealers.sides == dice.sides:
        dealers = replace(dice, count=dealers.count)
    return HouseCard, {
        "dealers_dice": dealers,
        "bets": bets_on(sheet, dice, ThrowReader(dice, sheet.has("dealer"), dealers)),
        "stakes": _stakes(sheet),
    }


def _contest(sheet: Sheet, dice: Dice | None) -> tuple[type[Card], Fields]:
    has_totals = sheet.has("points") or not (dice and dice.words)
    winner = sheet.read("winner", _winner, "highest total" if has_totals else "best hand")
    if winner == "best hand":
        sheet.reject("points", Fact("card_points_with_hands"))
    elif winner != "most rounds" and not has_totals:
        sheet.reject("winner", Fact("card_winner_has_no_total"))
    return ContestCard, _pot(sheet) | {
        "winner": winner,
        "rounds": sheet.read("rounds", between(1, MOST_ROUNDS, "round"), 1),
        "points": sheet.read("points", lambda text: _points(text, ThrowReader(dice)), ()),
        "rerolls": sheet.read("rerolls", between(0, MOST_REROLLS, "re-?roll"), 0),
    }


def _winner(text: str) -> str:
    return one_of(_WINNERS)(re.sub("^the | wins?$", "", simple(text)))


def _points(text: str, throws: ThrowReader) -> tuple[Points, ...]:
    score = between(-LARGEST_NUMBER, LARGEST_NUMBER, "point")
    return tuple(
        Points(throws.read(throw), score(amount))
        for throw, amount in throws_and_amounts(text, "=", EXAMPLES["points"])
    )


def _dare(sheet: Sheet, dice: Dice | None) -> tuple[type[Card], Fields]:
    if dice and dice.words:
        sheet.reject("faces", Fact("card_dare_has_no_total"))
        dice = None
    turn = turn_on(sheet, dice)
    if not sheet.has("dealer"):
        for key in ("stakes", "pays"):
            sheet.reject(key, Fact("card_key_needs_dealer", key=key))
        rounds = sheet.read("rounds", between(1, MOST_ROUNDS, "round"), 1)
        return DareCard, _pot(sheet) | {"turn": turn, "rounds": rounds}
    for key in ("rounds", *_POT):
        sheet.reject(key, Fact("card_key_needs_pot", key=key))
    return BankedDareCard, {
        "turn": turn,
        "dealer_stands_on": sheet.read("dealer", lambda text: stands_on(text, turn.limit), 0),
        "pays": sheet.read("pays", multiple, BankedDareCard.pays),
        "stakes": _stakes(sheet),
    }


def _race(sheet: Sheet, dice: Dice | None) -> tuple[type[Card], Fields]:
    if not sheet.has("goal", "wins", "out", "need"):
        sheet.fault(None, Fact("card_race_has_no_end"))
    elif not sheet.has("out", "need"):
        sheet.reject("lives", Fact("card_lives_never_lost"))
    if sheet.has("faces") or (dice and dice.count > 1):
        sheet.reject("shrink", Fact("card_cannot_shrink"))
    _needs_totals(sheet, dice, "goal", "need")
    goal = sheet.read("goal", between(1, 1000 * LARGEST_NUMBER, "point"), None)
    need = sheet.read("need", _need, None)
    if dice:
        best = dice.count * max(dice.every_face)
        if goal and goal > best * MOST_RACE_ROUNDS:
            sheet.reject("goal", Fact("card_goal_too_far", rounds=MOST_RACE_ROUNDS))
        if need and need.total > best:
            sheet.reject("need", Fact("card_need_too_high", most=best))
    return RaceCard, _pot(sheet) | {
        "goal": goal,
        "need": need,
        "wins": sheet.read("wins", ThrowReader(dice, beyond=_goal_wanted).read, ()),
        "out": sheet.read("out", ThrowReader(dice).read, ()),
        "lives": sheet.read("lives", between(1, MOST_LIVES, "life|live"), 1),
        "shrink": sheet.read("shrink", one_of(_SHRINKS), None),
    }


def _goal_wanted(total: int) -> Refusal:
    return Refusal("card_goal_wanted", goal=total)


def _need(text: str) -> Need:
    number = r"\d{1,12}(?:,\d{3})*"
    rising = rf",? ?rising ?(?:by )?\+?({number})(?: (?:a|each|per) round)?"
    if not (found := re.fullmatch(rf"(-?{number})\+?(?:{rising})?", simple(text))):
        raise Refusal("card_need_unreadable")
    most = 10 * LARGEST_NUMBER
    return Need(whole(found[1], -most, most), whole(found[2] or "0", 0, most))


_READERS: dict[str, Callable[[Sheet, Dice | None], tuple[type[Card], Fields]]] = {
    "house": _house,
    "contest": _contest,
    "dare": _dare,
    "race": _race,
}
