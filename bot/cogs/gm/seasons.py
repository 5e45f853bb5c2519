"""`/gm season`."""

from discord import app_commands

from bot.cogs.base import command, route
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.gm.base import GmCog
from bot.engine.honours import seasons
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards import leaderboard_cards
from bot.ui.client import Interaction, reply_to

CLOSING = Dialogue(seasons.CLOSING, with_confirm(ids.CloseSeason, leaderboard_cards.season_preview))


class SeasonCommands(GmCog):
    @command()
    @app_commands.describe(name="What to call the season that is ending")
    async def season(self, interaction: Interaction, name: str) -> None:
        """Close the season: give its leaders titles, and start wins and winnings afresh"""
        await CLOSING.ask(self, interaction, name)

    @route(ids.CloseSeason)
    async def answer_season(self, interaction: Interaction, pressed: ids.CloseSeason) -> None:
        if entry := await CLOSING.answer(self, interaction, pressed):
            text = await self.entry_text(interaction, entry)
            await reply_to(interaction).show_outcome(Card(text))
            await self.check_log(interaction, entry)
