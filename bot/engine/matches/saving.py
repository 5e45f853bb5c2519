"""Storing a change to a match, and telling whatever must follow it."""

from bot.engine.core import boards
from bot.engine.core.changes import Board
from bot.engine.matches import gms_rulings, results, scene
from bot.engine.matches.match import Match
from bot.engine.matches.view import MatchView, view_of
from bot.facts import Fact
from bot.store.queries.parties import has_forgotten_party
from bot.store.records.matches import Status
from bot.store.records.subjects import BoardRow


def saved(match: Match, notice: Fact | None = None) -> MatchView:
    """Store the match, redraw its board and tell its parent. `notice` is for whoever acted."""
    moves, before = match.new_steps, match.stored_status
    row = match.row
    if row.caption and not match.is_open and has_forgotten_party(match.transaction, row.number):
        row.caption = None  # their erasure left it for as long as the match needed it
    match.save()
    view = view_of(match)
    view.notice = notice
    if not match.parent.shows_matches:
        match.board = match.board or BoardRow(*match.subject, match.row.channel_id)
        boards.redraw(match.transaction, Board(match.board, view))
    _tell_parent(match, before)
    is_seen = not (match.board and match.board.is_withheld)
    is_news = is_seen and view.view is not None and (moves or view.status != before)
    if not results.tell(match, before) and is_news and match.terms.by_post:
        scene.leave_line(match, moves)
    if view.status != before:
        gms_rulings.ask_for(match)
    return view


def _tell_parent(match: Match, status_before: str | None) -> None:
    transaction, row, parent = match.transaction, match.row, match.parent
    if row.parent is None:
        return
    if not match.is_open and row.status != status_before:
        hear = parent.match_voided if row.status == Status.VOID else parent.match_ended
        transaction.before_commit(hear, row.number)
    transaction.follow_up(row.parent)
