"""Which channels, and so which taverns, a member can see."""

import discord

from bot.cogs.base import actor_of
from bot.engine.taverns import finding
from bot.ui.client import Interaction


def can_see(interaction: Interaction, channel_id: int) -> bool:
    """A channel that the bot has no word of, or a private thread, may be hidden from them."""
    actor, server, member = actor_of(interaction), interaction.guild, interaction.user
    if channel_id in (actor.channel_id, actor.parent_id):
        return True
    place = server.get_channel_or_thread(channel_id) if server else None
    if place is None or (isinstance(place, discord.Thread) and place.is_private()):
        return False
    return isinstance(member, discord.Member) and place.permissions_for(member).view_channel


async def taverns_in_sight(interaction: Interaction) -> list[str]:
    """The names of all but those that lie wholly in channels hidden from the member."""
    actor = actor_of(interaction)
    ways_in = await interaction.client.engine.read(actor.server_id, finding.ways_in, actor)
    return [
        name
        for name, channel_ids in ways_in.items()
        if not channel_ids or any(can_see(interaction, each) for each in channel_ids)
    ]
