"""Short messages that point to a board."""

from bot.engine.core.changes import Board
from bot.engine.matches.view import MatchView
from bot.facts import Fact
from bot.money import Currency
from bot.text import moment
from bot.ui.card import GREY, Card, link
from bot.wording import say


def _link(board: Board, message_id: int | None) -> str:
    return link(board.row.server_id, board.row.channel_id, message_id)


def moved(board: Board, message_id: int | None, *, names: bool) -> Card:
    title = board.shown.title if names else "This board"
    return Card(f"{title} has moved [further down]({_link(board, message_id)}).", GREY)


def undone() -> Card:
    return Card(say(Fact("board_undone"), Currency()), GREY)


def ping(board: Board, call: Fact, message_id: int | None, *, names: bool = True) -> str:
    """Without `names`, for AutoMod's sake, it leaves out the title, which a GM may have written."""
    mentions = " ".join(f"<@{user}>" for user in board.shown.awaited)
    words = f"{say(call, Currency())} {board.shown.title}" if names else "You are awaited"
    return (
        f"{mentions} {words}. "
        f"Time runs out {moment(board.shown.deadline or 0)}. {_link(board, message_id)}"
    )


def ruling_wanted(board: Board, message_id: int | None, gm_role_id: int | None) -> str:
    gms = f"<@&{gm_role_id}>" if gm_role_id else "GMs:"
    assert isinstance(board.shown, MatchView)
    lapses = "its tournament is called off" if board.shown.billing else "it is refunded"
    refunded = f"Undecided, {lapses} {moment(board.shown.deadline or 0)}."
    where = _link(board, message_id)
    return f"{gms} {board.shown.title} has begun, and waits for a GM to rule. {refunded} {where}"


def still_awaited(boards: list[Board], *, names: bool) -> str:
    """Word what is left of a shared ping. No line is longer than the one that it replaces."""
    call = Fact("awaited_in")
    return "\n".join(ping(board, call, board.row.message_id, names=names) for board in boards)


def elsewhere(boards: list[Board], *, some_are_here: bool) -> Card:
    lines = [f"{board.shown.title}: {_link(board, board.row.message_id)}" for board in boards]
    heading = "You are also in:" if some_are_here else "Your open matches are elsewhere:"
    return Card(heading).lines(lines)
