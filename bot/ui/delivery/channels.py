"""Sending and editing through a channel, and taking turns at it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import discord

from bot.concurrency.per_key import PerKey
from bot.engine.messages import Sent
from bot.ui.card import Card, only
from bot.ui.cards.letters import Letter
from bot.ui.delivery.failures import AUTOMOD, DELIVERY_ERRORS, cause, code_of
from bot.ui.delivery.tokens import Tokens
from bot.ui.delivery.traffic import Traffic

log = logging.getLogger(__name__)

T = TypeVar("T")


async def _past_automod(write: Callable[..., Any], send: Callable[[Any], Awaitable[T]]) -> T:
    """Send what is written with users' text or, if AutoMod objects, without."""
    try:
        return await send(write(names=True))
    except DELIVERY_ERRORS as error:
        if code_of(error) != AUTOMOD:
            raise
    return await send(write(names=False))


class Channels:
    def __init__(self, client: discord.Client, traffic: Traffic, tokens: Tokens) -> None:
        self._client = client
        self._traffic = traffic
        self._tokens = tokens
        self.room_in = traffic.full_channels.wait_out
        self._channel_queues = PerKey(asyncio.Lock)
        self._server_queues = PerKey(asyncio.Lock)

    @asynccontextmanager
    async def turn(self, server_id: int, channel_id: int) -> AsyncIterator[None]:
        """Wait for a turn at background work. Take it before any other lock.

        A channel's jobs go one at a time, and servers take turns at the bot's overall pace.
        """
        async with self._channel_queues[channel_id]:
            await self._traffic.refused_channels.wait_out(channel_id)
            await self.room_in(channel_id)
            async with self._server_queues[server_id]:
                await self._traffic.keep_background_pace()
            yield

    async def post(self, channel_id: int, card: Card, nonce: int | None = None) -> int:
        channel = self._client.get_partial_messageable(channel_id)
        arguments: dict[str, Any] = card.as_new() | {"nonce": nonce}
        return (await channel.send(**arguments)).id

    async def send(self, channel_id: int, write: Callable[..., Letter], nonce: str) -> Sent:
        return await _past_automod(write, lambda letter: self._send(channel_id, letter, nonce))

    async def _send(self, channel_id: int, letter: Letter, nonce: str) -> Sent:
        """Send it through the channel or, where that refuses the bot, by a token in use there."""
        if letter.replaces and isinstance(letter.content, Card):
            await self.edit(channel_id, letter.replaces, letter.content)
            return Sent(letter.replaces, by_token=False)

        def arguments() -> dict[str, Any]:
            content, pings = letter.content, only(letter.pings, letter.role_id)
            pings.everyone = letter.pings_everyone
            if isinstance(content, Card):
                return content.as_new()
            return {"content": content, "allowed_mentions": pings, "suppress_embeds": True}

        channel = self._client.get_partial_messageable(channel_id)
        try:
            return Sent((await channel.send(nonce=nonce, **arguments())).id, by_token=False)
        except discord.Forbidden as error:
            if error.code != AUTOMOD and (sent := await self._tokens.send(channel_id, arguments())):
                return Sent(sent, by_token=True)
            raise

    async def try_reword(self, channel_id: int, message_id: int, write: Callable[..., str]) -> None:
        """Change a letter's plain text. This pings nobody."""
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def edit(text: str) -> None:
            if token := self._tokens.sender_of(message_id):
                await token.edit_message(message_id, content=text, allowed_mentions=only([]))
            else:
                await message.edit(content=text, allowed_mentions=only([]))

        try:
            await _past_automod(write, edit)
        except DELIVERY_ERRORS as error:
            log.info("Left message %s as it was: %s", message_id, cause(error))

    async def try_delete(self, channel_id: int, message_id: int) -> bool:
        """Delete a message, and say whether it is gone."""
        channel = self._client.get_partial_messageable(channel_id)
        try:
            if token := self._tokens.sender_of(message_id):
                await token.delete_message(message_id)
            else:
                await channel.get_partial_message(message_id).delete()
        except DELIVERY_ERRORS as error:
            log.info("Could not delete message %s: %s", message_id, cause(error))
            return isinstance(error, discord.NotFound)
        return True

    async def edit(self, channel_id: int, message_id: int, card: Card) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        await channel.get_partial_message(message_id).edit(**card.as_edit())

    async def try_rewrite(
        self, channel_id: int, message_id: int, write: Callable[..., Card]
    ) -> None:
        """Edit a message that is only a courtesy, or else leave it."""
        try:
            await _past_automod(write, partial(self.edit, channel_id, message_id))
        except DELIVERY_ERRORS as error:
            log.info("Left message %s as it was: %s", message_id, cause(error))

    def may_attach(self, server_id: int, channel_id: int) -> bool:
        server = self._client.get_guild(server_id)
        channel = server.get_channel_or_thread(channel_id) if server else None
        if server is None or channel is None or server.me is None:
            return True  # an archived thread is not in the cache; try, and drop them if refused
        return channel.permissions_for(server.me).attach_files
