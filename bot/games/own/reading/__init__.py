"""Reading a card as a GM wrote it. The games rely on what is checked here."""

from bot.errors import Refusal
from bot.facts import Fact
from bot.games.own.cards import LONGEST_CARD, Card
from bot.games.own.reading.kinds import card_on
from bot.games.own.reading.sheet import Sheet
from bot.games.own.reading.text import tidied
from bot.money import Currency

__all__ = ["read_card", "tidied"]

_LONGEST_UNTIDIED = 3 * LONGEST_CARD


def read_card(text: str, currency: Currency | None = None) -> Card:
    """Read a card, or refuse with its faults, whose line numbers are those of `tidied(text)`."""
    if len(text) > _LONGEST_UNTIDIED or len(text := tidied(text)) > LONGEST_CARD:
        too_long = Fact("card_too_long", most=LONGEST_CARD, length=len(text))
        raise Refusal("card_has_faults", faults=[too_long])
    sheet = Sheet(text, currency or Currency())
    if (card := card_on(sheet)) is None:
        raise sheet.refusal()
    return card
