"""Following the gateway: clocks that stop in an outage, and places that come and go."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord
from discord.ext import commands

from bot.cogs.base import BaseCog
from bot.engine.admin import obstacles, upkeep
from bot.engine.scheduler import Shard
from bot.ui import discord_internals
from bot.ui.client import Client
from bot.ui.delivery.failures import DELIVERY_ERRORS, NO_ACCESS, UNKNOWN_SERVER, code_of


class Presence(BaseCog):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._listed: set[Shard] = set()  # connected, with a full list of their servers
        self._used: set[int] = set()  # servers in no such list, yet used since their last review
        self._silences: dict[int, Callable[[], float]] = {}  # of each shard's connection

    def _shard(self, number: int) -> Shard:
        return Shard(number, self.client.shard_count or 1)

    async def cog_load(self) -> None:
        self.client.background.spawn(self._daily_chores())

    async def _run_clocks(self, shard: Shard) -> None:
        behind = await self.client.scheduler.resume(shard)
        await self.publisher.courier.catch_up(shard)
        await self.publisher.catch_up(behind.by_a_move)
        review = partial(upkeep.review_tables, self.engine, shard)
        await self.client.background.persist("Reviewing the tables", review)
        # Most of these will be redrawn by a move before their turn.
        await self.publisher.catch_up(behind.by_the_clock, wait_first=True)

    @commands.Cog.listener()
    async def on_shard_connect(self, number: int) -> None:
        self._silences[number] = discord_internals.silence_meter(self.client, number)
        self.client.background.spawn(self._run_clocks(self._shard(number)))

    @commands.Cog.listener()
    async def on_shard_resumed(self, number: int) -> None:
        self._listed.add(self._shard(number))
        await self.on_shard_connect(number)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, number: int) -> None:
        self._listed.discard(self._shard(number))
        silence = self._silences.pop(number, None)
        self.client.scheduler.pause(self._shard(number), silence() if silence else 0)

    @commands.Cog.listener()
    async def on_shard_ready(self, number: int) -> None:
        self._listed.add(self._shard(number))
        self.client.background.spawn(self._review(self._shard(number)))

    @commands.Cog.listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        # An outage is a different event, `on_guild_unavailable`.
        self._used.discard(server.id)
        await self.engine.write(server.id, upkeep.mark_presence, False)

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await self.engine.write(server.id, upkeep.mark_presence, True)

    @commands.Cog.listener()
    async def on_use_in_unlisted_server(self, server_id: int) -> None:
        if server_id not in self._used:
            self._used.add(server_id)
            keep = partial(self.engine.write, server_id, upkeep.mark_presence, True)
            self.client.background.spawn(self.client.background.persist("Keeping a server", keep))

    @commands.Cog.listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        for thread in server.threads:
            if thread.locked:  # perhaps while the bot was away
                self._follow_lock(thread)

    @commands.Cog.listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if before.locked != after.locked:
            self._follow_lock(after)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Also any change to a thread that was archived, and so not in the cache."""
        self._follow_lock(thread)

    @commands.Cog.listener()
    async def on_thread_remove(self, thread: discord.Thread) -> None:
        if thread.is_private():
            discord_internals.forget_thread(thread)

    def _follow_lock(self, thread: discord.Thread) -> None:
        if thread.archived and not thread.locked:
            return  # a redraw would take it out of the archive
        step = obstacles.lock if thread.locked else obstacles.reopen
        write = partial(self.engine.write, thread.guild.id, step, thread.id)
        self.client.background.spawn(self.client.background.persist("Following a thread", write))

    async def _has_commands(self, server_id: int) -> bool:
        """Ask whether a server with no bot user still has the application, as no event says so.

        Once it is removed, Discord refuses to list its commands. Any other failure proves nothing.
        """
        try:
            await self.client.tree.fetch_commands(guild=discord.Object(server_id))
        except DELIVERY_ERRORS as error:
            return code_of(error) not in (NO_ACCESS, UNKNOWN_SERVER)
        return True

    async def _review(self, shard: Shard) -> None:
        async def attempt() -> None:
            kept = {
                each
                for each in await obstacles.servers_without_bot_user(self.engine)
                if shard.holds(each) and await self._has_commands(each)
            }

            def is_here(each: int) -> bool:
                return each in kept or each in self._used or self.client.get_guild(each) is not None

            if shard in self._listed:
                await upkeep.review_servers(self.engine, shard, is_here)
                self._used = {each for each in self._used if not shard.holds(each)}
                await upkeep.sweep(self.engine)

        await self.client.background.persist("The daily upkeep", attempt)

    async def _daily_chores(self) -> None:
        while True:
            await asyncio.sleep(upkeep.DAY_SECONDS)
            for shard in self._listed:
                self.client.background.spawn(self._review(shard))
