"""`/tavern sell`."""

from discord import app_commands

from bot.cogs.base import BaseCog, command
from bot.cogs.options import WHICH_TAVERN, ItemName, TavernName
from bot.engine.taverns import menu
from bot.money import amount_of
from bot.ui.client import Interaction, reply_to
from bot.wording import say


class SellingCommands(BaseCog):
    @command()
    @app_commands.describe(
        item="Such as Black Mead",
        price="Leave it out to take the item off the menu",
        about="A few words beneath it",
        tavern=WHICH_TAVERN,
    )
    async def sell(
        self,
        interaction: Interaction,
        item: ItemName,
        price: float | None = None,
        about: str | None = None,
        tavern: TavernName | None = None,
    ) -> None:
        """Put something on the menu, or change its price (keyholders)"""
        amount = None if price is None else amount_of(price)
        entry = await self.act(interaction, menu.sell, tavern, item, amount, about)
        await reply_to(interaction).private(f"{say(entry.fact, await self.currency(interaction))}.")
