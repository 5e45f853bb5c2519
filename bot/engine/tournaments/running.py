"""Keeping a tournament going: after each change, its bouts are made to fit its bracket."""

from bot.engine.core import boards, timers
from bot.engine.core.transaction import Transaction
from bot.engine.matches import clock, create, offers, refereeing
from bot.engine.matches.create import MatchRequest
from bot.engine.matches.saving import saved
from bot.engine.matches.wagering import escrow
from bot.engine.people.members import Guest, guest_as
from bot.engine.tournaments import news, pot, view
from bot.engine.tournaments.knockout import Knockout
from bot.facts import Fact, to_json
from bot.games.unknown import UnknownGame
from bot.store.queries.tournaments import unfinished
from bot.store.records.matches import MATCHES, OPEN, Role, Status
from bot.store.records.people import CHARACTERS, MEMBERS, Person
from bot.store.records.subjects import CLOCK, BoardRow
from bot.store.records.tournaments import BOUTS, ENTRANTS, TOURNAMENTS, Bout, Entrant

MOST_BOARDS_POSTED = 4  # with more bouts open than this, each board waits to be asked for


def keep_going(transaction: Transaction, number: int) -> None:
    knockout = Knockout.load(transaction, number)
    if knockout.is_playing and isinstance(knockout.game, UnknownGame):
        call_off(knockout, Fact("bot_gave_up"))
    elif knockout.is_playing:
        _withdraw_those_gone(knockout)
        _fit_bouts(knockout)
        if knockout.bracket.champion is not None:
            _finish(knockout)
    boards.redraw(transaction, view.board_for(knockout))


def mark_withdrawn(knockout: Knockout, entrant: Entrant) -> None:
    entrant.withdrew = len(knockout.bracket.withdrawn)
    ENTRANTS.update(knockout.transaction, entrant)


def _withdraw_those_gone(knockout: Knockout) -> None:
    """A void can bring back somebody who has retired, been given away or been forgotten since."""
    bracket = knockout.bracket
    called = [it for it in bracket.to_play if not _is_open(knockout, knockout.bouts.get(it))]
    for position in (side for bout in called for side in bracket.sides(bout) if side is not None):
        entrant = knockout.entrants[position]
        character = CHARACTERS.one(knockout.transaction, entrant.character_id)
        if character.retired or character.member_id != entrant.member_id:
            mark_withdrawn(knockout, entrant)
            _withdraw_those_gone(knockout)
            return


def _is_open(knockout: Knockout, bout: Bout | None) -> bool:
    if bout is None or bout.winner is not None:
        return False
    return MATCHES.one(knockout.transaction, bout.match_number).status in OPEN


def _fit_bouts(knockout: Knockout) -> None:
    """Call off each match whose bout is not to be played now, and open one for each that is."""
    bracket = knockout.bracket
    to_play, in_play = (
        bracket.to_play,
        [it for it in knockout.bouts.values() if _is_open(knockout, it)],
    )
    for bout in in_play:
        if bout.number not in to_play:
            why = "bout_forfeited" if bracket.is_forfeit(bout.number) else "bout_superseded"
            clock.abandon(knockout.transaction, bout.match_number, Fact(why))
    new = [number for number in to_play if number not in [bout.number for bout in in_play]]
    is_withheld = len(to_play) > MOST_BOARDS_POSTED
    for number in new:
        players = [knockout.entrants[side] for side in bracket.sides(number) if side is not None]
        guests = [guest_as(knockout.transaction, each.character_id) for each in players]
        _open_bout(knockout, number, guests, is_withheld=is_withheld)
    if new:
        news.call_bouts(knockout, new)


def _open_bout(knockout: Knockout, number: int, guests: list[Guest], *, is_withheld: bool) -> None:
    transaction, row, game = knockout.transaction, knockout.row, knockout.game
    request = MatchRequest(game.name, 0, seats=len(guests), pace="posts" if row.by_post else "live")
    offer = offers.without_table(transaction, game, row.channel_id, row.parent_id)
    match = create.empty_match(transaction, offer, guests[0], None, request, row.subject)
    for seat, guest in enumerate(guests):
        escrow.new_wager(match, Role.PLAYER, seat, guest)
    if row.referee_id and row.referee_name:
        user_id = MEMBERS.one(transaction, row.referee_id).user_id
        refereeing.appoint(match, Person(row.referee_name, user_id, row.referee_id))
    clocks = offers.clocks_for(offer.house_rules, game, by_post=row.by_post)
    match.set_clock(clocks.lobby_seconds, remind=game.has_referee)  # a lapse would end it all
    match.board = BoardRow(*match.subject, row.channel_id, is_withheld=is_withheld)
    earlier = knockout.bouts.get(number)
    bout = Bout(
        row.server_id, row.number, number, match.row.number, ties=earlier.ties if earlier else 0
    )
    BOUTS.put(transaction, bout)
    knockout.bouts[number] = bout
    saved(match)


def _finish(knockout: Knockout) -> None:
    pot.pay_prizes(knockout)
    knockout.row.status = Status.FINISHED.value
    TOURNAMENTS.update(knockout.transaction, knockout.row)
    news.tell_of_end(knockout)


def call_off(knockout: Knockout, remark: Fact) -> None:
    """End it with no champion. Every fee and prize goes back, as does each open bout's crowd."""
    transaction, row = knockout.transaction, knockout.row
    row.status, row.remark = Status.CANCELLED.value, to_json(remark)
    TOURNAMENTS.update(transaction, row)
    timers.clear_timer(transaction, row.subject, CLOCK)
    pot.refund_everybody(knockout)
    news.tell_of_end(knockout)
    for bout in knockout.bouts.values():
        clock.abandon(transaction, bout.match_number, Fact("bout_called_off"))
    transaction.before_commit(keep_going, row.number)


def abandon(transaction: Transaction, number: int, remark: Fact) -> None:
    if (knockout := Knockout.load(transaction, number)).row.status in OPEN:
        call_off(knockout, remark)


def call_off_all_in(transaction: Transaction, channel_id: int) -> None:
    """Call off those of a deleted place, where the clock alone would play for the pot."""
    for row in unfinished(transaction):
        if channel_id in (row.channel_id, row.parent_id):
            abandon(transaction, row.number, Fact("channel_was_deleted"))


def expire(transaction: Transaction, number: int) -> None:
    abandon(transaction, number, Fact("lobby_expired"))
