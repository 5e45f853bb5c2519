"""`/limit`: what members can do to look after themselves."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.base import BaseCog, command, route
from bot.cogs.confirming import Dialogue, with_confirm
from bot.engine.people import limits
from bot.money import MINA, Currency, figure
from bot.text import moment
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.client import Interaction, reply_to


def _long_break_preview(plan: limits.LongBreak, currency: Currency) -> Card:
    return Card(f"Stop betting for about {round(plan.hours / 24)} days? Nobody can shorten it.")


def _break_begun(until: float) -> Card:
    return Card(
        f"Your break ends {moment(until)}. Until then none of your characters can bet. "
        "You can finish the matches that you are in."
    )


LONG_BREAK = Dialogue(limits.LONG_BREAK, with_confirm(ids.Break, _long_break_preview))


class Limits(BaseCog, commands.GroupCog, group_name="limit"):
    """Set your own limits on betting"""

    @command("break")
    @app_commands.describe(hours="How long. It cannot be shortened, even by a GM")
    async def take_break(self, interaction: Interaction, hours: int) -> None:
        """Lock all your characters out of betting for a while"""
        if limits.LONGEST_UNCONFIRMED_HOURS < hours <= limits.LONGEST_BREAK_HOURS:
            await LONG_BREAK.ask(self, interaction, hours)
        else:
            until = await self.act(interaction, limits.take_break, hours)
            await reply_to(interaction).private(_break_begun(until))

    @route(ids.Break)
    async def confirm_break(self, interaction: Interaction, pressed: ids.Break) -> None:
        if until := await LONG_BREAK.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(_break_begun(until))

    @command()
    @app_commands.describe(mina="The most that your characters can lose together in 24 hours")
    async def loss(self, interaction: Interaction, mina: int) -> None:
        """Cap your daily losses. A tighter cap starts now; a looser one waits a day"""
        currency = await self.currency(interaction)
        starts_at = await self.act(interaction, limits.set_loss_cap, mina)
        when = f"starts {moment(starts_at)}, since it is looser" if starts_at else "starts now"
        text = f"Your loss cap of {currency.stake(mina)} in 24 hours {when}."
        standing = await self.read(interaction, limits.standing, interaction.user.id)
        if standing and not (starts_at or standing.break_until) and standing.room < mina * MINA:
            text += f" The last 24 hours count, so you have room for {figure(standing.room)}."
        await reply_to(interaction).private(text)

    @command()
    async def lift(self, interaction: Interaction) -> None:
        """Remove your loss cap, after a day's wait"""
        ends_at = await self.act(interaction, limits.set_loss_cap, None)
        text = f"Your loss cap ends {moment(ends_at)}." if ends_at else "You have no loss cap."
        await reply_to(interaction).private(text)
