"""`/tavern wage`."""

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, command
from bot.cogs.options import WHICH_TAVERN, TavernName
from bot.engine.economy.wages import MOST_DAYS, USUAL_DAYS
from bot.engine.taverns import keeping
from bot.money import amount_of
from bot.ui.cards.wage_cards import wage_changed
from bot.ui.client import Interaction, reply_to

Days = app_commands.Range[int, 1, MOST_DAYS]
WAGE_OPTIONS = {
    "role": "Who earns it (@everyone works too)",
    "amount": "How much each member collects, or 0 to end the wage",
    "days": f"How often (every {USUAL_DAYS} days, unless you say)",
}


class WageCommands(BaseCog):
    @command()
    @app_commands.describe(**WAGE_OPTIONS, tavern=WHICH_TAVERN)
    async def wage(
        self,
        interaction: Interaction,
        role: discord.Role,
        amount: float,
        days: Days = USUAL_DAYS,
        tavern: TavernName | None = None,
    ) -> None:
        """Pay a role a regular wage from a tavern's till (keyholders)"""
        currency, paid = await self.currency(interaction), amount_of(amount) if amount else 0
        entry = await self.act(interaction, keeping.set_wage, tavern, role.id, paid, days)
        await reply_to(interaction).private(wage_changed(entry, paid, currency))
