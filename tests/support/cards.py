"""Giving a server a game of its own."""

from bot.engine.admin import own_games
from bot.engine.core import confirmations
from bot.games.own.definitions import definition_of, game_from
from bot.games.own.odds import odds_by_bet
from bot.games.own.reading import read_card
from bot.store.records.servers import OWN_GAMES, OwnGame
from tests.support.inn import GM, SERVER


def card_of(kind, dice, *lines, name="Bones"):
    return "\n".join([f"name: {name}", f"kind: {kind}", f"dice: {dice}", *lines])


async def add(inn, text, server=SERVER):
    """As a GM does, but for working the odds out in this process. Gives its name."""
    actor, request = inn.actor(GM, server), (text, game_of(read_card(text)).definition)
    asked = await inn.engine.act(actor, confirmations.ask, own_games.ADDING, *request)
    confirm = confirmations.confirm, own_games.ADDING, asked.preview.id
    return (await inn.engine.act(inn.actor(GM, server), *confirm))[1].row.name


def game_of(card):
    return game_from(definition_of(card, odds_by_bet(card)))


async def put(inn, card, text=""):
    """Store it as it is, without a GM. Gives its name."""
    game = OwnGame(SERVER, card.name, game_of(card).definition, text)
    await inn.engine.write(SERVER, OWN_GAMES.put, game)
    return card.name
