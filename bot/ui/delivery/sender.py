"""Drawing one board and getting it to Discord, by the best route that still works."""

import asyncio
import logging
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, Protocol

import discord

from bot.concurrency.per_key import PerKey
from bot.engine.core.changes import Board
from bot.store.records.subjects import Subject
from bot.ui.card import Card
from bot.ui.delivery import failures
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause, code_of
from bot.ui.delivery.reply import Editor, Reply
from bot.ui.delivery.rush import Rush
from bot.ui.delivery.tokens import TOKEN_SECONDS
from bot.ui.delivery.traffic import without_waiting

log = logging.getLogger(__name__)

MOST_DRAWINGS_QUEUED = 16  # for each server, so that another's board is never far from the front
WITHOUT_UPLOADS_SECONDS = 3600  # each refusal counts towards a ban of the whole bot


class Renderer(Protocol):
    """Draws one kind of subject. Without `names`, for AutoMod's sake, it shows no user's text."""

    def __call__(self, shown: Any, /, *, pictures: bool, names: bool) -> Card: ...


class _Token(NamedTuple):
    edit: Editor
    message_id: int
    may_attach: bool
    expires_at: float


class Sender:
    """Tries the interaction in hand, then the last one's token, then the channel.

    Tokens come first because they need no permissions and each has a rate limit of its own.
    """

    def __init__(
        self,
        channels: Channels,
        rush: Rush,
        renderers: Mapping[str, Renderer],
        clock: Callable[[], float],
    ) -> None:
        self._channels = channels
        self._rush = rush
        self._renderers = renderers
        self._clock = clock
        self._tokens: dict[Subject, _Token] = {}
        self._no_uploads_until: dict[int, float] = {}  # by server
        # One thread: more would only take turns at the interpreter from the event loop.
        self._drawing_thread = ThreadPoolExecutor(1, "drawing")
        self._drawing_places = PerKey(lambda: asyncio.Semaphore(MOST_DRAWINGS_QUEUED))

    def close(self) -> None:
        self._drawing_thread.shutdown(wait=False, cancel_futures=True)

    def has_token(self, subject: Subject, message_id: int | None) -> bool:
        """Whether that message can be edited without its channel."""
        token = self._tokens.get(subject)
        return bool(token and token.message_id == message_id and self._clock() <= token.expires_at)

    async def deliver(self, board: Board, message_id: int | None, reply: Reply | None) -> int:
        """Edit that message, or with `None` post a new one. Gives the board's id afterwards."""
        if not self.has_token(board.subject, message_id):
            self._tokens.pop(board.subject, None)
        row, token = board.row, self._tokens.pop(board.subject, None)
        route = reply or token
        pictures = (
            route.may_attach if route else self._channels.may_attach(row.server_id, row.channel_id)
        )
        pictures = pictures and self._clock() >= self._no_uploads_until.get(row.server_id, 0)
        names = True
        while True:
            render = partial(self._renderers[row.kind], board.shown, pictures=pictures, names=names)
            card = await self._draw(row.server_id, render)
            try:
                return await self._send(board, card, message_id, reply, token)
            except discord.HTTPException as error:
                if error.code == failures.UPLOADS_LIMITED:
                    self._no_uploads_until[row.server_id] = self._clock() + WITHOUT_UPLOADS_SECONDS
                if error.code == failures.AUTOMOD and names:
                    names = False
                elif card.files and (
                    error.code == failures.NO_PERMISSION or failures.may_be_for_a_picture(error)
                ):
                    pictures = False
                else:
                    raise

    async def _draw(self, server_id: int, render: Callable[[], Card]) -> Card:
        async with self._drawing_places[server_id]:
            await self._rush.wait_out()
            return await asyncio.get_running_loop().run_in_executor(self._drawing_thread, render)

    async def _send(
        self,
        board: Board,
        card: Card,
        message_id: int | None,
        reply: Reply | None,
        token: _Token | None,
    ) -> int:
        try:
            if reply:
                if message_id is None:
                    sent_id, edit = await reply.post(card)
                else:
                    sent_id, edit = message_id, await reply.update_exactly(card)
                may_attach = bool(card.files) or reply.may_attach
                token = _Token(edit, sent_id, may_attach, self._clock() + TOKEN_SECONDS)
            elif token:
                await token.edit(card)
            if token:
                if board.shown.is_open:
                    self._tokens[board.subject] = token
                return token.message_id
        except DELIVERY_ERRORS as error:
            is_for_the_picture = card.files and failures.may_be_for_a_picture(error)
            if code_of(error) == failures.AUTOMOD or is_for_the_picture:
                raise  # the same route may take it without
            log.info("The board of %s goes through its channel: %s", board.subject, cause(error))
        return await self._through_channel(board, card, message_id)

    async def _through_channel(self, board: Board, card: Card, message_id: int | None) -> int:
        row = board.row
        if message_id is not None:
            try:
                with without_waiting():
                    await self._channels.edit(row.channel_id, message_id, card)
                return message_id
            except discord.HTTPException as error:
                if error.code not in failures.MESSAGE_GONE:
                    raise
        # The nonce makes a resend harmless when the first did arrive, even after a restart.
        nonce = zlib.crc32(repr((*board.subject, row.version, row.message_id)).encode())
        try:
            return await self._channels.post(row.channel_id, card, nonce)
        except discord.NotFound as error:
            if error.code != failures.UNKNOWN_MESSAGE:
                raise
        return await self._channels.post(row.channel_id, card)  # the first has been deleted since
