"""The `channel` option, with which a GM acts somewhere other than where they type."""

import discord
from discord.app_commands import AppCommandThread

from bot.cogs.base import actor_of
from bot.engine.transaction import Actor
from bot.errors import Refusal
from bot.ui.client import Interaction
from bot.ui.delivery.failures import PERMISSIONS

# A thread is taken as Discord sends it, since an archived one is not in the cache.
Channel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel | AppCommandThread


def actor_in(interaction: Interaction, channel: Channel | None) -> Actor:
    actor = actor_of(interaction)
    if channel is None:
        return actor
    parent_id = channel.parent_id if isinstance(channel, AppCommandThread) else None
    return actor._replace(channel_id=channel.id, parent_id=parent_id)


def check_can_post(channel: Channel) -> None:
    """Away from the interaction, a board has only the bot's own permissions to go by."""
    if isinstance(channel, discord.ForumChannel):
        return
    is_thread = isinstance(channel, AppCommandThread)
    place = channel.parent if isinstance(channel, AppCommandThread) else channel
    if place is None or place.guild.me is None:
        return  # not in the cache, so only trying will tell
    held = place.permissions_for(place.guild.me)
    if isinstance(channel, AppCommandThread) and channel.locked and not held.manage_threads:
        raise Refusal("thread_is_locked", channel=channel.id)
    needed = "view_channel", "send_messages_in_threads" if is_thread else "send_messages"
    if lacking := [PERMISSIONS[name] for name in needed if not getattr(held, name)]:
        raise Refusal("cannot_post_board", channel=channel.id, permissions=lacking)
