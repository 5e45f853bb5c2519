"""`/gm wage`, and the list of the mint's wages."""

import discord
from discord import app_commands

from bot.cogs.base import chosen_in, command, route
from bot.cogs.gm.base import GmCog
from bot.cogs.tavern.wages import WAGE_OPTIONS, Days
from bot.engine.economy import wages
from bot.money import amount_of
from bot.ui import button_ids as ids
from bot.ui.cards.wage_cards import wage_changed, wages_card
from bot.ui.client import Interaction, reply_to


class WageCommands(GmCog):
    @command()
    @app_commands.describe(**WAGE_OPTIONS)
    async def wage(
        self,
        interaction: Interaction,
        role: discord.Role,
        amount: float,
        days: Days = wages.USUAL_DAYS,
    ) -> None:
        """Pay a role a regular wage, in new money"""
        currency, paid = await self.currency(interaction), amount_of(amount) if amount else 0
        entry = await self.act(interaction, wages.set_wage, None, role.id, paid, days)
        await reply_to(interaction).private(wage_changed(entry, paid, currency))
        await self.check_log(interaction, entry)

    @route(ids.MintWages)
    async def list_wages(self, interaction: Interaction, _: ids.MintWages) -> None:
        found = await self.read(interaction, wages.wages_of, None)
        await reply_to(interaction).private(wages_card(found, await self.currency(interaction)))

    @route(ids.EndMintWage)
    async def end_wage(self, interaction: Interaction, _: ids.EndMintWage) -> None:
        currency, (role_id,) = await self.currency(interaction), chosen_in(interaction)
        entry = await self.act(interaction, wages.set_wage, None, int(role_id), 0)
        card = wages_card(await self.read(interaction, wages.wages_of, None), currency)
        await reply_to(interaction).update(card.headed(wage_changed(entry, 0, currency)))
        await self.check_log(interaction, entry)
