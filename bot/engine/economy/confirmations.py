"""Requests that wait for their author's Confirm."""

import json
from typing import Any

from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.store.records import Preview
from bot.store.rows import PREVIEWS

PREVIEW_SECONDS = 3600


def hold(transaction: Transaction, actor: Actor, kind: str, payload: Any) -> int:
    """Keep a request until it is confirmed, and give the id for its buttons."""
    preview = Preview(
        transaction.server_id,
        actor.interaction_id,
        actor.user.id,
        kind,
        transaction.now,
        json.dumps(payload),
    )
    PREVIEWS.add(transaction, preview)
    return preview.id


def waiting(transaction: Transaction, actor: Actor, kind: str, preview_id: int) -> Preview:
    preview = PREVIEWS.get(transaction, preview_id)
    if preview is None or preview.kind != kind or transaction.now > preview.at + PREVIEW_SECONDS:
        raise Refusal("preview_gone")
    if preview.user_id != actor.user.id:
        raise Refusal("preview_not_yours")
    return preview


def held(transaction: Transaction, actor: Actor, kind: str, preview_id: int) -> Any:
    return json.loads(waiting(transaction, actor, kind, preview_id).payload)


def discard(transaction: Transaction, actor: Actor, kind: str, preview_id: int) -> None:
    """This works once, and only for the preview's author, which is what makes Confirm safe."""
    waiting(transaction, actor, kind, preview_id)
    PREVIEWS.delete(transaction, id=preview_id)


def take(transaction: Transaction, actor: Actor, kind: str, preview_id: int) -> Any:
    payload = held(transaction, actor, kind, preview_id)
    discard(transaction, actor, kind, preview_id)
    return payload
