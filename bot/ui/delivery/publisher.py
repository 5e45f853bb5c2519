"""Keeping each board level with its subject, after the commit and whatever Discord does."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Coroutine, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any, TypeVar

from bot.concurrency.background import Background
from bot.engine.core import outbox, pings, subjects
from bot.engine.core.changes import Board, Changes
from bot.engine.core.runner import Engine
from bot.engine.matches.results import Result
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records.subjects import Subject
from bot.ui.cards import board_notes
from bot.ui.delivery import failures
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause, code_of
from bot.ui.delivery.pending_boards import PendingBoard, PendingBoards
from bot.ui.delivery.pings import StalePings
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.traffic import AskedToWait
from bot.ui.stories import result_lines

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = (10, 30, 120)
CATCH_UP_BOARDS = 10
CATCH_UP_SECONDS = 10


def _server_by_server(behind: Iterable[Subject]) -> Iterator[Subject]:
    """Order boards fairly: each server's first, then each one's second, and so on."""
    queues = defaultdict(list)
    for subject in behind:
        queues[subject.server_id].append(subject)
    return filter(None, chain.from_iterable(zip_longest(*queues.values())))


class Publisher:
    """Every commit's boards are redrawn in the background, unless its caller answers with them."""

    def __init__(
        self, engine: Engine, background: Background, sender: Sender, channels: Channels
    ) -> None:
        self._engine = engine
        self._background = background
        self._sender = sender
        self._channels = channels
        self._pings = StalePings(engine, channels)
        self._pending = PendingBoards()
        self.courier = Courier(
            engine, background, channels, self._pending.message_id_of, self._send_after_board
        )
        self._claims: dict[object, list[PendingBoard]] = {}
        engine.listeners.append(self._follow)

    async def post(self, reply: Reply, action: Awaitable[T]) -> T:
        """Answer with the boards that the action makes or brings down."""
        with self._claiming() as claimed:
            result = await action
            for pending in [each for each in claimed if each.is_to_be_posted]:
                claimed.remove(pending)
                async with self._holding(pending, reply):
                    await self._tell(pending)
                    await self._post_anew(pending, reply)
        return result

    async def update(
        self, reply: Reply, pressed_id: int, subject: Subject, action: Awaitable[T]
    ) -> T:
        """Answer a press on that subject by redrawing the message that was pressed."""
        with self._claiming() as claimed:
            try:
                result = await action
            except Refusal:
                # If an edit was lost, the board itself led the player astray: mend it too.
                if await self._is_stale(subject, pressed_id, reply.channel_id):
                    await self._engine.write(subject.server_id, subjects.announce, subject)
                    await self._answer(claimed.pop(0), reply, pressed_id)
                raise
            claimed.sort(key=lambda pending: pending.message_id != pressed_id)
            await self._answer(claimed.pop(0), reply, pressed_id)
        return result

    async def catch_up(self, behind: Iterable[Subject], *, wait_first: bool = False) -> None:
        """Redraw boards that are behind, slowly enough not to crowd out the players."""
        waiting = _server_by_server(behind)
        while batch := list(islice(waiting, CATCH_UP_BOARDS)):
            if wait_first:
                await self._background.sleep(CATCH_UP_SECONDS)
            wait_first = True
            for subject in batch:
                self._background.spawn(self._retry(subject, attempt=0))

    def _follow(self, changes: Changes) -> None:
        claimed, entered = self._claims.get(changes.caller), {}
        old_pings = [*changes.outdated_pings]
        for board in changes.boards.values():
            pending = entered[board.subject] = self._pending.enter(board)
            pending.is_brought_down |= board.subject in changes.brought_down
            pending.left_behind += changes.left_behind.get(board.subject, [])
            old_pings += [board.row] * board.has_stale_ping
            if claimed is None:
                self._show_later(pending)
            else:
                claimed.append(pending)
        for message in changes.messages:
            if message.topic in (outbox.SCENE_LINE, outbox.RESULT) and message.board in entered:
                entered[message.board].has_lines = True
            else:
                self.courier.send_later(message.server_id, message.channel_id)
        for row in old_pings:
            assert row.ping_id is not None
            self._background.spawn(self._pings.revise(row.server_id, row.channel_id, row.ping_id))

    @contextmanager
    def _claiming(self, attempt: int = 0) -> Iterator[list[PendingBoard]]:
        """Hold back the boards of this task's commits. Those that it leaves are shown later."""
        task = asyncio.current_task()
        claimed = self._claims[task] = []
        try:
            yield claimed
        finally:
            for pending in self._claims.pop(task):
                self._show_later(pending, attempt)

    @asynccontextmanager
    async def _holding(self, pending: PendingBoard, reply: Reply) -> AsyncIterator[PendingBoard]:
        try:
            if pending.lock.locked():
                await reply.defer()
            async with pending.lock:
                yield pending
        finally:
            self._pending.leave(pending)

    async def _is_stale(self, subject: Subject, pressed_id: int, channel_id: int | None) -> bool:
        row = await self._engine.read(subject.server_id, subjects.board_row_of, subject)
        is_stale = row.shown_version < row.version or pressed_id != row.message_id
        return is_stale and row.channel_id == channel_id and row.subject not in self._pending

    async def _answer(self, pending: PendingBoard, reply: Reply, pressed_id: int) -> None:
        async with self._holding(pending, reply):
            is_old = pressed_id < (pending.message_id or 0)
            if pending.has_lines or pending.is_brought_down or is_old:
                await reply.defer()  # what follows may wait for the channel
            await self._tell(pending)
            if pending.is_brought_down:
                await self._post_anew(pending, None)
            elif is_old:
                await self._show(pending, None, pending.message_id)
            elif pending.is_behind:
                await self._show(pending, reply, pressed_id)
            else:
                await reply.defer()
        if is_old:
            await reply.delete_pressed()

    async def _tell(self, pending: PendingBoard) -> None:
        """Wait for the board's lines. Each that is posted asks for the board to be brought down."""
        while pending.has_lines:
            pending.has_lines = False
            await self.courier.flush(pending.board.row.server_id, pending.board.row.channel_id)

    async def _post_anew(self, pending: PendingBoard, reply: Reply | None) -> None:
        old_id, pending.is_brought_down = pending.message_id, False
        results, pending.left_behind = pending.left_behind, []
        pending.is_being_posted = True
        try:
            await self._show(pending, reply, None)
        finally:
            pending.is_being_posted = False
        if old_id and old_id != pending.message_id:
            self._background.spawn(self._remove_old(pending, old_id, results))

    async def _remove_old(self, pending: PendingBoard, old_id: int, results: list[Result]) -> None:
        row = pending.board.row
        async with self._channels.turn(row.server_id, row.channel_id):
            if results:
                write = partial(result_lines.left_behind, results)
                await self._channels.try_rewrite(row.channel_id, old_id, write)
            elif not await self._channels.try_delete(row.channel_id, old_id):
                note = partial(board_notes.moved, pending.board, pending.message_id)
                await self._channels.try_rewrite(row.channel_id, old_id, note)

    def _spawn_for(self, pending: PendingBoard, work: Coroutine[Any, Any, None]) -> None:
        self._background.spawn(work).add_done_callback(lambda _: self._pending.leave(pending))

    def _show_later(self, pending: PendingBoard, attempt: int = 0) -> None:
        self._spawn_for(pending, self._redraw(pending, attempt))

    async def _redraw(self, pending: PendingBoard, attempt: int) -> None:
        async with pending.lock:
            row = pending.board.row
            if not pending.is_due:
                return
            is_edit = not (pending.has_lines or pending.is_brought_down)
            if is_edit and self._sender.has_token(row.subject, pending.message_id):
                await self._bring_level(pending, attempt)
                return
        # The board is free while it waits, so a press can redraw it by its own token meanwhile.
        async with self._channels.turn(row.server_id, row.channel_id), pending.lock:
            await self._bring_level(pending, attempt)

    async def _bring_level(self, pending: PendingBoard, attempt: int = 0) -> None:
        await self._tell(pending)
        if pending.is_due and pending.is_brought_down:
            await self._post_anew(pending, None)
        elif pending.is_due:
            await self._show(pending, None, pending.message_id, attempt)

    def _send_after_board(self, board: Board) -> bool:
        """Say whether a board is moving. If so, the outbox goes on once it has arrived."""

        async def post_then_send(pending: PendingBoard) -> None:
            async with pending.lock:
                await self._bring_level(pending)
            self.courier.send_later(board.row.server_id, board.row.channel_id)

        if is_moving := self._pending.is_moving(board.subject):
            pending = self._pending.enter(board)
            self._spawn_for(pending, post_then_send(pending))
        return is_moving

    async def _retry(self, subject: Subject, attempt: int, after_seconds: float = 0) -> None:
        if after_seconds:
            await self._background.sleep(after_seconds)
        with self._claiming(attempt):
            announce = partial(self._engine.write, subject.server_id, subjects.announce, subject)
            await self._background.persist("A redraw", announce)

    async def _show(
        self, pending: PendingBoard, reply: Reply | None, message_id: int | None, attempt: int = 0
    ) -> None:
        board = pending.board
        version = board.row.version
        try:
            pending.message_id = await self._sender.deliver(board, message_id, reply)
        except AskedToWait:
            self._show_later(self._pending.enter(pending.board), attempt)
            return
        except DELIVERY_ERRORS as error:
            await self._failed(pending, error, attempt)
            return
        pending.shown_version = version
        self._background.spawn(self._record(self._pending.enter(pending.board), pending.message_id))

    async def _record(self, pending: PendingBoard, message_id: int) -> None:
        subject = pending.board.subject

        async def attempt() -> None:
            # The newest, so that a later try cannot undo a later record.
            shown = pending.shown_version, pending.message_id or message_id
            await self._engine.write(subject.server_id, pings.mark_board_shown, subject, *shown)

        try:
            await self._background.persist("Recording a board", attempt)
        finally:
            self._pending.leave(pending)

    async def _failed(self, pending: PendingBoard, error: Exception, attempt: int) -> None:
        board, subject = pending.board, pending.board.subject
        permission = failures.permission_behind(code_of(error))
        why = f"the bot needs {permission}" if permission else cause(error)
        if failures.is_passing(error) and attempt < len(RETRY_SECONDS):
            log.warning("Could not show %s yet: %s", subject, why)
            self._background.spawn(self._retry(subject, attempt + 1, RETRY_SECONDS[attempt]))
            return
        log.warning("Gave up showing %s: %s", subject, why)
        if failures.is_passing(error) and pending.message_id:
            return  # the next move, or the next start, tries again
        title, channel_id = board.shown.title, board.row.channel_id
        barred = Fact("board_is_barred", title=title, channel=channel_id, permission=permission)
        report = barred if permission else None
        await self._engine.write(subject.server_id, subjects.mark_unreachable, subject, report)
