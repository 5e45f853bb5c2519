"""The numbered record of payments and GM actions, and previews that wait to become one."""

import json
from typing import Any

from bot.engine.members import guest_for
from bot.engine.tavern import Actor, Work
from bot.errors import Refusal
from bot.store import books
from bot.store.records import Entry, Preview
from bot.store.shelves import ENTRIES, MEMBERS, PREVIEWS
from bot.text import limited

PREVIEW_SECONDS = 3600
ENTRIES_PER_PAGE = 10


def record(
    work: Work, actor: Actor, kind: str, detail: str, note: str | None, **about: int | None
) -> Entry:
    entry = Entry(
        server_id=work.server_id,
        number=ENTRIES.next_number(work.connection, work.server_id),
        kind=kind,
        member_id=guest_for(work, actor.user).member.id,
        detail=detail,
        note=limited(note, "A reason or note"),
        at=work.now,
        **about,
    )
    ENTRIES.put(work.connection, entry)
    return entry


def latest(work: Work, before: int | None) -> list[tuple[Entry, int | None]]:
    """A page of entries, newest first, each with its author's user id."""
    return [
        (entry, MEMBERS.one(work.connection, work.server_id, entry.member_id).user_id)
        for entry in books.latest_entries(work.connection, work.server_id, before, ENTRIES_PER_PAGE)
    ]


def hold(work: Work, actor: Actor, kind: str, payload: Any) -> int:
    """Keep a request until it is confirmed, and give the id for its buttons."""
    preview = Preview(
        work.server_id, actor.interaction_id, actor.user.id, kind, work.now, json.dumps(payload)
    )
    PREVIEWS.put(work.connection, preview)
    return preview.id


def waiting(work: Work, actor: Actor, kind: str, preview_id: int) -> Preview:
    preview = PREVIEWS.get(work.connection, work.server_id, preview_id)
    if preview is None or preview.kind != kind or work.now > preview.at + PREVIEW_SECONDS:
        raise Refusal(
            "That preview has been answered already, or is over an hour old. Nothing more was "
            "changed. Run the command again for a new one."
        )
    if preview.user_id != actor.user.id:
        raise Refusal("That preview is somebody else's. Run the command yourself.")
    return preview


def held(work: Work, actor: Actor, kind: str, preview_id: int) -> Any:
    return json.loads(waiting(work, actor, kind, preview_id).payload)


def discard(work: Work, actor: Actor, kind: str, preview_id: int) -> None:
    """This works once, and only for the preview's author, which is what makes Confirm safe."""
    waiting(work, actor, kind, preview_id)
    PREVIEWS.delete(work.connection, server_id=work.server_id, id=preview_id)


def take(work: Work, actor: Actor, kind: str, preview_id: int) -> Any:
    payload = held(work, actor, kind, preview_id)
    discard(work, actor, kind, preview_id)
    return payload
