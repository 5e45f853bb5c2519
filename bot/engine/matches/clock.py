"""What happens to a match when nobody presses anything."""

from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, saved, view_of
from bot.engine.matches.wagering.settlement import call_off
from bot.engine.transaction import Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.game import DEALER
from bot.store.records import Status
from bot.store.rows import MATCHES

_EARLY_SECONDS = 0.02


def _awaited(match: Match) -> tuple[int, ...]:
    """The users whose move it is. In a lobby that is the opener, who sat down first."""
    if match.row.status == Status.LOBBY:
        return tuple(match.users_at(0)[:1])
    waiting = filter(match.is_attended, match.on_turn())
    return tuple(user for seat in waiting for user in match.users_at(seat))


def wake(transaction: Transaction, number: int) -> MatchView:
    """Do whatever the match's clock calls for now, which may be nothing."""
    match = Match.load(transaction, number)
    row, now = match.row, transaction.now + _EARLY_SECONDS
    if row.deadline is None or now < (row.remind_at or row.deadline):
        return view_of(match)
    if not match.is_readable:
        raise Refusal("match_damaged", match=number)
    if now < row.deadline:
        row.remind_at = None
        MATCHES.update(transaction, row)  # not `save`: the board has nothing new to show
        view = view_of(match)
        view.remind = _awaited(match)
        return view
    if row.status == Status.LOBBY:
        call_off(match, Status.CANCELLED, Fact("lobby_expired"))
        return saved(match)
    waiting_seats = match.on_turn()
    for seat in waiting_seats:
        if match.is_attended(seat):
            match.misses[seat] = match.misses.get(seat, 0) + 1
        progress.play_idle(match, seat)
    progress.advance(match, dealer_just_moved=DEALER in waiting_seats)
    return saved(match)


def abandon(transaction: Transaction, number: int, remark: Fact) -> MatchView:
    """Refund a match that cannot go on."""
    match = Match.load(transaction, number)
    if not match.is_open:
        return view_of(match)
    call_off(match, Status.CANCELLED, remark)
    return saved(match)
