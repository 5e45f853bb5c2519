"""Numbers, payouts and choices, as they stand after a colon."""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from bot.errors import Refusal
from bot.games.own.reading.text import brief, in_digits, nearest, simple
from bot.money import MOST_MINA, Currency
from bot.text.numbers import read_number

T = TypeVar("T")

LARGEST_NUMBER = 1_000_000
MOST_PAID = 10_000
MOST_LINES = 20  # of one bet, or of `points`
NUMBER = r"[-+]?\d{1,12}"
TO = r" ?(?:-|to|\.\.\.?) ?"
_DECIMAL = r"\d{1,12}(?:[.,]\d{1,12})?"
_MULTIPLES = {"evens": "2", "even money": "2", "double": "2", "triple": "3", "treble": "3"}


def whole(text: str, least: int, most: int) -> int:
    number = read_number(in_digits(text))
    if number is None or not least <= number <= most or number % 1:
        raise Refusal("card_number_wanted", least=least, most=most)
    return int(number)


def between(least: int, most: int, unit: str) -> Callable[[str], int]:
    """Read a number, which may be followed by what it counts: `unit` is a pattern for that."""
    return lambda text: whole(re.sub(f"(?:{unit})s?$", "", simple(text)), least, most)


def one_of(choices: Mapping[str, T], otherwise: Refusal | None = None) -> Callable[[str], T]:
    """Read any of these spellings as what it stands for."""

    def read(text: str) -> T:
        if (word := simple(text)) in choices:
            return choices[word]
        if meant := nearest(word, choices):
            raise Refusal("card_misspelt", word=brief(text), meant=choices[meant])
        raise otherwise or Refusal("card_choice_wanted", choices=[*dict.fromkeys(choices.values())])

    return read


def multiple(text: str) -> Decimal:
    """What `pays` hands back for each one staked."""
    text = _MULTIPLES.get(simple(text)) or in_digits(text)
    if found := re.fullmatch(r"(\d{1,5}) ?/ ?(\d{1,5})", text):
        raise Refusal("card_odds_or_fraction", meant=f"{found[1]} to {found[2]}")
    if found := re.fullmatch(rf"({_DECIMAL}) ?(?:to|:) ?({_DECIMAL})", text):
        won, staked = map(_fraction, found.groups())
        paid = 1 + won / staked if staked else Fraction(0)
    elif found := re.fullmatch(rf"(?:x ?)?({_DECIMAL})(?: ?x| times)?", text):
        paid = _fraction(found[1])
    else:
        raise Refusal("card_pays_unreadable")
    if not 1 <= paid <= MOST_PAID or (paid * 100).denominator > 1:
        raise Refusal("card_pays_out_of_range", most=MOST_PAID)
    return Decimal(paid.numerator) / paid.denominator


def _fraction(number: str) -> Fraction:
    number = re.sub(",000$", "000", number)
    if re.search(r"[.,]\d{3}$", number):
        raise Refusal("card_thousands_unclear", word=brief(number))
    return Fraction(number.replace(",", "."))


def stakes(text: str, currency: Currency) -> tuple[int, int]:
    typed = re.split(rf"(?<=\d){TO}| to ", currency.number_in(simple(text)), maxsplit=1)
    numbers = [in_digits(currency.number_in(each)) for each in typed]
    if None in map(read_number, numbers):
        raise Refusal("card_stakes_unreadable")
    ends = [whole(each, 1, MOST_MINA) for each in numbers]
    if ends[0] > ends[-1]:
        raise Refusal("card_range_backwards", least=ends[-1], most=ends[0])
    return ends[0], ends[-1]


def throws_and_amounts(text: str, joint: str, example: str) -> Iterator[tuple[str, str]]:
    """Split such as `7, 11 pays 2,5, 12 pays 3`, where a comma has three uses."""
    throw, *pieces = (each.strip() for each in re.split(joint, simple(text)))
    if not pieces:
        raise Refusal("card_amount_missing", example=example)
    if len(pieces) > MOST_LINES:
        raise Refusal("card_too_many_parts", most=MOST_LINES)
    for piece in pieces[:-1]:
        parts = re.split(r", and |, |;| and |\. ", piece, maxsplit=1)
        parts = parts if parts[1:] else piece.split(",")
        if len(parts) != 2:
            raise Refusal("card_comma_missing")
        yield throw, parts[0].strip()
        throw = parts[1].strip()
    yield throw, pieces[-1].rstrip(",; ")
