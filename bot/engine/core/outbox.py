"""Saying something in a channel. It is stored by this commit, and sent after it, in order."""

from collections.abc import Iterable, Sequence
from uuid import uuid4

from bot.engine.core.transaction import Transaction
from bot.facts import Fact, to_json
from bot.store.records.outbox import OUTBOX, Message

# Topics. They are stored, as are the names of their values.
NOTICE, SCENE_LINE, CALL = "notice", "line", "call"
RESULT, RULING_WANTED = "result", "ruling wanted"
BOUTS_CALLED, TOURNAMENT_ENDED = "bouts called", "tournament ended"
LOG_ENTRY, CLAIM, LOST_ANSWER = "entry", "claim", "lost answer"
CLAIM_ENDED, ROWS_LEFT = "claim ended", "rows left"
SEASON = "season"
INVITATION, RECAP = "invitation", "recap"
BOARD_UNDONE = "board undone"
LONGEST_NONCE = 25


def send(
    transaction: Transaction,
    channel_id: int | None,
    topic: str,
    naming: Iterable[int] = (),
    **values: object,
) -> None:
    """Store a message for that channel, if there is one, such as the log channel.

    `naming` is the characters whose names are in its values. Erasing any of them discards it.
    """
    if channel_id is None:
        return
    message = Message(
        server_id=transaction.server_id,
        number=OUTBOX.next_number(transaction),
        channel_id=channel_id,
        nonce=uuid4().hex[:LONGEST_NONCE],
        topic=topic,
        detail=to_json(values),
        character_ids="".join(f" {each} " for each in naming),
        at=transaction.now,
    )
    OUTBOX.add(transaction, message)
    transaction.changes.messages.append(message)


def notice(
    transaction: Transaction,
    channel_id: int | None,
    lines: Sequence[Fact],
    naming: Iterable[int] = (),
) -> None:
    """Send a sentence for each fact. Any `name` or `names` is left out if AutoMod objects."""
    send(transaction, channel_id, NOTICE, naming, lines=lines)
