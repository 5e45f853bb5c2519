"""Reading the bets of a house card."""

import re
from dataclasses import replace

from bot.errors import Refusal
from bot.facts import Fact
from bot.games.own.cards import Bet, Payout
from bot.games.own.conditions import Showing
from bot.games.own.dice import Dice
from bot.games.own.reading.names import LONGEST_BET_NAME, checked_name
from bot.games.own.reading.sheet import EXAMPLES, Line, Sheet
from bot.games.own.reading.text import simple
from bot.games.own.reading.throws import THAT_FACE, ThrowReader
from bot.games.own.reading.values import multiple, throws_and_amounts
from bot.text.names import name_key

MOST_BETS = 25
_PAYS = r"(?<![^\W\d])pays?(?![^\W\dx]):?"


def bets_on(sheet: Sheet, dice: Dice | None, throws: ThrowReader) -> tuple[Bet, ...]:
    sheet.require("bet")
    bets: dict[str, Bet] = {}
    for line in sheet.bets:
        with sheet.reading(line, "bet"):
            if not line.label and sheet.bets[1:]:
                raise Refusal("card_bet_needs_name")
            for bet in _bets_of(line, dice, throws):
                if (key := name_key(bet.name)) in bets:
                    raise Refusal("card_bet_repeated", word=bet.name)
                bets[key] = bet
        if len(bets) > MOST_BETS:
            sheet.fault(line, Fact("card_too_many_bets", most=MOST_BETS))
            break
    multiples = {payout.multiple for bet in bets.values() for payout in bet.payouts}
    if multiples == {1} and sheet.is_sound("bet"):
        sheet.reject("bet", Fact("card_never_pays"))
    return tuple(bets.values())


def _bets_of(line: Line, dice: Dice | None, throws: ThrowReader) -> list[Bet]:
    for_each_face = bool(re.fullmatch("(on )?(each|every) face", simple(line.label)))
    payouts = tuple(
        Payout(throws.read(throw, for_each_face), multiple(amount))
        for throw, amount in throws_and_amounts(line.value, _PAYS, EXAMPLES["bet"])
    )
    if not for_each_face:
        name = re.sub(r"^-(?=\d)", "−", line.label)  # a hyphen there would need escaping
        return [Bet(name and checked_name(name, LONGEST_BET_NAME), payouts)]
    if not dice:
        return []
    if len(faces := dict.fromkeys(dice.every_face)) > MOST_BETS:
        raise Refusal("card_too_many_faces", faces=len(faces), most=MOST_BETS)
    return [Bet(dice.written(face), tuple(_on(face, each) for each in payouts)) for face in faces]


def _on(face: int, payout: Payout) -> Payout:
    clauses = (
        Showing(each.count, face) if isinstance(each, Showing) and each.face == THAT_FACE else each
        for each in payout.condition
    )
    return replace(payout, condition=tuple(clauses))
