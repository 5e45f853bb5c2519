"""The tables. Amounts are hundredths of a mina; times are Unix seconds.

Members, characters, matches and entries are numbered within their server, so that one server's
rows cannot be reached by another's numbers. A Discord user id is stored once, in `members`.
"""

from typing import Any

import sqlalchemy as sql
from sqlalchemy import BigInteger, Boolean, Double, Integer, LargeBinary, Text

metadata = sql.MetaData()


def _clustered(name: str, *parts: Any) -> sql.Table:
    """Stored in key order, which spares SQLite a second tree to write at each commit."""
    return sql.Table(name, metadata, *parts, sqlite_with_rowid=False)


def _key(name: str, kind: Any = Integer) -> sql.Column[Any]:
    return sql.Column(name, kind, primary_key=True, autoincrement=False)


def _server_key() -> sql.Column[Any]:
    return _key("server_id", BigInteger)


def _subject_key() -> list[sql.Column[Any]]:
    return [_server_key(), _key("kind", Text), _key("number")]


def _required(name: str, kind: Any) -> sql.Column[Any]:
    return sql.Column(name, kind, nullable=False)


def _counter(name: str, kind: Any) -> sql.Column[Any]:
    return sql.Column(name, kind, nullable=False, server_default="0")


def _refers(column: str, table: str, to: str) -> sql.ForeignKeyConstraint:
    return sql.ForeignKeyConstraint(["server_id", column], [f"{table}.server_id", f"{table}.{to}"])


def _partial_index(name: str, *columns: str, where: str) -> sql.Index:
    return sql.Index(name, *columns, sqlite_where=sql.text(where), postgresql_where=sql.text(where))


def is_purse(side: str) -> sql.TextClause:
    """Only purses' transfers are indexed, and a query must say this to use the index."""
    return sql.text(f"substr({side}, 1, 6) = 'purse:'")


# As with `is_purse`, a query must say these word for word to use their indexes.
IS_OPEN = sql.text("status IN ('lobby', 'playing')")
IS_IN_HAND = sql.text("(shows_clock OR shown_version < version)")

facts = sql.Table("facts", metadata, _key("name", Text), _required("value", Text))

interactions = _clustered("interactions", _key("id", BigInteger), _required("at", Double))

servers = sql.Table(
    "servers",
    metadata,
    _server_key(),
    _required("rules", Text),
    sql.Column("gm_role_id", BigInteger),
    sql.Column("log_channel_id", BigInteger),
    sql.Column("dealer_name", Text),
    sql.Column("removed_at", Double),
    sql.Column("fingerprint_key", Text),
    sql.Column("dealer_portrait", LargeBinary),
    sql.Column("staff_role_id", BigInteger),
    sql.Column("held_for", Text),
)

instalments = sql.Table(
    "instalments",
    metadata,
    _server_key(),
    _key("number"),
    _required("entry_number", Integer),
    _required("work", Text),
    _required("arguments", Text),
)

members = sql.Table(
    "members",
    metadata,
    _server_key(),
    _key("id"),
    sql.Column("user_id", BigInteger),
    sql.Column("active_character_id", Integer),
    sql.Column("next_seed", Text),
    sql.Column("stipend_at", Double),
    sql.Column("break_until", Double),
    sql.Column("loss_cap", BigInteger),
    sql.Column("next_loss_cap", BigInteger),
    sql.Column("next_loss_cap_at", Double),
    _counter("borne", BigInteger),
    _counter("closed_purse", BigInteger),
    _counter("switched_after", Integer),
    sql.Column("next_luck", Text),
    _counter("advance", BigInteger),
    sql.Column("hidden", Boolean, nullable=False, server_default=sql.false()),
    sql.Index("members_by_user", "server_id", "user_id", unique=True),
)

forgotten = _clustered(
    "forgotten",
    _server_key(),
    _key("fingerprint", Text),
    sql.Column("break_until", Double),
)

characters = sql.Table(
    "characters",
    metadata,
    _server_key(),
    _key("id"),
    _required("member_id", Integer),
    _required("name", Text),
    _required("follows_member", Boolean),
    _required("retired", Boolean),
    sql.Column("heir_id", Integer),
    sql.Column("portrait", LargeBinary),
    sql.Column("hidden", Boolean, nullable=False, server_default=sql.false()),
    _refers("member_id", "members", "id"),
    sql.Index("characters_by_member", "server_id", "member_id", "retired"),
)

kept_characters = _clustered(
    "kept_characters",
    _server_key(),
    _key("member_id"),
    _key("channel_id", BigInteger),
    _required("character_id", Integer),
    _required("switched_after", Integer),
)

sheet_rows = sql.Table(
    "sheet_rows",
    metadata,
    _server_key(),
    _key("character_id"),
    _required("name", Text),
    _required("player", Text),
    _required("player_key", Text),
    _required("told", Boolean),
    sql.Column("entry_number", Integer),
    sql.Column("claimed_by", Integer),
    sql.Column("search_key", Text, nullable=False, server_default=""),
    sql.Index("sheet_rows_by_player", "server_id", "player_key"),
)

claims = _clustered(
    "claims",
    _server_key(),
    _key("member_id"),
    _key("character_id"),
    _required("username", Text),
    _required("at", Double),
)

answered_claims = _clustered(
    "answered_claims",
    _server_key(),
    _key("member_id"),
    _key("character_id"),
    _required("advance_returned", BigInteger),
)

former_owners = _clustered(
    "former_owners", _server_key(), _key("member_id"), _key("character_id"), _required("name", Text)
)

accounts = _clustered(
    "accounts",
    _server_key(),
    _key("name", Text),
    sql.Column("character_id", Integer),
    _required("balance", BigInteger),
    sql.CheckConstraint("balance >= 0 OR name IN ('house', 'mint')", name="no_overdraft"),
    _partial_index("richest", "server_id", "balance", where="character_id IS NOT NULL"),
)

transfers = sql.Table(
    "transfers",
    metadata,
    sql.Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _required("server_id", BigInteger),
    _required("key", Text),
    _required("source", Text),
    _required("target", Text),
    _required("amount", BigInteger),
    _required("source_balance", BigInteger),
    _required("target_balance", BigInteger),
    _required("reason", Text),
    sql.Column("actor_id", Integer),
    sql.Column("match_number", Integer),
    sql.Column("entry_number", Integer),
    _required("at", Double),
    sql.CheckConstraint("amount > 0 AND source <> target", name="moves_something"),
    sql.Index("transfers_once", "server_id", "key", unique=True),
    _partial_index("transfers_out", "server_id", "source", "id", where=is_purse("source").text),
    _partial_index("transfers_in", "server_id", "target", "id", where=is_purse("target").text),
    _partial_index(
        "transfers_by_entry", "server_id", "entry_number", where="entry_number IS NOT NULL"
    ),
)

entries = sql.Table(
    "entries",
    metadata,
    _server_key(),
    _key("number"),
    _required("kind", Text),
    _required("member_id", Integer),
    _required("detail", Text),
    _required("note", Text),
    _required("at", Double),
    sql.Column("undone_by", Integer),
    sql.Column("match_number", Integer),
    sql.Column("dealer_member_id", Integer),
)

previews = sql.Table(
    "previews",
    metadata,
    _server_key(),
    _key("id", BigInteger),
    _required("user_id", BigInteger),
    _required("kind", Text),
    _required("at", Double),
    _required("payload", Text),
    sql.Column("digest", Text),
    sql.Column("note", Text),
    sql.Column("user_ids", Text),
)

parties = _clustered(
    "parties",
    _server_key(),
    _key("member_id"),
    _key("kind", Text),
    _key("number"),
    _required("at", Double),
)

tables = sql.Table(
    "tables",
    metadata,
    _server_key(),
    _key("number"),
    _required("channel_id", BigInteger),
    _required("game", Text),
    _required("is_standing", Boolean),
    _required("by_staff", Boolean),
    _required("high", Boolean),
    sql.Column("closes_at", Double),
    _required("closed", Boolean),
    sql.Column("dealer_id", Integer),
    _counter("shift", Integer),
    _counter("misses", Integer),
    sql.Column("bank_id", Integer),
    _counter("bank_cut", Integer),
    _counter("house_cut", Integer),
    sql.Column("cuts", Text, nullable=False, server_default="{}"),
    sql.Column("latest_round", Integer),
    sql.Column("next_round", Integer),
    _counter("rounds_begun", Integer),
    sql.Column("waiting_for", Text),
    sql.Column("shown_terms", Text),
    sql.Column("pace", Text),
    sql.Column("covers_threads", Boolean, nullable=False, server_default=sql.false()),
    sql.Column("in_forum", Boolean, nullable=False, server_default=sql.false()),
    sql.Column("terms_from", Integer),
    sql.Index("tables_by_place", "server_id", "closed", "channel_id", "game"),
)

matches = sql.Table(
    "matches",
    metadata,
    _server_key(),
    _key("number"),
    _required("game", Text),
    _required("channel_id", BigInteger),
    _required("opener_id", Integer),
    _required("seed", Text),
    _required("opened_at", Double),
    _required("format", Integer),
    _required("terms", Text),
    _required("rules", Text),
    _required("status", Text),
    sql.Column("state", Text),
    _required("misses", Text),
    _required("remark", Text),
    sql.Column("dealer_id", Integer),
    sql.Column("opponent_id", Integer),
    _required("wagers_placed", Integer),
    _required("moves_played", Integer),
    _required("dice_rolled", Integer),
    _required("prompt", Integer),
    sql.Column("bank_id", Integer),
    sql.Column("options", Text, nullable=False, server_default="{}"),
    sql.Column("table_number", Integer),
    sql.Column("shift", Integer),
    sql.Column("is_round", Boolean, nullable=False, server_default=sql.false()),
    sql.Column("finished_at", Double),
    sql.Column("caption", Text),
    sql.Column("referee_id", Integer),
    sql.Column("referee_name", Text),
    _partial_index(
        "matches_by_finish",
        "server_id",
        "channel_id",
        "finished_at",
        where="finished_at IS NOT NULL",
    ),
    _partial_index(
        "matches_by_shift", "server_id", "table_number", "shift", where="shift IS NOT NULL"
    ),
    _partial_index("open_matches", "server_id", "number", where=IS_OPEN.text),
)

boards = _clustered(
    "boards",
    *_subject_key(),
    _required("channel_id", BigInteger),
    sql.Column("message_id", BigInteger),
    _required("version", Integer),
    _required("shown_version", Integer),
    _required("shows_clock", Boolean),
    _required("unreachable", Boolean),
    sql.Column("ping_id", BigInteger),
    sql.Column("ping_prompt", Integer),
    _partial_index("boards_in_hand", "server_id", "version", where=IS_IN_HAND.text),
)

obstacles = _clustered(
    "obstacles", _server_key(), _key("place_id", BigInteger), _required("kind", Text)
)

timers = _clustered(
    "timers",
    *_subject_key(),
    _required("due_at", Double),
    sql.Column("remind_at", Double),
    sql.Column("seconds", Double),
)

wagers = sql.Table(
    "wagers",
    metadata,
    _server_key(),
    _key("match_number"),
    _key("position"),
    _required("seat", Integer),
    sql.Column("member_id", Integer),
    sql.Column("character_id", Integer),
    _required("stake", BigInteger),
    sql.Column("luck", Text),
    sql.Column("result", Text),
    _required("returned", BigInteger),
    sql.Column("balance_after", BigInteger),
    sql.Column("settled_at", Double),
    _required("voided", Boolean),
    sql.Column("rematch", Integer),
    _required("role", Text),
    sql.CheckConstraint("stake >= 0 AND returned >= 0", name="no_negative_wager"),
    _refers("match_number", "matches", "number"),
    sql.Index("wagers_by_member", "server_id", "member_id", "settled_at"),
)

journal = _clustered(
    "journal",
    _server_key(),
    _key("match_number"),
    _key("step"),
    _required("seat", Integer),
    _required("move", Text),
    sql.Column("member_id", Integer),
    _required("dice", Text),
    _required("at", Double),
    _refers("match_number", "matches", "number"),
)

standings = _clustered(
    "standings",
    _server_key(),
    _key("character_id"),
    _key("game", Text),
    _required("net", BigInteger),
    sql.Index("best_standings", "server_id", "game", "net"),
)
