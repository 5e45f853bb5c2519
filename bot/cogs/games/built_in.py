"""The command that opens each built-in game."""

import discord
from discord import app_commands

from bot.cogs.base import command, user_of
from bot.cogs.games.base import GAME_OPTIONS, GameCog
from bot.cogs.options import OwnCharacter
from bot.engine.matches.create import MatchRequest
from bot.games.splendarr import SplendarrOptions
from bot.settings.house_rules import Pace
from bot.ui.client import Interaction

_OPPONENT = "Challenge one member (anybody can accept, unless you say)"


class Games(GameCog):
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
        request = MatchRequest("craps", stake, seats, character=character, luck=luck, pace=pace)
        await self.open(interaction, request)

    @command(public=True)
    @app_commands.describe(
        **GAME_OPTIONS, seats="2–6 opens a lobby, where other guests join the same deal"
    )
    async def blackjack(
        self,
        interaction: Interaction,
        stake: int,
        seats: app_commands.Range[int, 1, 6] | None = None,
        character: OwnCharacter | None = None,
        luck: str | None = None,
        pace: Pace | None = None,
    ) -> None:
        """Beat the dealer's hand without going over 21"""
        request = MatchRequest("blackjack", stake, seats, character=character, luck=luck, pace=pace)
        await self.open(interaction, request)

    @command(public=True)
    @app_commands.describe(
        **GAME_OPTIONS,
        seats="How many can play (8, or 2 with an opponent, unless you say)",
        opponent=_OPPONENT,
    )
    async def darts(
        self,
        interaction: Interaction,
        stake: int,
        seats: app_commands.Range[int, 2, 8] | None = None,
        character: OwnCharacter | None = None,
        luck: str | None = None,
        pace: Pace | None = None,
        opponent: discord.Member | None = None,
    ) -> None:
        """Throw darts for a pot, or for nothing with a stake of 0"""
        request = MatchRequest(
            game="darts",
            stake=stake,
            seats=seats,
            opponent=user_of(opponent) if opponent else None,
            character=character,
            luck=luck,
            pace=pace,
        )
        await self.open(interaction, request)

    @command(public=True)
    @app_commands.describe(
        **GAME_OPTIONS,
        opponent=_OPPONENT,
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

    @command(public=True)
    @app_commands.describe(
        title="What the bet is on, such as Arm wrestling",
        stake="What each player puts in the pot",
        opponent=_OPPONENT,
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
