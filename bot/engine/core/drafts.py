"""What was typed into a form and refused. It is kept, so that Edit can bring it back."""

from dataclasses import dataclass
from typing import Any

from bot.engine.core import confirmations
from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.long_jobs.packing import unpack_request
from bot.engine.core.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.store.records.servers import PREVIEWS


@dataclass(frozen=True)
class _Draft(Plan):
    text: str


_KEEPING = Question("draft", lambda _transaction, _actor, text: _Draft(text), lambda *_: None)


def keep(transaction: Transaction, actor: Actor, text: str) -> int:
    """Store the text as a preview that nothing confirms, and give its id."""
    return confirmations.ask(transaction, actor, _KEEPING, text).preview.id


def text_of(
    transaction: Transaction, user_id: int, preview_id: int, *questions: Question[Any, Any]
) -> str:
    """Read the user's draft, or their preview of one of these questions, even if it has expired."""
    preview, kinds = (
        PREVIEWS.get(transaction, preview_id),
        [it.kind for it in (_KEEPING, *questions)],
    )
    if preview is None or preview.user_id != user_id or preview.kind not in kinds:
        raise Refusal("preview_gone")
    text: str = unpack_request(preview.payload)[0]
    return text
