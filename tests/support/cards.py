"""Giving a server a game of its own."""

from bot.games.own.definitions import definition_of, game_from
from bot.games.own.odds import odds_by_bet
from bot.store.records.servers import OWN_GAMES, OwnGame
from tests.support.inn import SERVER


def game_of(card):
    return game_from(definition_of(card, odds_by_bet(card)))


async def put(inn, card, text=""):
    """Store it as it is, without a GM. Gives its name."""
    game = OwnGame(SERVER, card.name, game_of(card).definition, text)
    await inn.engine.write(SERVER, OWN_GAMES.put, game)
    return card.name
