"""The wager command."""

import discord
from discord import app_commands

from bot.cogs.base import OwnCharacter, command, user_of
from bot.cogs.games.base import GAME_OPTIONS, GameCog
from bot.engine.matches.create import MatchRequest
from bot.ui.client import Interaction


class Wager(GameCog):
    @command(public=True)
    @app_commands.describe(
        title="What the bet is on, such as Arm wrestling",
        stake="What each player puts in the pot",
        opponent="Challenge one member (anybody can accept, unless you say)",
        referee="Who says who won (any GM with no stake, unless you say)",
        seats="How many can play (2 unless you say)",
        character=GAME_OPTIONS["character"],
    )
    async def wager(
        self,
        interaction: Interaction,
        title: str,
        stake: int,
        opponent: discord.Member | None = None,
        referee: discord.Member | None = None,
        seats: app_commands.Range[int, 2, 8] | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Bet on anything that the bot does not play, with a referee and a crowd"""
        request = MatchRequest(
            game="wager",
            stake=stake,
            seats=seats,
            opponent=user_of(opponent) if opponent else None,
            character=character,
            caption=title,
            referee=user_of(referee) if referee else None,
        )
        await self.open(interaction, request)
