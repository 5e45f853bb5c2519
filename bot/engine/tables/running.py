"""Keeping a table going: after anything happens at it, what happens next."""

from bot.engine.core import boards, timers
from bot.engine.core.places import tavern_of
from bot.engine.core.transaction import Transaction
from bot.engine.matches import extra_day, progress
from bot.engine.matches.attendance import note_at_table
from bot.engine.matches.match import Match
from bot.engine.matches.offers import bank_at, dealer_at, offer_of
from bot.engine.matches.saving import saved
from bot.engine.matches.wagering.banked import least_cover
from bot.engine.matches.wagering.base import BankedStakes
from bot.engine.people import limits
from bot.engine.tables import recaps, view
from bot.games.game import DEALER
from bot.store import ledger
from bot.store.queries.tables import banked_by_members_of, unclosed
from bot.store.records.subjects import TABLE, Subject, Timer
from bot.store.records.tables import TABLES, Table

BANKS_LIMITS = "bank"  # the purpose of a timer


def keep_going(transaction: Transaction, number: int) -> None:
    table = TABLES.one(transaction, number)
    if table.next_round:
        _tend(table, Match.load(transaction, table.next_round))
    # A round that has just begun brings the table back here, so it is drawn only the last time.
    if (keep_going, number) not in transaction.reactions:
        shown = view.view_table(transaction, table, offer_of(transaction, table))
        table.shown_terms = view.terms_to_show(shown)
        if not shown.is_open:
            recaps.sum_up(transaction, table)
        TABLES.update(transaction, table)
        boards.redraw(transaction, view.board_for(transaction, table, shown))
        _watch_limits(transaction, shown)


def _watch_limits(transaction: Transaction, shown: view.TableView) -> None:
    """Look again when a break or a cap that keeps the bank from covering a bet may have eased."""
    table, stakes = shown.table, shown.stakes
    if (
        shown.is_bank_broke
        and isinstance(stakes, BankedStakes)
        and (bank := bank_at(transaction, table))
    ):
        at = limits.next_change_at(transaction, bank.member, least_cover(stakes))
        if at:
            timers.set_timers(transaction, Timer(*table.subject, BANKS_LIMITS, at + 1))


def review_one(transaction: Transaction, number: int) -> None:
    table = TABLES.one(transaction, number)
    shown = view.view_table(transaction, table, offer_of(transaction, table))
    if table.shown_terms != view.terms_to_show(shown):
        transaction.follow_up(table.subject)
    else:
        _watch_limits(transaction, shown)


def review(transaction: Transaction) -> None:
    """Redraw the tables whose terms have changed from outside."""
    for table in unclosed(transaction):
        review_one(transaction, table.number)


def _banked_by(transaction: Transaction, accounts: set[str]) -> set[int]:
    character_ids = set(filter(None, map(ledger.character_of, accounts)))
    found = banked_by_members_of(transaction, character_ids)
    for table in unclosed(transaction) if len(character_ids) < len(accounts) else ():
        if (tavern := tavern_of(transaction, table)) and tavern.till in accounts:
            found.add(table.number)
    return found


def review_banks(transaction: Transaction, accounts: set[str]) -> None:
    """Redraw the tables whose banks have become able, or unable, to cover a bet."""
    for number in sorted(_banked_by(transaction, accounts)):
        if Subject(transaction.server_id, TABLE, number) not in transaction.changes.boards:
            review_one(transaction, number)


def redraw_last_rounds(transaction: Transaction) -> None:
    """Redraw each table that shows a round, since a name in that may have changed."""
    for table in unclosed(transaction):
        if table.latest_round:
            transaction.follow_up(table.subject)


def _tend(table: Table, upcoming: Match) -> None:
    """Set the clock of the round that is taking bets, or begin it."""
    transaction, timer = upcoming.transaction, upcoming.timer
    if not upcoming.is_readable:
        return  # its clock refunds it
    latest = Match.load(transaction, table.latest_round) if table.latest_round else None
    has_run_out = timer is not None and timer.due_at <= transaction.now + timers.EARLY_SECONDS
    if latest and latest.is_open:
        if has_run_out or table.waiting_for != view.ROUND_IN_HAND:
            _wait(table, upcoming, view.ROUND_IN_HAND, upcoming.house_rules.lobby_seconds)
    elif table.waiting_for == view.RESULT_TO_BE_SEEN:
        if has_run_out:
            _begin(table, upcoming)
    elif table.dealing_id:
        if table.waiting_for != view.DEALER:
            _wait(table, upcoming, view.DEALER, upcoming.terms.turn_seconds)
        elif has_run_out:
            _begin(table, upcoming, dealer_has_missed=True)
    elif _all_are_back(latest, upcoming) or (has_run_out and table.waiting_for == view.BETS):
        begin_once_seen(table, upcoming, latest)
    elif table.waiting_for != view.BETS:
        terms = upcoming.terms
        seconds = terms.turn_seconds if terms.by_post else upcoming.house_rules.betting_seconds
        _wait(table, upcoming, view.BETS, seconds)


def _all_are_back(latest: Match | None, upcoming: Match) -> bool:
    betting = {wager.member_id for wager in upcoming.players}
    return latest is not None and all(wager.member_id in betting for wager in latest.players)


def _wait(table: Table, upcoming: Match, waiting_for: str, seconds: float) -> None:
    table.waiting_for = waiting_for
    TABLES.update(upcoming.transaction, table)
    upcoming.set_clock(seconds, remind=waiting_for == view.DEALER)
    if waiting_for == view.DEALER and upcoming.terms.by_post:
        upcoming.remind_in(0)
    upcoming.save()


def begin_once_seen(table: Table, upcoming: Match, latest: Match | None) -> None:
    """Begin the round, once the last result has been on view for the dealer's pace."""
    ended_at = latest.players[0].settled_at if latest else None
    # The clock may have been set back since.
    seconds = upcoming.terms.pace_seconds - max(0, upcoming.transaction.now - (ended_at or 0))
    if seconds > timers.EARLY_SECONDS:
        _wait(table, upcoming, view.RESULT_TO_BE_SEEN, seconds)
    else:
        _begin(table, upcoming)


def _begin(table: Table, match: Match, *, dealer_has_missed: bool = False) -> None:
    """Begin the round with whoever is on shift. Their call is also its first roll or deal."""
    transaction = match.transaction
    if table.dealing_id:
        note_at_table(transaction, table, missed=match.timer if dealer_has_missed else None)
    table.latest_round, table.next_round, table.waiting_for = match.row.number, None, None
    table.rounds_begun += 1
    TABLES.update(transaction, table)
    dealer = dealer_at(transaction, table) if table.dealing_id else None
    match.row.dealer_id, match.row.shift = table.dealing_id, table.shift if dealer else None
    if (match.row.bank_id, match.tavern) == (table.bank_id, tavern_of(transaction, table)):
        match.row.cut_percent = table.dealer_cut
    if dealer:
        match.people[dealer.character.id] = dealer.person
    progress.begin(match)
    if dealer and DEALER in match.on_turn():
        first = match.game.idle_move(match.state, DEALER)
        match.misses |= {DEALER: 1} if dealer_has_missed else {}
        progress.play(match, DEALER, first, None if dealer_has_missed else dealer.member.id)
        progress.advance(match)
    saved(match)


def end_extra_day(transaction: Transaction, number: int) -> None:
    if latest := TABLES.one(transaction, number).latest_round:
        extra_day.end(transaction, latest)
