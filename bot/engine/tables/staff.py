"""Staff starting and ending their own work at a table. The cog checks that they are staff."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.engine.core.catalogue import known_game
from bot.engine.core.places import table_at, table_over, tables_in, tavern_in, tavern_of
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.matches.attendance import note_at_table
from bot.engine.matches.offers import bank_at, dealer_at, is_broke
from bot.engine.people.keys import holds_key, may_keep
from bot.engine.people.members import Guest, guest_for
from bot.engine.tables import opening, shifts, storing
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries.tables import banked_at, unclosed
from bot.store.records.matches import OPEN, Role, Status, Wager
from bot.store.records.tables import TABLES, Table
from bot.store.records.taverns import TAVERNS, Tavern


def _table_here(transaction: Transaction, actor: Actor, game: str) -> Table:
    """Find the table here, or open one: on the terms that cover this thread, or else standard."""
    if table := table_at(transaction, actor.channel_id, game):
        return table
    if not known_game(transaction, game).has_tables:
        raise Refusal("game_has_no_tables", game=game)
    covering = table_over(transaction, actor.channel_id, game)
    detail = opening.opened(game, actor.channel_id, high=bool(covering and covering.high))
    entry = log.record(transaction, actor, "table", detail, None)
    table = opening.new_table(
        transaction, actor.channel_id, actor.parent_id, game, entry, by_staff=True
    )
    if covering:
        storing.take_terms(transaction, table, covering)
    return table


def deal(transaction: Transaction, actor: Actor, game: str, character: str | None = None) -> None:
    guest = guest_for(transaction, actor.user, character)
    table = _table_here(transaction, actor, game)
    if dealer := dealer_at(transaction, table):
        if dealer.member.id != guest.member.id and not table.is_dealer_away:
            raise Refusal("dealer_is_on_shift", name=dealer.name)
        if table.dealing_id == guest.character.id:
            raise Refusal("dealing_already", name=dealer.name)
    if table.dealer_id == guest.character.id:
        note_at_table(transaction, table, missed=None)
    else:
        opening.seat_dealer(transaction, table, guest)
        table.dealer_is_staff = True
    opening.present(transaction, table)


def come_back(transaction: Transaction, actor: Actor, number: int) -> None:
    """Take up a shift again, after the bot has dealt in the dealer's absence."""
    table = TABLES.numbered(transaction, number)
    dealer = dealer_at(transaction, table)
    if not (table and dealer and table.is_dealer_away):
        raise Refusal("stale_press")
    if dealer.member.user_id != actor.user.id:
        raise Refusal("not_the_dealer", name=dealer.name)
    note_at_table(transaction, table, missed=None)


def end_lapsed_shift(transaction: Transaction, number: int) -> None:
    table = TABLES.one(transaction, number)
    shifts.end_shift(transaction, table, has_lapsed=True)
    storing.store(transaction, table)


def bank(
    transaction: Transaction,
    actor: Actor,
    game: str,
    character: str | None = None,
    dealer_cut: int | None = None,
) -> list[Fact]:
    """Become the bank, change its cut, or take over from one that is broke.

    In a tavern the till is the bank, and this sets its cut.
    """
    if not known_game(transaction, game).has_bank:
        raise Refusal("no_bank_at_game", game=game)
    opening.check_cut(dealer_cut)
    if tavern := tavern_in(transaction, actor.channel_id):
        if character or not may_keep(transaction, actor, tavern):
            raise Refusal("till_is_the_bank", name=tavern.name)
        return _bank_from_till(transaction, actor, tavern, game, dealer_cut)
    guest = guest_for(transaction, actor.user, character)
    table = _table_here(transaction, actor, game)
    holder = bank_at(transaction, table)
    is_theirs = holder is not None and holder.character.id == guest.character.id
    if holder and holder.member.id != guest.member.id and not is_broke(transaction, table, holder):
        raise Refusal("bank_is_taken", name=holder.name)
    if not is_theirs and is_broke(transaction, table, guest):
        raise Refusal("cannot_be_bank", name=guest.name)
    cut_before = table.dealer_cut
    table.bank_id = guest.character.id
    if dealer_cut is not None or not is_theirs:
        table.bank_cut = dealer_cut or 0
    opening.present(transaction, table)
    return opening.change_of_cut(table, cut_before, dealer_cut)


def _bank_from_till(
    transaction: Transaction, actor: Actor, tavern: Tavern, game: str, dealer_cut: int | None
) -> list[Fact]:
    """Keep a table open here. A cut is for that game at all of the tavern's tables, from now on."""
    table = _table_here(transaction, actor, game)
    cut_before, table.is_kept_by_till = table.dealer_cut, True
    if dealer_cut is not None:
        set_taverns_cut(transaction, tavern, game, dealer_cut, table.number)
        table.house_cut = dealer_cut
    opening.present(transaction, table)
    return opening.change_of_cut(table, cut_before, dealer_cut)


def set_taverns_cut(
    transaction: Transaction, tavern: Tavern, game: str, percent: int, but_for: int | None = None
) -> None:
    """Set it for the game's tables there, now and to come. The caller stores table `but_for`."""
    tavern.cuts = json.dumps(json.loads(tavern.cuts) | {game: percent})
    TAVERNS.update(transaction, tavern)
    for table in tables_in(transaction, tavern):
        if table.game == game and table.number != but_for:
            storing.store(transaction, replace(table, house_cut=percent))


def leave(transaction: Transaction, actor: Actor, game: str) -> Fact:
    """End the member's dealing and banking here, and say what they have left."""
    table = table_at(transaction, actor.channel_id, game)
    dealer, holder = dealer_at(transaction, table), bank_at(transaction, table)
    staff = filter(None, (dealer, holder))
    theirs = [each.character.id for each in staff if each.member.user_id == actor.user.id]
    tavern = tavern_of(transaction, table) if table and table.is_kept_by_till else None
    if table is None or not (theirs or (tavern and may_keep(transaction, actor, tavern))):
        raise Refusal("not_working_here", game=game)
    if tavern and may_keep(transaction, actor, tavern):
        table.is_kept_by_till = False
    cut_before, was_bank = table.dealer_cut, table.bank_id in theirs
    _relieve(transaction, table, theirs)
    more = _banking(transaction, table, holder) if holder and was_bank else []
    more += opening.change_of_cut(table, cut_before)
    return Fact("left_and_closed" if table.closed else "left_table", game=game, more=more)


def _banking(transaction: Transaction, table: Table, bank: Guest) -> list[Fact]:
    """How a bank that has left did, and what its purse still covers."""
    rounds, facts = banked_at(transaction, table, bank.member.id, bank.character.id), []
    if takes := [each.take for each in rounds if each.status == Status.FINISHED]:
        facts.append(Fact("banked_in_all", name=bank.name, rounds=len(takes), take=sum(takes)))
    if unfinished := [each.match_number for each in rounds if each.status in OPEN]:
        facts.append(Fact("banks_to_the_end", name=bank.name, matches=unfinished))
    return facts


def worked_by(transaction: Transaction, character_ids: Collection[int]) -> list[Table]:
    return [
        table
        for table in unclosed(transaction)
        if table.dealer_id in character_ids or table.bank_id in character_ids
    ]


def check_no_cover(open_wagers: Iterable[Wager]) -> None:
    """Refuse a member who is banking a round. A busy bank always is, so waiting would not help."""
    if covered := [wager.match_number for wager in open_wagers if wager.role == Role.BANK]:
        raise Refusal("still_banking", matches=covered)


def leave_everywhere(transaction: Transaction, character_ids: Collection[int]) -> None:
    """Relieve these characters at every table, before their purses close."""
    for table in worked_by(transaction, character_ids):
        _relieve(transaction, table, character_ids)


def dismiss(transaction: Transaction, user_id: int, *, has_left: bool) -> None:
    """Relieve a member who is no longer staff. One whom a GM seated deals on, unless gone."""
    for table in unclosed(transaction):
        has_key = holds_key(transaction, tavern_of(transaction, table), user_id)
        needs_role = has_left or (table.dealer_is_staff and not has_key)
        staff = dealer_at(transaction, table) if needs_role else None, bank_at(transaction, table)
        if theirs := [
            each.character.id for each in staff if each and each.member.user_id == user_id
        ]:
            _relieve(transaction, TABLES.one(transaction, table.number), theirs)


def _relieve(transaction: Transaction, table: Table, character_ids: Collection[int]) -> None:
    if table.dealer_id in character_ids:
        shifts.end_shift(transaction, table)
    if table.bank_id in character_ids:
        table.bank_id = None
    storing.store(transaction, table)
