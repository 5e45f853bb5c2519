"""`/limit`: what members can do to look after themselves."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.base import BaseCog, command, route
from bot.engine.people import limits
from bot.text import moment
from bot.ui import button_ids as ids
from bot.ui.card import Card, cancelled
from bot.ui.client import Interaction, reply_to

LONGEST_UNCONFIRMED_HOURS = 31 * 24  # past this, a slip of the thumb would cost too much


class Limits(BaseCog, commands.GroupCog, group_name="limit"):
    """Set your own limits on betting"""

    @command("break")
    @app_commands.describe(hours="How long. It cannot be shortened, even by a GM")
    async def take_break(self, interaction: Interaction, hours: int) -> None:
        """Lock all your characters out of betting for a while"""
        if LONGEST_UNCONFIRMED_HOURS < hours <= limits.LONGEST_BREAK_HOURS:
            card = Card(f"Stop betting for about {round(hours / 24)} days? Nobody can shorten it.")
            await reply_to(interaction).private(card.confirmation(ids.Break, hours))
        else:
            await reply_to(interaction).private(await self._begin_break(interaction, hours))

    @route(ids.Break)
    async def confirm_break(self, interaction: Interaction, pressed: ids.Break) -> None:
        card = (
            await self._begin_break(interaction, pressed.about) if pressed.is_yes else cancelled()
        )
        await reply_to(interaction).conclude(card)

    async def _begin_break(self, interaction: Interaction, hours: int) -> Card:
        until = await self.act(interaction, limits.take_break, hours)
        return Card(
            f"Your break ends {moment(until)}. Until then none of your characters can bet. "
            "You can finish the matches that you are in."
        )

    @command()
    @app_commands.describe(mina="The most that your characters can lose together in 24 hours")
    async def loss(self, interaction: Interaction, mina: int) -> None:
        """Cap your daily losses. A tighter cap starts now; a looser one waits a day"""
        currency = await self.currency(interaction)
        starts_at = await self.act(interaction, limits.set_loss_cap, mina)
        when = f"starts {moment(starts_at)}, since it is looser" if starts_at else "starts now"
        await reply_to(interaction).private(
            f"Your loss cap of {currency.stake(mina)} in 24 hours {when}."
        )

    @command()
    async def lift(self, interaction: Interaction) -> None:
        """Remove your loss cap, a day from now"""
        ends_at = await self.act(interaction, limits.set_loss_cap, None)
        await reply_to(interaction).private(
            f"Your loss cap ends {moment(ends_at)}." if ends_at else "You have no loss cap."
        )
