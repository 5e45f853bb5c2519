"""Learning whose thread a table is in, where it was opened before tables kept that."""

from functools import partial

import discord
from discord.ext import commands

from bot.cogs.base import BaseCog
from bot.engine.admin import upkeep
from bot.engine.scheduler import Shard
from bot.engine.taverns import opening
from bot.ui.client import Client, Interaction


class ThreadWatch(BaseCog):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._unplaced: set[int] = set()  # tables' channels, any of which may be a thread

    @commands.Cog.listener()
    async def on_shard_ready(self, number: int) -> None:
        look = partial(self._look, Shard(number, self.client.shard_count or 1))
        self.client.background.spawn(self.client.background.persist("Looking for threads", look))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """A thread that is archived, or hidden from the bot, is in no list that Discord sends."""
        self._place(interaction.channel)

    async def _look(self, shard: Shard) -> None:
        for server_id, channel_id in await upkeep.places_without_parents(self.engine, shard):
            self._unplaced.add(channel_id)
            if server := self.client.get_guild(server_id):
                self._place(server.get_thread(channel_id))

    def _place(self, thread: object) -> None:
        if isinstance(thread, discord.Thread) and thread.id in self._unplaced:
            self._unplaced.remove(thread.id)
            ids = thread.id, thread.parent_id
            write = partial(self.engine.write, thread.guild.id, opening.place_thread, *ids)
            self.client.background.spawn(self.client.background.persist("Placing a thread", write))
