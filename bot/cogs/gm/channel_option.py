"""The `channel` option, with which a GM acts somewhere other than where they type."""

import discord
from discord.app_commands import AppCommandThread

from bot.cogs.base import actor_of
from bot.engine.core.transaction import Actor
from bot.errors import Refusal
from bot.ui.client import Interaction
from bot.ui.delivery.failures import DELIVERY_ERRORS, UNKNOWN_CHANNEL, code_of
from bot.ui.delivery.obstacles import (
    check_has_bot_user,
    is_shut_out_of,
    lacking_to_post,
    lacks_bot_user,
)

# A thread is taken as Discord sends it, since an archived one is not in the cache.
Channel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel | AppCommandThread


def actor_in(interaction: Interaction, channel: Channel | None) -> Actor:
    actor = actor_of(interaction)
    if channel is None:
        return actor
    parent_id = channel.parent_id if isinstance(channel, AppCommandThread) else None
    return actor._replace(channel_id=channel.id, parent_id=parent_id)


async def is_deleted(interaction: Interaction, channel_id: int) -> bool:
    """Missing from the cache may only mean archived or out of sight, so Discord is asked."""
    client = interaction.client
    if lacks_bot_user(interaction) or client.get_channel(channel_id):
        return False
    try:
        await client.fetch_channel(channel_id)
    except DELIVERY_ERRORS as error:
        return code_of(error) == UNKNOWN_CHANNEL
    return False


async def check_can_post(interaction: Interaction, channel: Channel) -> None:
    """Away from the interaction, a board has only the bot's own permissions to go by."""
    check_has_bot_user(interaction)
    if isinstance(channel, discord.ForumChannel):
        return
    is_thread = isinstance(channel, AppCommandThread)
    place = channel.parent if isinstance(channel, AppCommandThread) else channel
    if place is None or place.guild.me is None:
        return  # not in the cache, so only trying will tell
    held = place.permissions_for(place.guild.me)
    if isinstance(channel, AppCommandThread) and channel.locked and not held.manage_threads:
        raise Refusal("thread_is_locked", channel=channel.id)
    if lacking := lacking_to_post(held, in_thread=is_thread):
        raise Refusal("cannot_post_board", channel=channel.id, permissions=lacking)
    if isinstance(channel, AppCommandThread) and await is_shut_out_of(interaction.client, channel):
        raise Refusal("not_in_that_thread", channel=channel.id)
