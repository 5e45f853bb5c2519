"""Characters in play whom a roster would make a second time."""

from collections.abc import Container
from typing import NamedTuple

from bot.engine.core.transaction import Transaction
from bot.engine.moving_in.recognising import Change
from bot.rosters.export import character_in
from bot.rosters.roster import Row
from bot.store.queries import people
from bot.text.names import name_key


class Namesake(NamedTuple):
    user_id: int
    name: str
    balance: int


def namesakes_in_play(
    transaction: Transaction, wanted: list[Change], warned_of: Container[Row]
) -> list[Namesake]:
    """Members' funded characters whom the file seems to mean, but would make a second time."""
    new = [each for each in wanted if each.before is None and each.row not in warned_of]
    names = {name_key(each.name) for each in new if each.holder_id is None}
    exported = {character_in(transaction.server_id, each.row.purse_id) for each in new} - {None}
    if not names and not exported:
        return []
    listed = {each.character_id for each in wanted if each.before is not None}
    return [
        Namesake(user_id, name, balance)
        for user_id, number, name, balance in people.roster(transaction)
        if user_id and balance and number not in listed
        if number in exported or name_key(name) in names
    ]
