"""Servers, and what the bot keeps about its own work in them."""

from dataclasses import dataclass

import sqlalchemy as sql

from bot.store.rows import DiscordId, Rows, declare

# What a server can be held for. A plan's hold ends in the id of its interaction.
PLANNING, WRITING, PURGING = "plan:", "instalments", "purge"
ANY_CHARACTER = "ANY CHARACTER"  # among those concerned, if a payload cannot be searched for names


@dataclass
class Server:
    server_id: DiscordId
    rules: str = "{}"  # JSON: the settings that its GMs have changed
    gm_role_id: DiscordId | None = None
    log_channel_id: DiscordId | None = None
    dealer_name: str | None = None
    removed_at: float | None = None
    fingerprint_key: str | None = None  # made when its first member is forgotten
    dealer_portrait: bytes | None = None
    staff_role_id: DiscordId | None = None
    held_for: str | None = None  # a long job, which all else in the server waits for
    season: int = 1  # the number of the present one


@dataclass
class OwnGame:
    server_id: DiscordId
    name: str
    definition: str  # JSON
    card: str  # as its GM wrote it


@dataclass
class Instalment:
    """Part of what an entry does. It is decided, and has only to be written."""

    server_id: DiscordId
    number: int
    entry_number: int
    work: str
    arguments: str  # JSON


@dataclass
class Preview:
    """Something that waits for its author's Confirm."""

    server_id: DiscordId
    id: DiscordId
    user_id: DiscordId
    kind: str
    at: float
    payload: str  # what was asked for: JSON, zipped if it is long
    digest: str | None = None  # of what was shown
    note: str | None = None
    user_ids: str | None = None  # JSON: whom it concerns


@dataclass
class Obstacle:
    """Something that keeps the bot from posting, which it has told somebody how to mend."""

    server_id: DiscordId
    place_id: DiscordId  # a channel, a thread, or the server itself
    kind: str


@dataclass
class ActedOn:
    """An interaction that has had its effect, and must not have it twice."""

    id: DiscordId
    at: float


@dataclass
class Memo:
    """Something that the bot remembers about itself."""

    name: str
    value: str


SERVERS = Rows("servers", Server, "server_id")
OWN_GAMES = Rows("own_games", OwnGame, "server_id name")
INSTALMENTS = Rows("instalments", Instalment, "server_id number")
PREVIEWS = Rows("previews", Preview, "server_id id")
OBSTACLES = Rows("obstacles", Obstacle, "server_id place_id")
interactions = declare("interactions", ActedOn, "id")
memos = declare("memos", Memo, "name")
servers, instalments = SERVERS.table, INSTALMENTS.table
previews, obstacles = PREVIEWS.table, OBSTACLES.table
HALF_PURGED = sql.select(servers.c.server_id).where(servers.c.held_for == PURGING)
