"""Previews of an import, in which a GM can choose other columns."""

from bot.engine.core import confirmations
from bot.engine.core.confirmations import Asked
from bot.engine.core.long_jobs.memory import unpack_request
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.moving_in.imports import IMPORT, ImportPlan, request
from bot.errors import Refusal
from bot.rosters.roster import Roster


def draft(
    transaction: Transaction, actor: Actor, roster: Roster, reason: str | None
) -> Asked[ImportPlan]:
    """Draft a preview. If other columns might mend a refusal, the preview shows it instead."""
    try:
        return confirmations.draft(transaction, actor, IMPORT, request(transaction, roster, reason))
    except Refusal as refusal:
        blocked = request(transaction, roster.blocked_by(refusal), reason)
        return confirmations.draft(transaction, actor, IMPORT, blocked)


def shown(transaction: Transaction, actor: Actor, preview_id: int) -> tuple[Roster, str | None]:
    """What a preview was drafted from, without its rows."""
    preview = confirmations.waiting(transaction, actor, IMPORT.kind, preview_id)
    _, reason, *about = unpack_request(preview.payload)
    return Roster.restored([], about[0] if about else None), reason
