"""Sending and editing through a channel, at a pace that Discord allows."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any

import discord

from bot.ui.card import Card, only
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause

log = logging.getLogger(__name__)

REQUESTS_PER_SECOND = 40  # Discord allows 50, and bans bots that keep exceeding it


class Channels:
    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._clock = clock
        self._second = self._requests_this_second = 0

    async def post(self, channel_id: int, card: Card, nonce: int | None = None) -> int:
        await self._keep_pace()
        channel = self._client.get_partial_messageable(channel_id)
        arguments: dict[str, Any] = card.as_new() | {"nonce": nonce}
        return (await channel.send(**arguments)).id

    async def try_post(self, channel_id: int, card: Card) -> None:
        """For a message that the ledger does not depend on."""
        try:
            await self.post(channel_id, card)
        except DELIVERY_ERRORS as error:
            log.warning("Could not post in channel %s: %s", channel_id, cause(error))

    async def say(self, channel_id: int, text: str, pings: Iterable[int]) -> int:
        """In plain content, since a ping in a card reaches a phone as an empty notification."""
        await self._keep_pace()
        channel = self._client.get_partial_messageable(channel_id)
        return (await channel.send(text, allowed_mentions=only(pings), suppress_embeds=True)).id

    async def try_delete(self, channel_id: int, message_id: int) -> bool:
        """Whether it is gone."""
        await self._keep_pace()
        channel = self._client.get_partial_messageable(channel_id)
        try:
            await channel.get_partial_message(message_id).delete()
        except DELIVERY_ERRORS as error:
            log.info("Could not delete message %s: %s", message_id, cause(error))
            return isinstance(error, discord.NotFound)
        return True

    async def edit(self, channel_id: int, message_id: int, card: Card) -> None:
        await self._keep_pace()
        channel = self._client.get_partial_messageable(channel_id)
        await channel.get_partial_message(message_id).edit(**card.as_edit())

    async def try_edit(self, channel_id: int, message_id: int, card: Card) -> None:
        """For a message that is only a courtesy."""
        try:
            await self.edit(channel_id, message_id, card)
        except DELIVERY_ERRORS as error:
            log.info("Left message %s as it was: %s", message_id, cause(error))

    def may_attach(self, server_id: int, channel_id: int) -> bool:
        server = self._client.get_guild(server_id)
        channel = server.get_channel_or_thread(channel_id) if server else None
        if server is None or channel is None or server.me is None:
            return True  # an archived thread is not in the cache; try, and drop them if refused
        return channel.permissions_for(server.me).attach_files

    async def _keep_pace(self) -> None:
        while True:
            now = self._clock()
            if int(now) != self._second:
                self._second, self._requests_this_second = int(now), 0
            if self._requests_this_second < REQUESTS_PER_SECOND:
                self._requests_this_second += 1
                return
            await asyncio.sleep(1.001 - now % 1)
