"""Getting one board to Discord, by the best route that still works."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.engine.matches.view import MatchKey, MatchView
from bot.ui.boards import frame
from bot.ui.card import Card
from bot.ui.delivery import failures
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause, code_of
from bot.ui.delivery.reply import Editor, Reply
from bot.ui.narration import Narrator

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # a minute short of the truth
CHANNEL_REQUESTS_PER_SECOND = 40  # Discord allows 50, and bans bots that keep exceeding it


class _Token(NamedTuple):
    edit: Editor
    message_id: int
    may_attach: bool
    expires_at: float


class Sender:
    """Tries the interaction in hand, then the last one's token, then the channel.

    Tokens come first because they need no permissions and count against no rate limit.
    """

    def __init__(
        self, client: discord.Client, narrator: Narrator, clock: Callable[[], float]
    ) -> None:
        self._client = client
        self._narrator = narrator
        self._clock = clock
        self._tokens: dict[MatchKey, _Token] = {}
        # One thread: more would only take turns at the interpreter from the event loop.
        self._drawing_thread = ThreadPoolExecutor(1, "drawing")
        self._second = self._requests_this_second = 0

    def close(self) -> None:
        self._drawing_thread.shutdown(wait=False, cancel_futures=True)

    async def deliver(self, match: MatchView, message_id: int | None, reply: Reply | None) -> int:
        """Edit that message, or with `None` post a new one. Gives the board's id afterwards."""
        token = self._tokens.pop(match.key, None)
        if token and (token.message_id != message_id or self._clock() > token.expires_at):
            token = None
        pictures = (
            reply.may_attach if reply else token.may_attach if token else self._may_attach(match)
        )
        shown = match
        while True:
            render = partial(frame.render, shown, self._narrator, pictures=pictures)
            card = await asyncio.get_running_loop().run_in_executor(self._drawing_thread, render)
            try:
                return await self._send(match, card, message_id, reply, token)
            except discord.HTTPException as error:
                if error.code == failures.AUTOMOD and shown is match:
                    shown = frame.without_names(match)
                elif error.code == failures.NO_PERMISSION and card.files:
                    pictures = False
                else:
                    raise

    async def _send(
        self,
        match: MatchView,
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
                    sent_id, edit = message_id, await reply.update(card)
                token = _Token(
                    edit,
                    sent_id,
                    bool(card.files) or reply.may_attach,
                    self._clock() + TOKEN_SECONDS,
                )
            elif token:
                await token.edit(card)
            if token:
                if match.is_open:
                    self._tokens[match.key] = token
                return token.message_id
        except DELIVERY_ERRORS as error:
            if code_of(error) == failures.AUTOMOD:
                raise
            log.info("Match %s goes through its channel instead: %s", match.number, cause(error))
        return await self._through_channel(match, card, message_id)

    async def _through_channel(self, match: MatchView, card: Card, message_id: int | None) -> int:
        if message_id is not None:
            try:
                await self.edit(match.channel_id, message_id, card)
                return message_id
            except discord.HTTPException as error:
                if error.code not in failures.MESSAGE_GONE:
                    raise
        # The nonce makes a resend harmless when the first did arrive.
        nonce = hash((*match.key, match.version, match.message_id or 0))
        return await self.post(match.channel_id, card, nonce=abs(nonce))

    async def post(self, channel_id: int, card: Card, nonce: int | None = None) -> int:
        await self._keep_pace()
        channel = self._client.get_partial_messageable(channel_id)
        arguments: dict[str, Any] = card.as_new() | {"nonce": nonce}
        return (await channel.send(**arguments)).id

    async def edit(self, channel_id: int, message_id: int, card: Card) -> None:
        await self._keep_pace()
        channel = self._client.get_partial_messageable(channel_id)
        await channel.get_partial_message(message_id).edit(**card.as_edit())

    async def _keep_pace(self) -> None:
        while True:
            now = self._clock()
            if int(now) != self._second:
                self._second, self._requests_this_second = int(now), 0
            if self._requests_this_second < CHANNEL_REQUESTS_PER_SECOND:
                self._requests_this_second += 1
                return
            await asyncio.sleep(1.001 - now % 1)

    def _may_attach(self, match: MatchView) -> bool:
        server = self._client.get_guild(match.key.server_id)
        channel = server.get_channel_or_thread(match.channel_id) if server else None
        if server is None or channel is None or server.me is None:
            return True  # an archived thread is not in the cache; try, and drop them if refused
        return channel.permissions_for(server.me).attach_files
