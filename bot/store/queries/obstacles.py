"""Places where the bot cannot post, and the boards that are stuck there."""

import sqlalchemy as sql

from bot.store.queries.subjects import subjects_from
from bot.store.records.servers import Obstacle, obstacles
from bot.store.records.subjects import IN_HAND, Subject, boards
from bot.store.scope import Scope


def every_obstacle(scope: Scope) -> list[Obstacle]:
    return [Obstacle(*row) for row in scope.connection.execute(sql.select(obstacles))]


def _posted_in(scope: Scope, channel_id: int) -> sql.Select[int, str, int]:
    return IN_HAND.where(
        boards.c.server_id == scope.server_id,
        boards.c.channel_id == channel_id,
        boards.c.message_id.is_not(None),
    )


def boards_in_play(scope: Scope, channel_id: int) -> list[Subject]:
    """The boards in a channel that show a clock or are behind, and are thought to be in reach."""
    query = _posted_in(scope, channel_id).where(~boards.c.unreachable)
    return subjects_from(scope, query)


def stuck_boards(scope: Scope, channel_id: int, most: int | None = None) -> list[Subject]:
    """The boards that were posted in a channel, and then could not be brought up to date."""
    is_behind = boards.c.shown_version < boards.c.version
    query = _posted_in(scope, channel_id).where(boards.c.unreachable, is_behind)
    return subjects_from(scope, query.order_by(boards.c.message_id.desc()).limit(most))
