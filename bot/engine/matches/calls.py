"""What a match's ping asks for, and how often a lobby may ping."""

from bot.engine.core import timers
from bot.engine.core.transaction import Transaction
from bot.engine.matches import gms_rulings
from bot.engine.matches.clock import readable
from bot.engine.matches.match import Match
from bot.engine.matches.seating import awaits_opponent
from bot.engine.matches.view import board_of
from bot.engine.people.limits import break_until
from bot.engine.people.members import find_member
from bot.facts import Fact
from bot.store.records.matches import MATCHES, WAGERS, Role, Status
from bot.store.records.people import LOBBY_PINGS, LobbyPing, Member

QUIET_SECONDS = 600


def call(transaction: Transaction, number: int) -> Fact | None:
    """What to ask of whoever the match awaits, unless they are not to be pinged now."""
    match = readable(transaction, number)
    if match.row.status != Status.LOBBY:
        gms_rulings.ask_for(match)
        is_withheld = match.board and match.board.is_withheld
        return Fact("your_move_unseen" if is_withheld else "your_move", game=match.game.name)
    awaited = board_of(transaction, number).shown.awaited
    called = find_member(transaction, awaited[0]) if awaited else None
    is_challenge = awaits_opponent(match)
    if called is None or (is_challenge and _could_not_accept(match, called)):
        return None
    if not _take_turn_to_ping(match, called):
        return None
    kind = "you_are_challenged" if is_challenge else "press_start"
    return match.parent.lobby_call or Fact(kind, game=match.game.name)


def _could_not_accept(match: Match, called: Member) -> bool:
    return bool(match.terms.max_stake and break_until(called, match.transaction.now))


def _take_turn_to_ping(match: Match, called: Member) -> bool:
    """Let a lobby ping once for each of its guests in ten minutes. Or else its ping waits."""
    transaction = match.transaction
    guests = {each.member_id for each in match.players if each.member_id} - {called.id}
    wait = min((_seconds_to_wait(transaction, each, called) for each in guests), default=0)
    if wait > timers.EARLY_SECONDS:
        if match.timer and transaction.now + wait < match.timer.due_at:
            match.remind_in(wait)
            match.save()
        return False
    about = called.id, match.row.number, transaction.now
    LOBBY_PINGS.put(transaction, *(LobbyPing(called.server_id, each, *about) for each in guests))
    return True


def _seconds_to_wait(transaction: Transaction, member_id: int, called: Member) -> float:
    last = LOBBY_PINGS.get(transaction, member_id, called.id)
    if last is None or _was_wanted(transaction, last):
        return 0
    return min(last.at - transaction.now, 0) + QUIET_SECONDS


def _was_wanted(transaction: Transaction, ping: LobbyPing) -> bool:
    """Whether its match began, and not without whoever was called."""
    row = MATCHES.one(transaction, ping.match_number)
    wagers = WAGERS.where(transaction, match_number=row.number)
    present = [row.referee_id, *(each.member_id for each in wagers if each.role == Role.PLAYER)]
    return row.state is not None and ping.called_id in present
