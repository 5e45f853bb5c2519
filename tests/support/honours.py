"""Results and titles for tests to look at."""

from bot.engine.honours import profiles, standings, titles
from bot.engine.people.members import guest_for
from bot.store.queries.standings import Change
from bot.store.records.subjects import Subject
from tests.support.dice import totals


async def throw(inn, user, stake=5, *, wins=True):
    inn.dice.load(*totals(7 if wins else 2))
    return await inn.open(user, "craps", stake)


async def profile_of(inn, user, name=None, *, is_own=True):
    return await inn.read(profiles.profile, user, name, is_own)


async def record_of(inn, user, name=None):
    games = (await profile_of(inn, user, name)).games
    return {each.game: (each.wins, each.losses) for each in games}


async def titles_of(inn, user, name=None):
    return [(each.source_kind, each.name) for each in (await profile_of(inn, user, name)).titles]


def decorate(transaction, user, title_names, games=()):
    """Give titles, and a record at each game that is longer than at the one before."""
    character_id = guest_for(transaction, user).character.id
    for number, name in enumerate(title_names):
        titles.award(transaction, character_id, name, Subject(transaction.server_id, "cup", number))
    for number, game in enumerate(games, 1):
        change = Change(character_id, 0, 7 * number**2, 5 * number**2)
        standings.add(transaction, game, [change], transaction.server.season)
