"""What keeps the bot from posting in a place, where it can still answer commands."""

import discord
from discord.app_commands import AppCommandThread

from bot.errors import Refusal
from bot.facts import Fact
from bot.ui.delivery.failures import DELIVERY_ERRORS, NO_ACCESS, PERMISSIONS, code_of


def invite_link(client: discord.Client, server_id: int | None = None) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    server = discord.Object(server_id) if server_id else discord.utils.MISSING
    return discord.utils.oauth_url(
        client.application_id or 0, permissions=permissions, guild=server
    )


def lacks_bot_user(interaction: discord.Interaction) -> bool:
    """Whether the server has only the bot's commands, so that the gateway never lists it."""
    is_listed = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return not (is_listed or interaction.app_permissions.view_channel)


def how_to_add_bot(interaction: discord.Interaction) -> Fact:
    return Fact("add_bot_user", link=invite_link(interaction.client, interaction.guild_id))


def check_has_bot_user(interaction: discord.Interaction) -> None:
    if lacks_bot_user(interaction):
        raise Refusal("needs_bot_user", fix=how_to_add_bot(interaction))


def lacking_to_post(held: discord.Permissions, *, in_thread: bool) -> list[str]:
    needed = "view_channel", "send_messages_in_threads" if in_thread else "send_messages"
    return [PERMISSIONS[name] for name in needed if not getattr(held, name)]


async def obstacle_at(interaction: discord.Interaction) -> Fact | None:
    """Find what keeps the bot from posting where this was sent, if anything does."""
    if lacks_bot_user(interaction):
        return Fact("no_bot_user", fix=how_to_add_bot(interaction))
    place, client = interaction.channel, interaction.client
    in_thread = isinstance(place, discord.Thread)
    if lacking := lacking_to_post(interaction.app_permissions, in_thread=in_thread):
        return Fact("cannot_post_here", permissions=lacking)
    if isinstance(place, discord.Thread) and await is_shut_out_of(client, place):
        return Fact("not_in_this_thread", bot=client.user.mention if client.user else "me")
    return None


async def is_shut_out_of(client: discord.Client, thread: discord.Thread | AppCommandThread) -> bool:
    """Whether the bot is outside a private thread, which only Discord knows of an archived one."""
    if thread.type is not discord.ChannelType.private_thread or thread.guild is None:
        return False
    if thread.guild.get_thread(thread.id):
        return False
    try:
        await client.fetch_channel(thread.id)
    except DELIVERY_ERRORS as error:
        return code_of(error) == NO_ACCESS
    return False
