"""Previews of an import, in which a GM chooses other columns and answers questions."""

from typing import Any, Literal

from bot.engine.core import confirmations
from bot.engine.core.confirmations import Asked
from bot.engine.core.long_jobs.packing import unpack_request
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.moving_in.changes import Answers, Result
from bot.engine.moving_in.import_plan import ImportPlan
from bot.engine.moving_in.imports import IMPORT, request
from bot.errors import Refusal
from bot.rosters.roster import Roster

# A `Result` for purses; who a row is; `Set every purse`; and taking every answer back.
Answer = Literal["set", "add", "leave", "same", "new", "every", "again"]
ALL = 0  # in place of a question's number


def draft(
    transaction: Transaction, actor: Actor, roster: Roster, reason: str | None
) -> Asked[ImportPlan]:
    """Draft a preview. If other columns might mend a refusal, the preview shows it instead."""
    try:
        return confirmations.draft(transaction, actor, IMPORT, request(transaction, roster, reason))
    except Refusal as refusal:
        blocked = request(transaction, roster.blocked_by(refusal), reason)
        return confirmations.draft(transaction, actor, IMPORT, blocked)


def drafted_from(
    transaction: Transaction, actor: Actor, preview_id: int
) -> tuple[Roster, str | None]:
    """A preview's roster, without its rows, and its reason."""
    preview = confirmations.waiting(transaction, actor, IMPORT.kind, preview_id)
    _, reason, *about = unpack_request(preview.payload)
    return Roster.restored([], about[0] if about else None), reason


def answer(
    transaction: Transaction, actor: Actor, preview_id: int, given: Answer, which: int
) -> tuple[Asked[ImportPlan], bool]:
    """Draft the preview that follows an answer to one question, or to `ALL` of its kind.

    Also says whether it was taken. It is not if the questions have changed since they were shown.
    """
    asked, still_stands = confirmations.redraft(transaction, actor, IMPORT, preview_id)
    if not still_stands:
        return asked, False
    answered = _with_answer(asked.plan, given, slice(which - 1, which) if which else slice(None))
    del asked  # so that two vast plans are never held at once
    return confirmations.draft(transaction, actor, IMPORT, answered), True


def _with_answer(plan: ImportPlan, given: Answer, chosen: slice) -> list[Any]:
    answers = Answers() if given == "again" else plan.answers
    if given == "every":
        answers.sets_every_purse = True
    elif given == "new":
        answers.characters |= {each.row.place: None for each in plan.lookalikes[chosen]}
    elif given == "same":
        # Of rows that may be one character, the last is the surest.
        rows = {each.known.character_id: each.row for each in plan.lookalikes[chosen]}
        answers.characters |= {row.place: number for number, row in rows.items()}
    elif given != "again":
        answers.purses |= {each.row.place: Result(given) for each in plan.undecided[chosen]}
    return [plan.roster.rows, plan.reason, plan.roster.about(), [*vars(answers).values()]]
