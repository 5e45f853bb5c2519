"""Remembering where the bot cannot post, and finding the boards that are stuck there."""

from bot.engine.core import subjects
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Transaction
from bot.store.queries.obstacles import boards_in_play, every_obstacle, stuck_boards
from bot.store.records.servers import OBSTACLES, SERVERS, Obstacle
from bot.store.scope import NO_SERVER

MOST_BROUGHT_DOWN = 3


async def all_told(engine: Engine) -> list[Obstacle]:
    return await engine.scan(NO_SERVER, every_obstacle)


async def servers_without_bot_user(engine: Engine) -> set[int]:
    return {each.server_id for each in await all_told(engine) if each.place_id == each.server_id}


def mark_told(transaction: Transaction, place_id: int, kind: str) -> None:
    SERVERS.put(transaction, transaction.server)  # or nothing would ever purge this
    OBSTACLES.put(transaction, Obstacle(transaction.server_id, place_id, kind))


def mark_mended(transaction: Transaction, place_id: int) -> None:
    OBSTACLES.delete(transaction, place_id=place_id)


def has_stuck_boards(transaction: Transaction, channel_id: int) -> bool:
    return bool(stuck_boards(transaction, channel_id, 1))


def bring_down_stuck_boards(transaction: Transaction, channel_id: int) -> None:
    for subject in stuck_boards(transaction, channel_id, MOST_BROUGHT_DOWN):
        subjects.bring_down(transaction, subject)


def lock(transaction: Transaction, thread_id: int) -> None:
    """Put a thread's boards out of reach: nobody can press them, even if the bot may edit them."""
    for subject in boards_in_play(transaction, thread_id):
        subjects.mark_unreachable(transaction, subject)
        subjects.redraw(transaction, subject)


def reopen(transaction: Transaction, thread_id: int) -> None:
    """Bring a thread's stuck boards back in reach, which redraws them and ends any extra day."""
    for subject in stuck_boards(transaction, thread_id):
        row = subjects.board_row_of(transaction, subject)
        assert row.message_id is not None
        subjects.mark_shown(transaction, subject, row.shown_version, row.message_id)
