"""Taking messages from the outbox: what each says by now, and what follows its sending."""

import logging
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from bot.engine.core import outbox, pings, subjects
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log as entries
from bot.engine.honours import seasons
from bot.engine.matches import gms_rulings, results, scene
from bot.engine.moving_in import claims, removing
from bot.engine.tables import following, nights, recaps
from bot.engine.tournaments import news
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.store.queries.subjects import channels_with_messages
from bot.store.records.outbox import OUTBOX, Message
from bot.store.records.subjects import Subject
from bot.store.scope import NO_SERVER
from bot.store.shards import Shard

log = logging.getLogger(__name__)

STALE_SECONDS = 24 * 3600
MOST_TOGETHER = 20  # calls, which is more than one message has room for
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, Refusal)


class Sent(NamedTuple):
    message_id: int
    by_token: bool  # since the channel itself refuses the bot
    links: Mapping[Subject, int | None] = {}  # the message that it gave for each board it called to


class Topic(NamedTuple):
    read: Callable[..., Any]  # given its values: what to say, or `None` if that is no longer true
    sent: Callable[[Transaction, Message, Sent], None] | None = None
    refused: Callable[[Transaction, Message], None] | None = None  # for good
    is_long: bool = False  # to read, so `read_at_length` does that, away from the writer
    # Messages that wait together, and agree in the values with these names, can share one.
    shared_by: tuple[str, ...] | None = None
    join: Callable[[list[Any]], Any] | None = None  # their contents; or else the courier does


class Batch(NamedTuple):
    """The next message for a channel, or several that could share one."""

    messages: list[Message]
    contents: list[Any]
    currency: Currency

    @property
    def content(self) -> Any:
        """What they say as one. Calls are not asked, since each is a line of its own."""
        join = TOPICS[self.messages[0].topic].join
        return join(self.contents) if join else self.contents[0]


async def places_waiting(engine: Engine, shard: Shard) -> list[tuple[int, int]]:
    """Each server and channel that has messages to send."""
    return await engine.scan(NO_SERVER, channels_with_messages, shard)


def tell_of_lost_answer(transaction: Transaction, actor: Actor, entry: int | None) -> None:
    """Say that something went through, when Discord has told its member that it failed."""
    user_id = actor.user.id
    lost = [Fact("answer_was_lost"), *[Fact("entry_was_made", entry=entry)] * bool(entry)]
    outbox.send(transaction, actor.channel_id, outbox.LOST_ANSWER, user=user_id, lost=lost)


def _tell_gms_of_lost_answer(transaction: Transaction, message: Message) -> None:
    user_id, lost = message.values["user"], message.values["lost"]
    told = Fact("lost_in_channel", channel=message.channel_id, user=user_id, lost=lost)
    outbox.notice(transaction, transaction.server.log_channel_id, [told])


def _bring_board_down(transaction: Transaction, line: Message, sent: Sent) -> None:
    """Have a board follow its line down the scene. Where the channel is barred, it stays put."""
    if line.board and not sent.by_token:
        subjects.bring_down(transaction, line.board)


def _follow_result(transaction: Transaction, line: Message, sent: Sent) -> None:
    if line.board and not sent.by_token:
        following.follow_result(transaction, line)


def _note_ping(transaction: Transaction, call: Message, sent: Sent) -> None:
    assert call.board is not None
    prompt, linked_id = call.values["prompt"], sent.links.get(call.board)
    pings.mark_posted(transaction, call.board, sent.message_id, prompt, linked_id)


def _note_claims_post(transaction: Transaction, post: Message, sent: Sent) -> None:
    claims.note_post(transaction, post.channel_id, sent.message_id, **post.values)


def _try_board(transaction: Transaction, call: Message) -> None:
    """Redraw it, which finds out whether it is barred too, and so whether its clock should wait."""
    assert call.board is not None
    subjects.redraw(transaction, call.board)


def _as_stored(_transaction: Transaction, **values: object) -> dict[str, object]:
    return values


TOPICS = {
    outbox.NOTICE: Topic(_as_stored),
    outbox.SCENE_LINE: Topic(scene.read_line, sent=_bring_board_down),
    outbox.RESULT: Topic(results.read_result, sent=_follow_result),
    outbox.RULING_WANTED: Topic(gms_rulings.read_request),
    outbox.BOUTS_CALLED: Topic(
        news.read_call, sent=_bring_board_down, shared_by=("number",), join=news.as_one
    ),
    outbox.TOURNAMENT_ENDED: Topic(news.read_ending, sent=_bring_board_down),
    outbox.CALL: Topic(pings.read_call, sent=_note_ping, refused=_try_board, shared_by=()),
    outbox.LOG_ENTRY: Topic(entries.read_post),
    outbox.CLAIM: Topic(claims.read_post, sent=_note_claims_post),
    outbox.CLAIM_ENDED: Topic(claims.read_ended),
    outbox.ROWS_LEFT: Topic(removing.read_request),
    outbox.SEASON: Topic(seasons.read_post),
    outbox.INVITATION: Topic(nights.read_invitation),
    outbox.RECAP: Topic(recaps.read_recap, is_long=True),
    outbox.BOARD_UNDONE: Topic(_as_stored),
    outbox.LOST_ANSWER: Topic(_as_stored, refused=_tell_gms_of_lost_answer),
}


def _content(transaction: Transaction, message: Message) -> Any:
    if transaction.now > message.at + STALE_SECONDS:
        return None
    try:
        return TOPICS[message.topic].read(transaction, **message.values)
    except _DAMAGE:  # or it would hold up all behind it
        log.exception("Dropping a damaged message for channel %s", message.channel_id)
        return None


def _go_together(first: Message, other: Message) -> bool:
    names = TOPICS[first.topic].shared_by if first.topic in TOPICS else None
    if names is None or other.topic != first.topic:
        return False
    return all(first.values.get(name) == other.values.get(name) for name in names)


def next_batch(transaction: Transaction, channel_id: int) -> Batch:
    """Read what the channel is to get next. A stale message's content is `None`."""
    waiting = OUTBOX.where(transaction, channel_id=channel_id)[:MOST_TOGETHER]
    found = [*takewhile(lambda message: _go_together(waiting[0], message), waiting)] or waiting[:1]
    contents = [each if _is_long(each) else _content(transaction, each) for each in found]
    return Batch(found, contents, transaction.currency)


def _is_long(message: Message) -> bool:
    return message.topic in TOPICS and TOPICS[message.topic].is_long


async def read_at_length(engine: Engine, batch: Batch) -> Batch:
    """Read what `next_batch` has left unread, if anything. Such a message goes alone."""
    if not any(map(_is_long, batch.messages)):
        return batch
    (message,) = batch.messages
    return batch._replace(contents=[await engine.scan(message.server_id, _content, message)])


def remove(
    transaction: Transaction, done: list[Message], sent: Sent | None = None, refused: bool = False
) -> bool:
    """Take out messages that were sent, refused or stale. Gives whether their channel has more."""
    for message in done:
        OUTBOX.delete(transaction, number=message.number, nonce=message.nonce)
        if sent and (follow := TOPICS[message.topic].sent):
            follow(transaction, message, sent)
        elif refused and (make_up := TOPICS[message.topic].refused):
            make_up(transaction, message)
    return bool(OUTBOX.where(transaction, channel_id=done[0].channel_id))
