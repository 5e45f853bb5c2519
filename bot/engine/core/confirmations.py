"""The one way in which anything waits for a Confirm.

A preview is a plan. What was asked for is stored with a digest of that plan, and Confirm plans
again: it acts only if the new plan is the same, and otherwise shows it.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.engine.core.long_jobs.packing import pack_request, unpack_request
from bot.engine.core.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.store.records.servers import ANY_CHARACTER, PREVIEWS, Preview

PREVIEW_SECONDS = 3600


class Plan:
    """What Confirm would do."""

    @property
    def parts(self) -> Iterable[object]:
        """Their `repr` must hold all that its preview says beyond the request, and no more."""
        return [self]

    @property
    def note(self) -> str:
        """What its author typed."""
        return ""

    @property
    def user_ids(self) -> Collection[int]:
        """Whom it concerns, besides its author. Forgetting any of them discards it."""
        return ()

    @property
    def player_keys(self) -> Collection[str]:
        """The players whom it concerns, but knows only by name."""
        return ()


PlanT = TypeVar("PlanT", bound=Plan)
DoneT = TypeVar("DoneT")


@dataclass(frozen=True)
class Question(Generic[PlanT, DoneT]):
    kind: str
    plan: Callable[..., PlanT]  # given a transaction, an actor and the request; changes nothing
    carry_out: Callable[[Transaction, Actor, PlanT], DoneT]


@dataclass(frozen=True)
class Asked(Generic[PlanT]):
    plan: PlanT
    preview: Preview  # its id goes in the buttons


def draft(
    transaction: Transaction, actor: Actor, question: Question[PlanT, Any], request: Sequence[Any]
) -> Asked[PlanT]:
    """Plan, and make the preview for `store_preview`. Only reads, so it may take long.

    The request is stored as JSON, and must plan alike when it is read back.
    """
    plan = question.plan(transaction, actor, *request)
    return _drafted(transaction, actor, question.kind, plan, *pack_request(request))


def _drafted(
    transaction: Transaction, actor: Actor, kind: str, plan: PlanT, payload: str, is_zipped: bool
) -> Asked[PlanT]:
    concerned = [*plan.user_ids, *plan.player_keys, *([ANY_CHARACTER] if is_zipped else [])]
    digest = hashlib.sha256()
    for part in plan.parts:
        digest.update(repr(part).encode())
    preview = Preview(
        server_id=transaction.server_id,
        id=actor.interaction_id,
        user_id=actor.user.id,
        kind=kind,
        at=transaction.now,
        payload=payload,
        digest=digest.hexdigest(),
        note=plan.note,
        user_ids=json.dumps(concerned, ensure_ascii=False),
    )
    return Asked(plan, preview)


def store_preview(transaction: Transaction, actor: Actor, asked: Asked[PlanT]) -> Asked[PlanT]:
    PREVIEWS.add(transaction, asked.preview)
    return asked


def ask(
    transaction: Transaction, actor: Actor, question: Question[PlanT, Any], *request: Any
) -> Asked[PlanT]:
    return store_preview(transaction, actor, draft(transaction, actor, question, request))


def waiting(transaction: Transaction, actor: Actor, kind: str, preview_id: int) -> Preview:
    preview = PREVIEWS.get(transaction, preview_id)
    if preview is None or preview.kind != kind or transaction.now > preview.at + PREVIEW_SECONDS:
        raise Refusal("preview_gone")
    if preview.user_id != actor.user.id:
        raise Refusal("preview_not_yours")
    return preview


def redraft(
    transaction: Transaction, actor: Actor, question: Question[PlanT, Any], preview_id: int
) -> tuple[Asked[PlanT], bool]:
    """The plan as it would be now, and whether that is the one that was shown."""
    shown = waiting(transaction, actor, question.kind, preview_id)
    plan = question.plan(transaction, actor, *unpack_request(shown.payload))
    is_zipped = json.dumps(ANY_CHARACTER) in (shown.user_ids or "")
    asked = _drafted(transaction, actor, question.kind, plan, shown.payload, is_zipped)
    return asked, asked.preview.digest == shown.digest


def discard(transaction: Transaction, actor: Actor, kind: str, preview_id: int) -> None:
    """Delete a preview. Only its author can, and only once."""
    waiting(transaction, actor, kind, preview_id)
    PREVIEWS.delete(transaction, id=preview_id)


def ask_again(
    transaction: Transaction, actor: Actor, old_id: int, asked: Asked[PlanT]
) -> Asked[PlanT]:
    """Show a new plan under a new id, so that a double tap cannot confirm it unread."""
    discard(transaction, actor, asked.preview.kind, old_id)
    return store_preview(transaction, actor, asked)


def confirm(
    transaction: Transaction, actor: Actor, question: Question[PlanT, DoneT], preview_id: int
) -> Asked[PlanT] | DoneT:
    drafted = redraft(transaction, actor, question, preview_id)
    return act_on_redraft(transaction, actor, question, preview_id, *drafted)


def act_on_redraft(
    transaction: Transaction,
    actor: Actor,
    question: Question[PlanT, DoneT],
    preview_id: int,
    asked: Asked[PlanT],
    still_stands: bool,
) -> Asked[PlanT] | DoneT:
    """Carry the plan out, or ask again. Nothing may have been written since `redraft`."""
    if not still_stands:
        return ask_again(transaction, actor, preview_id, asked)
    discard(transaction, actor, question.kind, preview_id)
    return question.carry_out(transaction, actor, asked.plan)
