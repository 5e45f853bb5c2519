"""Noticing that the role or the channel of an opening has been deleted."""

from functools import partial

import discord
from discord.ext import commands

from bot.cogs.base import BaseCog
from bot.cogs.gm.channel_option import is_gone
from bot.engine.admin import upkeep
from bot.engine.scheduler import Shard
from bot.engine.tables import planning


class OpeningWatch(BaseCog):
    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self.engine.write(role.guild.id, planning.drop_role, role.id)

    @commands.Cog.listener()
    async def on_shard_ready(self, number: int) -> None:
        catch_up = partial(self._catch_up, Shard(number, self.client.shard_count or 1))
        background = self.client.background
        background.spawn(background.persist("Checking the openings", catch_up))

    async def _catch_up(self, shard: Shard) -> None:
        """Find what was deleted while the bot was away."""
        for server_id in await upkeep.servers_with_openings(self.engine, shard):
            server = self.client.get_guild(server_id)
            if server is None or server.unavailable:
                continue
            for opening, _ in await self.engine.read(server_id, planning.to_come):
                if await is_gone(self.client, opening.channel_id):
                    await self.engine.write(server_id, planning.drop_place, opening.channel_id)
                elif opening.role_id and server.get_role(opening.role_id) is None:
                    await self.engine.write(server_id, planning.drop_role, opening.role_id)
