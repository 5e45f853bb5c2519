"""A GM opens a table, changes its terms, or closes it."""

import json

from bot.engine.core import boards, outbox, timers
from bot.engine.core.catalogue import known_game
from bot.engine.core.places import table_at, table_over, tavern_of
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.matches.offers import bank_at, dealer_at, is_broke
from bot.engine.people.members import Guest, guest_for
from bot.engine.tables import betting, closing, shifts, storing
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.game import AnyGame
from bot.store.queries.tables import unclosed_at
from bot.store.records.money import Entry
from bot.store.records.subjects import BOARDS, CLOSING, TABLE, Timer
from bot.store.records.tables import TABLES, Table

LONGEST_MINUTES = 366 * 24 * 60


def new_table(
    transaction: Transaction,
    channel_id: int,
    parent_id: int | None,
    game: str,
    entry: Entry,
    *,
    by_staff: bool,
) -> Table:
    if overdue := unclosed_at(transaction, channel_id, game):
        closing.close(transaction, overdue)
    table = Table(
        transaction.server_id, entry.number, channel_id, game, by_staff, parent_id=parent_id
    )
    table.house_cut = usual_cut(transaction, table)
    TABLES.add(transaction, table)
    return table


def usual_cut(transaction: Transaction, table: Table) -> int:
    """The percentage that a tavern's keyholders have set for that game, in one."""
    tavern = tavern_of(transaction, table)
    return int(json.loads(tavern.cuts).get(table.game, 0)) if tavern else 0


def opened(game: str, channel_id: int, *, high: bool, threads: bool = False) -> Fact:
    fact = Fact("high_table_opened" if high else "table_opened", game=game, channel=channel_id)
    return Fact("opened_with_threads", opened=fact, channel=channel_id) if threads else fact


def invite(transaction: Transaction, table: Table, role_id: int | None) -> None:
    """Ping the role, if there is one."""
    if role_id:
        outbox.send(
            transaction, table.channel_id, outbox.INVITATION, number=table.number, role=role_id
        )


def present(transaction: Transaction, table: Table) -> None:
    """Store it, and put its board at the bottom of the channel."""
    storing.store(transaction, table)
    row = BOARDS.get(transaction, TABLE, table.number)
    if row and row.unreachable and not table.in_forum:
        row.unreachable = False  # a GM who asks from elsewhere has no interaction there to post it
        BOARDS.update(transaction, row)
    boards.bring_down(transaction, table.subject)


def check_cut(cut: int | None) -> None:
    if cut is not None and not 0 <= cut <= shifts.MOST_CUT:
        raise Refusal("cut_out_of_range", most=shifts.MOST_CUT)


def change_of_cut(table: Table, before: int | None, typed: int | None = None) -> list[Fact]:
    """What to tell whoever has changed the dealer's percentage, unless they set a first one."""
    after = table.dealer_cut
    if table.closed or before in (None, after) or (before, typed) == (0, after):
        return []
    return [Fact("cut_has_changed", before=before, after=after)]


def seat_dealer(transaction: Transaction, table: Table, dealer: Guest) -> None:
    """Start a shift, and hand back any bet that the dealer has on the next round."""
    betting.lift_bet(transaction, table, dealer.member.user_id or 0)
    shifts.start_shift(transaction, table, dealer)
    table.waiting_for = None


def check_threads(actor: Actor, dealer: User | None, threads: bool | None, in_forum: bool) -> bool:
    if threads and actor.parent_id:
        raise Refusal("thread_has_no_threads", channel=actor.parent_id)
    if in_forum and threads is False:
        raise Refusal("forum_is_all_threads")
    if in_forum and dealer:
        raise Refusal("no_dealer_in_forum")
    return bool(threads) or in_forum


def check_terms(
    transaction: Transaction,
    game: str,
    stakes: str | None,
    minutes: int | None,
    dealer_cut: int | None,
) -> AnyGame:
    played = known_game(transaction, game)
    has_bank = played.has_bank
    if not played.has_tables:
        raise Refusal("game_has_no_tables", game=game)
    if stakes == "high" and not played.has_high_stakes:
        raise Refusal("stakes_are_the_cards" if has_bank else "no_limits_to_raise", game=game)
    if dealer_cut and not has_bank:
        raise Refusal("no_bank_at_game", game=game)
    if minutes is not None and not 1 <= minutes <= LONGEST_MINUTES:
        raise Refusal("minutes_out_of_range", most=LONGEST_MINUTES)
    check_cut(dealer_cut)
    return played


def set_terms(
    transaction: Transaction,
    table: Table,
    high: bool,
    pace: str | None,
    dealer_cut: int | None,
    closes_at: float | None,
) -> None:
    """Make it a GM's table on these terms, and present it."""
    table.by_staff, table.high, table.pace = False, high, pace
    table.house_cut = usual_cut(transaction, table) if dealer_cut is None else dealer_cut
    if (bank := bank_at(transaction, table)) and is_broke(transaction, table, bank):
        table.bank_id = None
    table.closes_at = closes_at
    if table.closes_at:
        timers.set_timers(transaction, Timer(*table.subject, CLOSING, table.closes_at))
    else:
        timers.clear_timer(transaction, table.subject, CLOSING)
    present(transaction, table)


def open_table(
    transaction: Transaction,
    actor: Actor,
    game: str,
    stakes: str | None = None,
    minutes: int | None = None,
    dealer: User | None = None,
    reason: str | None = None,
    dealer_cut: int | None = None,
    pace: str | None = None,
    *,
    threads: bool | None = None,
    in_forum: bool = False,
    role_id: int | None = None,
) -> tuple[Entry, list[Fact]]:
    """Open a table, or give these terms to the open one, which keeps its bets and its bank.

    Also gives what the GM may not have meant: terms lost by being left out, and another cut.
    """
    played = check_terms(transaction, game, stakes, minutes, dealer_cut)
    covers_threads = check_threads(actor, dealer, threads, in_forum)
    high, table = (
        played.has_high_stakes and stakes != "standard",
        table_at(transaction, actor.channel_id, game),
    )
    seated = guest_for(transaction, dealer) if dealer else None
    on_shift = dealer_at(transaction, table)
    detail = opened(game, actor.channel_id, high=high, threads=covers_threads)
    staff, dealer_id = _staff(transaction, table), seated.member.id if seated else None
    entry = log.record(
        transaction, actor, "table", detail, reason, staff, dealer_member_id=dealer_id
    )
    lost = table and [
        stakes is None and high and not table.high and "stakes:standard",
        minutes is None and table.closes_at and "minutes",
        dealer is None and table.dealer_id and "dealer",
        dealer_cut is None
        and table.house_cut > usual_cut(transaction, table)
        and f"dealer_cut:{table.house_cut}",
        pace is None and table.pace and f"pace:{table.pace}",
        threads is None and table.covers_threads and not covers_threads and "threads:true",
    ]
    cut_before = table.dealer_cut if table else None
    table = table or new_table(
        transaction, actor.channel_id, actor.parent_id, game, entry, by_staff=False
    )
    table.covers_threads, table.in_forum, table.terms_from = covers_threads, in_forum, None
    if seated is None:
        shifts.end_shift(transaction, table)
    elif on_shift is None or on_shift.member.id != seated.member.id:
        seat_dealer(transaction, table, seated)
    table.dealer_is_staff = False
    closes_at = transaction.now + minutes * 60 if minutes else None
    set_terms(transaction, table, high, pace, dealer_cut, closes_at)
    invite(transaction, table, role_id)
    terms = [term for term in lost or () if isinstance(term, str)]
    notes = [Fact("terms_not_kept", terms=terms)] if terms else []
    return log.post(transaction, entry), notes + change_of_cut(table, cut_before, dealer_cut)


def close_table(
    transaction: Transaction, actor: Actor, game: str, reason: str | None
) -> tuple[Entry, bool]:
    """Close the table here. Also gives whether any bets went back."""
    table = table_at(transaction, actor.channel_id, game)
    if table is None:
        if covering := table_over(transaction, actor.channel_id, game):
            raise Refusal("table_is_the_parents", game=game, channel=covering.channel_id)
        raise Refusal("no_table_to_close", game=game, channel=actor.channel_id)
    detail = Fact("table_closed", game=game, channel=actor.channel_id)
    entry = log.record(transaction, actor, "table", detail, reason, _staff(transaction, table))
    closing.close(transaction, table)
    return log.post(transaction, entry), table.bets_went_back


def _staff(transaction: Transaction, table: Table | None) -> list[int]:
    found = dealer_at(transaction, table), bank_at(transaction, table)
    return list({guest.member.id for guest in found if guest})
