"""The craps command."""

from discord import app_commands

from bot.cogs.base import OwnCharacter, command
from bot.cogs.games.base import GAME_OPTIONS, GameCog
from bot.engine.matches.create import MatchRequest
from bot.settings.house_rules import Pace
from bot.ui.client import Interaction


class Craps(GameCog):
    @command(public=True)
    @app_commands.describe(
        **GAME_OPTIONS, seats="2–6 opens a lobby, where other guests bet on the same dice"
    )
    async def craps(
        self,
        interaction: Interaction,
        stake: int,
        seats: app_commands.Range[int, 1, 6] | None = None,
        character: OwnCharacter | None = None,
        luck: str | None = None,
        pace: Pace | None = None,
    ) -> None:
        """Bet on the dealer's two dice"""
        await self.open(
            interaction,
            MatchRequest("craps", stake, seats, character=character, luck=luck, pace=pace),
        )
