"""`/gm tavern`."""

import discord
from discord import app_commands

from bot.cogs.base import command, route, user_of
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.gm.base import GmCog
from bot.cogs.gm.channel_option import Channel
from bot.cogs.options import TavernName
from bot.engine.taverns import opening
from bot.money import Currency
from bot.text import listed
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.client import Interaction, reply_to
from bot.ui.names import bold, named


def _opened(opened: opening.Opened, owner_id: int, currency: Currency) -> str:
    name, till = bold(opened.tavern.name), currency.amount(opened.balance)
    lines = [f"{name} is open, and <@{owner_id}> owns it. Its till holds {till}."]
    if opened.former_owner:
        passes = f"{name} passes from <@{opened.former_owner}> to <@{owner_id}>, with {till}."
        lines = [f"{passes} Its other keyholders keep their keys."]
    if opened.channel_ids:
        rooms = listed([f"<#{each}>" for each in opened.channel_ids])
        lines.append(f"The till takes the house's place in {rooms}, threads included.")
    else:
        lines.append("It has no channel, so it is a shared purse. Open it again to add one.")
    if opened.channel_ids and not opened.balance:
        lines.append("⚠️ It can cover no bet there until somebody uses `/tavern deposit`.")
    return "\n".join([*lines, f"-# Entry {opened.entry.number}"])


def _closing_preview(plan: opening.Closing, currency: Currency) -> Card:
    fate = f"goes to {named(plan.heir)}" if plan.heir else "leaves the world, as it has no owner"
    till = f"Its {currency.amount(plan.balance)} {fate}" if plan.balance else "Its till is empty"
    lines = [
        f"Close {bold(plan.name)}? {till}.",
        "Its keys, menu, wages, dealer and house rules go, and the house banks in its channels.",
        *[f"Its open matches are played out, and what they leave {fate}."] * plan.has_open_matches,
        *["Its nights will still open, unless you cancel them in `/gm table list`."]
        * plan.has_openings,
    ]
    return Card("\n".join(lines))


CLOSING = Dialogue(opening.CLOSING, with_confirm(ids.CloseTavern, _closing_preview))


class TavernCommands(GmCog):
    tavern = app_commands.Group(name="tavern", description="Taverns, with tills of their own")

    @command("open", group=tavern)
    @app_commands.describe(
        name="Such as The Black Anvil. Name an open one to add a channel or change its owner",
        owner="Who gives its keys, and is paid what is left when it closes",
        channel="Where its till takes the house's place",
    )
    async def open_tavern(
        self,
        interaction: Interaction,
        name: TavernName,
        owner: discord.User,
        channel: Channel | None = None,
    ) -> None:
        """Open a tavern, with a till that its owner runs"""
        channel_id = channel.id if channel else None
        opened = await self.act(interaction, opening.open_tavern, name, user_of(owner), channel_id)
        await reply_to(interaction).private(
            _opened(opened, owner.id, await self.currency(interaction))
        )
        await self.check_log(interaction, opened.entry)

    @command("close", group=tavern)
    @app_commands.describe(name="Which tavern")
    async def close_tavern(self, interaction: Interaction, name: TavernName) -> None:
        """Close a tavern, and pay its till to its owner"""
        await CLOSING.ask(self, interaction, name)

    @route(ids.CloseTavern)
    async def answer_closing(self, interaction: Interaction, pressed: ids.CloseTavern) -> None:
        if entry := await CLOSING.answer(self, interaction, pressed):
            await reply_to(interaction).show_outcome(
                Card(await self.entry_text(interaction, entry))
            )
            await self.check_log(interaction, entry)
