"""Keeping each board level with its match, after the commit and whatever Discord does."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from bot.engine import boards
from bot.engine.admin import settings
from bot.engine.matches.view import MatchKey, MatchView, view_match
from bot.engine.runner import Engine
from bot.engine.scheduler import Scheduler
from bot.errors import AlehouseError
from bot.store.records import Status
from bot.text import moment
from bot.ui.boards.frame import title
from bot.ui.card import GREY, Card, link
from bot.ui.delivery import failures
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import Sender

log = logging.getLogger(__name__)

RETRY_SECONDS = (10, 30, 120)
MOST_IN_BACKGROUND = 10
CATCH_UP_BOARDS = 10
CATCH_UP_SECONDS = 10


@dataclass
class _Slot:
    """A board that somebody is updating. One update runs at a time, with the newest scene."""

    match: MatchView
    message_id: int | None = None
    shown_version: int = -1
    users: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def offer(self, match: MatchView) -> None:
        if match.version >= self.match.version:
            self.match = match
        # Ids grow with time, and of two boards for one match the newer is the real one.
        self.message_id = max(self.message_id or 0, match.message_id or 0) or None


def moved(match: MatchView, message_id: int | None) -> Card:
    place = link(match.key.server_id, match.channel_id, message_id)
    return Card(f"{title(match)} has moved [further down]({place}).", GREY)


class Publisher:
    def __init__(self, engine: Engine, sender: Sender) -> None:
        self.clocks = Scheduler(engine, self._announce)
        self._engine = engine
        self._sender = sender
        self._slots: dict[MatchKey, _Slot] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._background = asyncio.Semaphore(MOST_IN_BACKGROUND)

    async def close(self) -> None:
        """Whatever is cut short here is caught up at the next start."""
        await self.clocks.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._sender.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            if isinstance(error, AlehouseError):
                log.error("Background work could not use the database: %s", error)
            elif error:
                log.error("Background work failed", exc_info=error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    async def post(self, match: MatchView, reply: Reply) -> None:
        """Answer with the board, and retire the one that the match had."""
        self.clocks.follow(match)
        async with self._holding(match, reply) as slot:
            old_id = slot.message_id
            await self._update(slot, reply, None)
            if old_id and old_id != slot.message_id:
                await self.try_edit(match.channel_id, old_id, moved(match, slot.message_id))

    async def update(self, match: MatchView, reply: Reply, pressed_id: int) -> None:
        """Answer a press by redrawing the board that it was on."""
        self.clocks.follow(match)
        async with self._holding(match, reply) as slot:
            if pressed_id < (slot.message_id or 0):
                await self._update(slot, None, slot.message_id)
                await reply.update(moved(match, slot.message_id))
            elif slot.shown_version < slot.match.version:
                await self._update(slot, reply, pressed_id)
            else:
                await reply.defer()

    def refresh(self, match: MatchView) -> None:
        """Redraw a board that somebody has changed from elsewhere."""
        self.clocks.follow(match)
        self._announce(match)

    def is_busy(self, key: MatchKey) -> bool:
        return key in self._slots

    async def catch_up(self, keys: Iterable[MatchKey], *, wait_first: bool = False) -> None:
        """Redraw boards that are behind, slowly enough not to crowd out the players."""
        waiting = iter(keys)
        while batch := list(islice(waiting, CATCH_UP_BOARDS)):
            if wait_first:
                await self.clocks.sleep(CATCH_UP_SECONDS)
            wait_first = True
            for key in batch:
                self.spawn(self._retry(key, attempt=0))

    async def tell_gms(self, server_id: int, text: str) -> str | None:
        """Post in the log channel, if there is one. Gives the reason if that fails."""
        channel_id = (await self._engine.read(server_id, settings.settings)).log_channel_id
        try:
            if channel_id:
                await self._sender.post(channel_id, Card(text))
        except DELIVERY_ERRORS as error:
            log.warning("Could not post in server %s's log channel: %s", server_id, cause(error))
            permission = failures.permission_behind(error)
            fix = f"Give me {permission} there" if permission else "Check it with `/gm setup`"
            return f"I could not post this in <#{channel_id}>. {fix}."
        return None

    async def try_edit(self, channel_id: int, message_id: int, card: Card) -> None:
        """For a message that is only a courtesy."""
        try:
            await self._sender.edit(channel_id, message_id, card)
        except DELIVERY_ERRORS as error:
            log.info("Left message %s as it was: %s", message_id, cause(error))

    def _enter(self, match: MatchView) -> _Slot:
        slot = self._slots.setdefault(match.key, _Slot(match))
        slot.offer(match)
        slot.users += 1
        return slot

    def _leave(self, slot: _Slot) -> None:
        slot.users -= 1
        if not slot.users:
            del self._slots[slot.match.key]

    @asynccontextmanager
    async def _holding(self, match: MatchView, reply: Reply) -> AsyncIterator[_Slot]:
        slot = self._enter(match)
        try:
            if slot.lock.locked():
                await reply.defer()
            async with slot.lock:
                yield slot
        finally:
            self._leave(slot)

    def _announce(self, match: MatchView, attempt: int = 0) -> None:
        """Redraw in the background."""

        async def redraw() -> None:
            # The lock comes first, so that one stalled board holds one place and no more.
            async with slot.lock, self._background:
                if max(slot.shown_version, match.shown_version) < slot.match.version:
                    await self._update(slot, None, slot.message_id, attempt)
                if match.remind and slot.match.prompt == match.prompt:
                    await self._remind(match, slot.message_id)

        if not match.unreachable:
            # Entered at once: the slot may know of a board that this scene does not.
            slot = self._enter(match)
            self.spawn(redraw()).add_done_callback(lambda _: self._leave(slot))

    async def _retry(self, key: MatchKey, attempt: int, after_seconds: float = 0) -> None:
        if after_seconds:
            await self.clocks.sleep(after_seconds)
        # Through the writer, so that this scene is in order with every other.
        self._announce(await self._engine.write(key.server_id, view_match, key.number), attempt)

    async def _update(
        self, slot: _Slot, reply: Reply | None, message_id: int | None, attempt: int = 0
    ) -> None:
        match = slot.match
        try:
            slot.message_id = await self._sender.deliver(match, message_id, reply)
        except DELIVERY_ERRORS as error:
            await self._failed(slot, error, attempt)
            return
        slot.shown_version = match.version
        shown = (match.number, match.version, slot.message_id)
        try:
            newer = await self._engine.write(match.key.server_id, boards.mark_shown, *shown)
        except AlehouseError as error:
            log.error("Could not record the board of match %s: %s", match.number, error)
            return
        if newer and slot.users == 1:
            self.refresh(newer)

    async def _failed(self, slot: _Slot, error: Exception, attempt: int) -> None:
        match = slot.match
        server_id, number = match.key
        permission = failures.permission_behind(error)
        why = f"the bot needs {permission}" if permission else cause(error)
        if failures.is_passing(error) and attempt < len(RETRY_SECONDS):
            log.warning("Could not show match %s on server %s yet: %s", number, server_id, why)
            self.spawn(self._retry(match.key, attempt + 1, RETRY_SECONDS[attempt]))
            return
        log.warning("Gave up showing match %s on server %s: %s", number, server_id, why)
        if failures.is_passing(error) and slot.message_id:
            return  # the next move, or the next start, tries again
        self.clocks.follow(await self._engine.write(server_id, boards.mark_unreachable, number))
        if permission:
            where = f"{title(match)} in <#{match.channel_id}>"
            await self.tell_gms(server_id, f"I cannot show {where}. Give me {permission} there.")

    async def _remind(self, match: MatchView, message_id: int | None) -> None:
        board = link(match.key.server_id, match.channel_id, message_id)
        call = "Press Start on" if match.status == Status.LOBBY else "It is your move in"
        card = Card(
            f"{' '.join(f'<@{user}>' for user in match.remind)} {call} "
            f"[{title(match)}]({board}). Time runs out {moment(match.deadline or 0)}."
        )
        card.pings = list(match.remind)
        try:
            await self._sender.post(match.channel_id, card)
        except DELIVERY_ERRORS as error:
            log.warning("Could not remind the players of match %s: %s", match.number, cause(error))
