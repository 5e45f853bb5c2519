"""`/play`, which opens a server's own game."""

import discord
from discord import app_commands

from bot.cogs.base import command, user_of
from bot.cogs.games.base import GAME_OPTIONS, GameCog
from bot.cogs.options import OwnCharacter, OwnGameName, suggestions
from bot.engine.core import catalogue
from bot.engine.matches.create import MatchRequest
from bot.errors import Refusal
from bot.games import BUILT_IN
from bot.settings.house_rules import Pace
from bot.text.names import find_loosely
from bot.ui.client import Interaction


async def _bets(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    assert interaction.guild_id is not None
    games = await interaction.client.engine.read(interaction.guild_id, catalogue.games_of)
    name = find_loosely(interaction.namespace.game or "", [game.name for game in games])
    bets = (bet for game in games if game.name == name for bet in game.bets)
    return suggestions(typed, filter(None, bets))


class OwnGames(GameCog):
    @command(public=True)
    @app_commands.describe(
        game="One of this server's games",
        stake=GAME_OPTIONS["stake"],
        bet="What you bet on, where the game has a choice",
        seats="How many can play (8 for a pot, or you alone against the bank, unless you say)",
        opponent="Challenge one member, at a game for a pot",
        character=GAME_OPTIONS["character"],
        pace=GAME_OPTIONS["pace"],
    )
    @app_commands.autocomplete(bet=_bets)
    async def play(
        self,
        interaction: Interaction,
        game: OwnGameName,
        stake: int,
        bet: str | None = None,
        seats: app_commands.Range[int, 1, 8] | None = None,
        opponent: discord.Member | None = None,
        character: OwnCharacter | None = None,
        pace: Pace | None = None,
    ) -> None:
        """Play one of this server's own dice games"""
        name = await self.game_named(interaction, game)
        if name in BUILT_IN and BUILT_IN[name].has_referee:
            raise Refusal("game_has_its_command", game=name)
        request = MatchRequest(
            game=name,
            stake=stake,
            bet=bet,
            seats=seats,
            opponent=user_of(opponent) if opponent else None,
            character=character,
            pace=pace,
        )
        await self.open(interaction, request)
