"""`/gm setup`."""

from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import command
from bot.cogs.gm.base import REASON, GmCog
from bot.engine.admin import settings
from bot.engine.matches.view import dealer_of
from bot.errors import Refusal
from bot.money import Currency
from bot.text import listed
from bot.ui.card import Card
from bot.ui.client import Interaction, reply_to
from bot.ui.delivery.failures import PERMISSIONS
from bot.ui.delivery.obstacles import lacks_bot_user, obstacle_at
from bot.ui.names import bold
from bot.wording import say

_FIELDS = {
    "role": "gm_role_id",
    "log_channel": "log_channel_id",
    "dealer_name": "dealer_name",
    "dealer_portrait": "dealer_portrait",
    "staff_role": "staff_role_id",
}


async def _standing_here(interaction: Interaction) -> str:
    held = interaction.app_permissions
    lacking = [label for name, label in PERMISSIONS.items() if not getattr(held, name)]
    if lacking and not lacks_bot_user(interaction):
        return f"⚠️ In this channel I lack {listed(lacking)}. Allow them in its permissions."
    if obstacle := await obstacle_at(interaction):
        return f"⚠️ {say(obstacle, Currency())}"
    return "✅ I have every permission that I need in this channel."


class SetupCommands(GmCog):
    @command()
    @app_commands.describe(
        role="Members with this role are GMs (needs Manage Server)",
        log_channel="The channel or thread that gets every GM action",
        dealer_name="The name that the bot deals under",
        dealer_portrait="The dealer's picture",
        clear="Remove one of these",
        reason=REASON,
        staff_role="Members with this role can deal and bank, and have no other GM power",
    )
    @app_commands.choices(clear=[app_commands.Choice(name=name, value=name) for name in _FIELDS])
    async def setup(
        self,
        interaction: Interaction,
        role: discord.Role | None = None,
        # A thread is taken as Discord sends it, since an archived one is not in the cache.
        log_channel: discord.TextChannel | app_commands.AppCommandThread | None = None,
        dealer_name: str | None = None,
        dealer_portrait: discord.Attachment | None = None,
        clear: str | None = None,
        reason: str | None = None,
        staff_role: discord.Role | None = None,
    ) -> None:
        """See or change the GM and staff roles, log channel and dealer"""
        if (role or clear == "role") and not interaction.permissions.manage_guild:
            raise Refusal("needs_manage_server")
        if any(each and each.is_default() for each in (role, staff_role)):
            raise Refusal("role_too_wide")
        given = (
            role and role.id,
            log_channel and log_channel.id,
            dealer_name,
            await self.portrait_from(interaction, dealer_portrait),
            staff_role and staff_role.id,
        )
        changes: dict[str, Any] = {_FIELDS[clear]: None} if clear else {}
        changes |= {name: new for name, new in zip(_FIELDS.values(), given, strict=True) if new}
        entry = await self.act(interaction, settings.set_up, changes, reason) if changes else None
        await reply_to(interaction).private(await self._setup_card(interaction))
        if entry:
            await self.check_log(interaction, entry)

    async def _setup_card(self, interaction: Interaction) -> Card:
        server = await self.read(interaction, settings.settings)
        dealer = await self.read(interaction, dealer_of)
        no_log = "none, so claims and GM actions are posted nowhere. Name one in `log_channel`."
        gm_role = f", and <@&{server.gm_role_id}>" if server.gm_role_id else " only"
        staff = f"<@&{server.staff_role_id}>" if server.staff_role_id else "GMs only"
        lines = [
            "### Set-up",
            f"GMs: Manage Server{gm_role}",
            f"Staff, who can deal: {staff}",
            f"Log channel: {f'<#{server.log_channel_id}>' if server.log_channel_id else no_log}",
            f"Dealer: {bold(dealer.name)}",
            await _standing_here(interaction),
            "-# `/gm import` brings in your spreadsheet, and `/gm table open` opens a table.",
        ]
        return Card().text("\n".join(lines), dealer.portrait, dealer.name)
