"""Mina as integers. An *amount* is always in hundredths; a *stake* as typed is in whole mina."""

from collections.abc import Sequence
from decimal import Decimal

from bot.errors import Refusal

MINA = 100
# Low enough that a whole server's sums fit in 64 bits, and a spreadsheet keeps every digit.
MOST_MINA = 10_000_000_000
LARGEST_PURSE = MOST_MINA * MINA


def figure(amount: int) -> str:
    """`1,250` or `107.5`: no needless zeros."""
    whole, hundredths = divmod(abs(amount), MINA)
    fraction = f".{hundredths:02}".rstrip("0") if hundredths else ""
    return f"{'−' if amount < 0 else ''}{whole:,}{fraction}"


def mina(amount: int) -> str:
    return f"{figure(amount)} mina"


def stake_range(least: int, most: int) -> str:
    """`5–10 mina`, or `5 mina` when there is no choice. Both are in whole mina."""
    return f"{least:,}–{most:,} mina" if least < most else f"{least:,} mina"


def signed(amount: int) -> str:
    return f"+{figure(amount)}" if amount > 0 else figure(amount)


def amount_of(number: float | Decimal) -> int:
    """The exact amount that somebody typed for a payment or a grant."""
    # A float's shortest spelling is the one that was typed: 0.29, not 0.28999….
    typed = Decimal(str(number))
    if not typed.is_finite() or not 0 < typed <= MOST_MINA:
        raise Refusal(f"Give an amount from 0.01 to {mina(LARGEST_PURSE)}.")
    if typed * MINA % 1:
        raise Refusal("Mina has two decimals at most, as in 7.25.")
    return int(typed * MINA)


def split(pool: int, weights: Sequence[int]) -> list[int]:
    """Share out the whole pool in proportion.

    Leftover hundredths go by largest remainder, then by order.
    """
    total = sum(weights)
    shares = [pool * weight // total for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(pool * weights[index] % total))
    for index in by_remainder[: pool - sum(shares)]:
        shares[index] += 1
    return shares
