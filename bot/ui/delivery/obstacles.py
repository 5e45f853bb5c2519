"""What keeps the bot from posting in a place, where it can still answer commands."""

import discord

from bot.ui.delivery.failures import PERMISSIONS


def invite_link(client: discord.Client, server_id: int | None = None) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    server = discord.Object(server_id) if server_id else discord.utils.MISSING
    return discord.utils.oauth_url(
        client.application_id or 0, permissions=permissions, guild=server
    )
