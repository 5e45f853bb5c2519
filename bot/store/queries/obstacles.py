"""Places where the bot cannot post, and the boards that are stuck there."""

import sqlalchemy as sql

from bot.store.records.servers import Obstacle, obstacles
from bot.store.records.subjects import IN_HAND, Subject, boards
from bot.store.scope import Scope


def every_obstacle(scope: Scope) -> list[Obstacle]:
    return [Obstacle(*row) for row in scope.connection.execute(sql.select(obstacles))]


def stuck_boards(scope: Scope, channel_id: int, most: int) -> list[Subject]:
    """The boards that were posted in a channel, and then could not be brought up to date."""
    query = IN_HAND.where(
        boards.c.server_id == scope.server_id,
        boards.c.channel_id == channel_id,
        boards.c.unreachable,
        boards.c.message_id.is_not(None),
        boards.c.shown_version < boards.c.version,
    )
    rows = scope.connection.execute(query.order_by(boards.c.message_id.desc()).limit(most))
    return sorted(Subject(*row) for row in rows)
