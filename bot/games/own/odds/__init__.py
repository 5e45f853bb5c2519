"""The exact odds of a card's bets against a bank. A large card can take any time, so cap it."""

from bot.games.banked import Odds
from bot.games.own.cards import BankedDareCard, Card, HouseCard


def odds_by_bet(card: Card) -> dict[str, Odds]:
    # Imported here, so that only the process that works out odds has to hold the dice library.
    from bot.games.own.odds.banked_dare import odds_of_dare
    from bot.games.own.odds.house import odds_of_bet

    if isinstance(card, HouseCard):
        return {bet.name: odds_of_bet(card, bet) for bet in card.bets}
    return {"": odds_of_dare(card)} if isinstance(card, BankedDareCard) else {}
