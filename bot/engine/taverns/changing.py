"""The changes that are made only from a tavern's screen."""

from bot.engine.core.catalogue import known_game
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.tables import staff
from bot.engine.tables.opening import check_cut
from bot.engine.taverns import finding, keeping, opening
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records.money import Entry
from bot.store.records.taverns import ROOMS


def change_keys(
    transaction: Transaction, actor: Actor, number: int, giving: User | None, taking: User | None
) -> list[Entry]:
    taken = [keeping.take_key(transaction, actor, number, taking.id)] if taking else []
    return taken + ([keeping.give_key(transaction, actor, number, giving)] if giving else [])


def set_cut(transaction: Transaction, actor: Actor, number: int, game: str, percent: int) -> Entry:
    tavern, title = finding.kept(transaction, actor, number), known_game(transaction, game).title
    check_cut(percent)
    staff.set_taverns_cut(transaction, tavern, game, percent)
    detail = Fact("taverns_cut_set", title=title, percent=percent, name=tavern.name)
    return log.post(transaction, log.record(transaction, actor, "tavern", detail, None))


def check_may_take_out_channels(transaction: Transaction, actor: Actor) -> None:
    if not actor.is_gm(transaction.server):
        raise Refusal("only_gms_take_out_channels")


def take_out_channel(transaction: Transaction, actor: Actor, number: int, channel_id: int) -> Entry:
    check_may_take_out_channels(transaction, actor)
    tavern, room = finding.numbered(transaction, number), ROOMS.get(transaction, channel_id)
    if room is None or room.tavern != number:
        raise Refusal("room_is_out_already", name=tavern.name)
    return opening.remove_room(transaction, actor, number, channel_id)
