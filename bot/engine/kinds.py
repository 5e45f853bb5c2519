"""Every kind of subject. A new one is a line here."""

from bot.engine.core.subjects import Kind
from bot.engine.matches import calls, clock, extra_day, parent, view
from bot.engine.tables import closing, nights, planning, running, staff
from bot.engine.tables.rounds import TableOfRounds
from bot.engine.tables.view import board_of_table
from bot.engine.tournaments import running as tournaments
from bot.engine.tournaments.bouts import Bouts
from bot.engine.tournaments.view import board_of_tournament
from bot.facts import Fact
from bot.store.records.subjects import (
    CLOCK,
    CLOSING,
    DEALER_AWAY,
    MATCH,
    OPENING,
    OPENS,
    TABLE,
    TOURNAMENT,
)

KINDS = {
    MATCH: Kind(
        timers={CLOCK: clock.expire},
        abandon=clock.abandon,
        board=view.board_of,
        goes_on_unseen=parent.is_arranged,
        seen_again=extra_day.end,
        call=calls.call,
    ),
    TABLE: Kind(
        timers={
            CLOSING: closing.expire,
            DEALER_AWAY: staff.end_lapsed_shift,
            running.BANKS_LIMITS: running.review_one,
        },
        abandon=closing.expire,
        board=board_of_table,
        seen_again=running.end_extra_day,
        follow_up=running.keep_going,
        review=running.review_banks,
        parent=TableOfRounds(),
    ),
    OPENING: Kind(timers={OPENS: nights.come}, abandon=planning.give_up),
    TOURNAMENT: Kind(
        timers={CLOCK: tournaments.expire},
        abandon=tournaments.abandon,
        board=board_of_tournament,
        call=lambda _transaction, _number: Fact("press_start"),
        parent=Bouts(),
    ),
}
