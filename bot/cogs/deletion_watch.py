"""Noticing that a channel, a thread or a role has been deleted, and ending what relied on it."""

from functools import partial

import discord
from discord.ext import commands

from bot.cogs.base import BaseCog
from bot.cogs.gm.channel_option import is_gone
from bot.engine.admin import upkeep
from bot.engine.scheduler import Shard
from bot.engine.tables import planning


class DeletionWatch(BaseCog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.engine.write(channel.guild.id, planning.drop_place, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.engine.write(thread.guild_id, planning.drop_place, thread.thread_id)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self.engine.write(role.guild.id, planning.drop_role, role.id)

    @commands.Cog.listener()
    async def on_shard_ready(self, number: int) -> None:
        catch_up = partial(self._catch_up, Shard(number, self.client.shard_count or 1))
        background = self.client.background
        background.spawn(background.persist("Looking for what was deleted", catch_up))

    async def _catch_up(self, shard: Shard) -> None:
        """Find what was deleted while the bot was away."""
        for server_id in await upkeep.servers_with_plans(self.engine, shard):
            server = self.client.get_guild(server_id)
            if server is None or server.unavailable:
                continue
            channel_ids, role_ids = await self.engine.read(server_id, planning.relied_on)
            for channel_id in channel_ids:
                if await is_gone(self.client, channel_id):
                    await self.engine.write(server_id, planning.drop_place, channel_id)
            for role_id in role_ids:
                if server.get_role(role_id) is None:
                    await self.engine.write(server_id, planning.drop_role, role_id)
