"""`/menu`."""

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, chosen_in, command, route, user_of
from bot.cogs.confirming import Dialogue
from bot.cogs.options import ItemName, OwnCharacter
from bot.engine.taverns import menu
from bot.ui import button_ids as ids
from bot.ui.cards import menu_cards
from bot.ui.client import Interaction, reply_to

ORDERING = Dialogue(menu.ORDERING, menu_cards.order_card)


class Menu(BaseCog):
    @command("menu")
    @app_commands.describe(
        item="What to order",
        member="Who it is for (you, unless you say)",
        character="Who pays (the one you play here, unless you say)",
    )
    async def look(
        self,
        interaction: Interaction,
        item: ItemName | None = None,
        member: discord.Member | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """See what this tavern serves, and order for yourself or a friend"""
        for_user = user_of(member) if member else None
        found = await self.write(interaction, menu.look, item, for_user, character)
        if isinstance(found, menu.Offered):
            card = menu_cards.menu_card(found, await self.currency(interaction))
            await reply_to(interaction).private(card)
        else:
            await ORDERING.show(self, interaction, found)

    @route(ids.PickItem)
    async def pick(self, interaction: Interaction, pressed: ids.PickItem) -> None:
        number = int("".join(chosen_in(interaction)) or 0)
        await ORDERING.ask(self, interaction, number, pressed.buyer, pressed.guest)

    @route(ids.Order)
    async def order(self, interaction: Interaction, pressed: ids.Order) -> None:
        if order := await ORDERING.answer(self, interaction, pressed):
            card = menu_cards.served(order, await self.currency(interaction))
            await reply_to(interaction).show_outcome(card)
