"""Mina as integers. An *amount* is always in hundredths; a *stake* as typed is in whole mina."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from bot.errors import Refusal
from bot.text import folded, isolated, tidy
from bot.text.names import name_key

MINA = 100
# Low enough that a whole server's sums fit in 64 bits, and a spreadsheet keeps every digit.
MOST_MINA = 10_000_000_000
LARGEST_PURSE = MOST_MINA * MINA

LONGEST_CURRENCY = 24
# Unicode's letters, accents, currency signs and pictures. None of them is markup in Discord.
_CURRENCY_CATEGORIES = ("L", "M", "Sc", "So")
_CURRENCY_JOINERS = " '’-.\u200c\u200d"


def figure(amount: int) -> str:
    """Write an amount with no needless zeros: `1,250` or `107.5`."""
    whole, hundredths = divmod(abs(amount), MINA)
    fraction = f".{hundredths:02}".rstrip("0") if hundredths else ""
    return f"{'−' if amount < 0 else ''}{whole:,}{fraction}"


@dataclass(frozen=True)
class Currency:
    """What a server calls its money. Every amount that a member reads is written here."""

    singular: str = "mina"
    plural: str = "mina"

    def amount(self, amount: int) -> str:
        name = self.singular if abs(amount) == MINA else self.plural
        return f"{figure(amount)} {isolated(name)}"

    def change(self, amount: int) -> str:
        return f"+{self.amount(amount)}" if amount > 0 else self.amount(amount)

    def stake(self, whole: int) -> str:
        return self.amount(whole * MINA)

    def stakes(self, least: int, most: int) -> str:
        """`5–10 mina`, or `5 mina` when there is no choice."""
        return f"{least:,}–{self.stake(most)}" if least < most else self.stake(least)

    def number_in(self, typed: str) -> str:
        """The `10` of `10 crowns`. Anything else is left as typed."""
        names = "|".join(re.escape(folded(name)) for name in (self.singular, self.plural))
        found = re.fullmatch(rf"(.*\d) ?(?:{names})s?\.?", folded(typed))
        return found[1] if found else typed


def currency_name(typed: object) -> str:
    """Check a name for money. It must need no escaping, to read alike in messages and buttons."""
    name = tidy(typed).strip('"“” ') if isinstance(typed, str) else ""
    words = [unicodedata.category(mark).startswith(_CURRENCY_CATEGORIES) for mark in name]
    others = {mark for mark, is_word in zip(name, words, strict=True) if not is_word}
    is_plain = name_key(name) and words[0] and others <= set(_CURRENCY_JOINERS)
    if not is_plain or len(name) > LONGEST_CURRENCY:
        raise ValueError("not a name for money")
    return name


def signed(amount: int) -> str:
    return f"+{figure(amount)}" if amount > 0 else figure(amount)


def amount_of(number: float | Decimal) -> int:
    """The exact amount that somebody typed for a payment or a grant."""
    # A float's shortest spelling is the one that was typed: 0.29, not 0.28999….
    typed = Decimal(str(number))
    if not typed.is_finite() or not 0 < typed <= MOST_MINA:
        raise Refusal("amount_out_of_range", most=LARGEST_PURSE)
    if typed * MINA % 1:
        raise Refusal("too_many_decimals")
    return int(typed * MINA)


def split(pool: int, weights: Sequence[int]) -> list[int]:
    """Share out the whole pool in proportion. Leftovers go by largest remainder, then by order."""
    total = sum(weights)
    shares = [pool * weight // total for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(pool * weights[index] % total))
    for index in by_remainder[: pool - sum(shares)]:
        shares[index] += 1
    return shares
