"""The darts command."""

from discord import app_commands

from bot.cogs.base import OwnCharacter, command
from bot.cogs.games.base import GAME_OPTIONS, GameCog
from bot.engine.matches.create import MatchRequest
from bot.settings.house_rules import Pace
from bot.ui.client import Interaction


class Darts(GameCog):
    @command(public=True)
    @app_commands.describe(**GAME_OPTIONS, seats="How many can play (8 unless you say)")
    async def darts(
        self,
        interaction: Interaction,
        stake: int,
        seats: app_commands.Range[int, 2, 8] | None = None,
        character: OwnCharacter | None = None,
        luck: str | None = None,
        pace: Pace | None = None,
    ) -> None:
        """Throw darts for a pot, or for nothing with a stake of 0"""
        await self.open(
            interaction,
            MatchRequest("darts", stake, seats, character=character, luck=luck, pace=pace),
        )
