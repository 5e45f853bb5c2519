"""The `channel` option, with which a GM acts somewhere other than where they type."""

import discord
from discord.app_commands import AppCommandThread

from bot.cogs.base import actor_of
from bot.engine.core.transaction import Actor
from bot.errors import Refusal
from bot.ui.client import Interaction
from bot.ui.delivery import obstacles
from bot.ui.delivery.failures import DELIVERY_ERRORS, UNKNOWN_CHANNEL, code_of

# A thread is taken as Discord sends it, since an archived one is not in the cache.
Channel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel | AppCommandThread


def actor_in(interaction: Interaction, channel: Channel | None) -> Actor:
    actor = actor_of(interaction)
    if channel is None:
        return actor
    parent_id = channel.parent_id if isinstance(channel, AppCommandThread) else None
    return actor._replace(channel_id=channel.id, parent_id=parent_id)


async def is_deleted(interaction: Interaction, channel_id: int) -> bool:
    can_ask = not obstacles.lacks_bot_user(interaction)
    return can_ask and await is_gone(interaction.client, channel_id)


async def is_gone(client: discord.Client, channel_id: int) -> bool:
    """Ask Discord if a channel is gone: one not in the cache may only be archived or hidden."""
    if client.get_channel(channel_id):
        return False
    try:
        await client.fetch_channel(channel_id)
    except DELIVERY_ERRORS as error:
        return code_of(error) == UNKNOWN_CHANNEL
    return False


async def check_can_post(interaction: Interaction, channel: Channel) -> None:
    """Refuse a channel where the bot's own permissions would not let it post a board."""
    obstacles.check_has_bot_user(interaction)
    if isinstance(channel, discord.ForumChannel):
        return
    thread = channel if isinstance(channel, AppCommandThread) else None
    place = channel.parent if isinstance(channel, AppCommandThread) else channel
    if place is None or place.guild.me is None:
        return  # not in the cache, so only trying will tell
    held = place.permissions_for(place.guild.me)
    if thread and thread.locked and not held.manage_threads:
        raise Refusal("thread_is_locked", channel=channel.id)
    if lacking := obstacles.lacking_to_post(held, in_thread=thread is not None):
        raise Refusal("cannot_post_board", channel=channel.id, permissions=lacking)
    if thread and await obstacles.is_shut_out_of(interaction.client, thread):
        raise Refusal("not_in_that_thread", channel=channel.id)


def check_can_ping(interaction: Interaction, channel: Channel | None, role: discord.Role) -> None:
    """Refuse a ping that would reach nobody, or that the GM could not send themselves."""
    if isinstance(channel, discord.ForumChannel):
        raise Refusal("no_ping_in_forum")
    if role.mentionable and not role.is_default():
        return
    theirs, own = interaction.permissions, interaction.app_permissions
    place = channel.parent if isinstance(channel, AppCommandThread) else channel
    if place and place.guild.me and isinstance(interaction.user, discord.Member):
        theirs, own = map(place.permissions_for, (interaction.user, place.guild.me))
    channel_id = actor_in(interaction, channel).channel_id
    if not theirs.mention_everyone:
        raise Refusal("you_cannot_ping", channel=channel_id)
    if not own.mention_everyone:
        raise Refusal("bot_cannot_ping", channel=channel_id)
