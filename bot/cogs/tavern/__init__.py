"""`/tavern`: one command group, written in parts."""

from discord.ext import commands

from bot.cogs.base import actor_of
from bot.cogs.sight import taverns_in_sight
from bot.cogs.tavern.dealer import DealerCommands
from bot.cogs.tavern.screen import ScreenCommands
from bot.cogs.tavern.selling import SellingCommands
from bot.cogs.tavern.till import TillCommands
from bot.cogs.tavern.wages import WageCommands
from bot.engine.taverns import finding
from bot.ui.client import Interaction


class Taverns(
    ScreenCommands,
    SellingCommands,
    TillCommands,
    WageCommands,
    DealerCommands,
    commands.GroupCog,
    group_name="tavern",
):
    """Pay into a tavern's till, or run one"""

    async def admit(self, interaction: Interaction) -> None:
        """Answer a command about a tavern that the member cannot see as if there were none."""
        if interaction.command:
            typed = interaction.namespace.tavern
            meant = await self.read(interaction, finding.meant, actor_of(interaction), typed)
            if meant.name not in await taverns_in_sight(interaction):
                raise finding.not_found(typed)
