"""The Splendarr command."""

import discord
from discord import app_commands

from bot.cogs.base import OwnCharacter, command, user_of
from bot.cogs.games.base import GAME_OPTIONS, GameCog
from bot.engine.matches.create import MatchRequest
from bot.games.splendarr import SplendarrOptions
from bot.settings.house_rules import Pace
from bot.ui.client import Interaction


class Splendarr(GameCog):
    @command(public=True)
    @app_commands.describe(
        **GAME_OPTIONS,
        opponent="Challenge one member (anybody can accept, unless you say)",
        team_size="Players on each side (1 unless you say)",
        reveal="How the dealer shows the stones (all at once, unless you say)",
    )
    @app_commands.choices(
        reveal=[
            app_commands.Choice(name="all at once", value="all_at_once"),
            app_commands.Choice(name="one by one", value="one_by_one"),
        ]
    )
    async def splendarr(
        self,
        interaction: Interaction,
        stake: int,
        opponent: discord.Member | None = None,
        team_size: app_commands.Range[int, 1, 4] = 1,
        reveal: str = "all_at_once",
        character: OwnCharacter | None = None,
        luck: str | None = None,
        pace: Pace | None = None,
    ) -> None:
        """Race for the dwarves' treasure with swords and hammers, while the crowd bets"""
        request = MatchRequest(
            game="splendarr",
            stake=stake,
            team_size=team_size,
            opponent=user_of(opponent) if opponent else None,
            options=SplendarrOptions(one_by_one=reveal == "one_by_one"),
            character=character,
            luck=luck,
            pace=pace,
        )
        await self.open(interaction, request)
