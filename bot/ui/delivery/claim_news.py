"""Telling a member, once, that characters wait for them or that a claim has its answer."""

from collections import defaultdict
from contextlib import suppress

import discord

from bot.engine.admin import settings
from bot.engine.core.changes import Changes
from bot.engine.core.runner import Engine
from bot.engine.core.transaction import User
from bot.engine.people import news
from bot.errors import AlehouseError
from bot.ui.cards import cast_cards
from bot.ui.delivery.reply import Reply


class ClaimNews:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # Users looked up since each server last had news, so that most presses cost no read.
        self._looked_up: dict[int, set[tuple[int, str]]] = defaultdict(set)
        engine.listeners.append(self._see)

    def _see(self, changes: Changes) -> None:
        if changes.news_in:
            self._looked_up.pop(changes.news_in, None)

    async def tell(self, interaction: discord.Interaction, reply: Reply, user: User) -> None:
        """Tell the member their news after the answer. After a form, it waits for the next."""
        engine, server_id, answer = self._engine, interaction.guild_id, interaction.response.type
        if server_id is None or answer in (None, discord.InteractionResponseType.modal):
            return
        looked_up = self._looked_up[server_id]
        if (user.id, user.username) in looked_up:
            return
        with suppress(AlehouseError):  # their next command tries again
            if await engine.read(server_id, news.has_news, user):
                currency = await engine.read(server_id, settings.currency)
                told = await engine.write(server_id, news.tell, user)
                if told.granted or told.denied:
                    await reply.private(cast_cards.answers_card(told, currency))
                if told.waiting:
                    await reply.private(cast_cards.news_card(told.waiting, currency))
            looked_up.add((user.id, user.username))
