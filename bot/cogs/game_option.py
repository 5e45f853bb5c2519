"""A command's option that names a game: built in, or the server's own."""

from collections.abc import Callable
from typing import Any

from discord import app_commands

from bot.cogs.base import suggestions
from bot.engine.core.catalogue import games_of
from bot.engine.honours.leaderboards import OVERALL_RANKINGS
from bot.games.game import AnyGame
from bot.ui.client import Client, Interaction


class _GameName(app_commands.Transformer[Client]):
    """Any text, suggesting the games that would serve. `BaseCog.game_named` finds the one meant."""

    def __init__(self, serves: Callable[[AnyGame], bool], *others: str) -> None:
        self._serves, self._others = serves, others

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        if interaction.guild_id is None:
            return []
        games = await interaction.client.engine.read(interaction.guild_id, games_of)
        names = [game.name for game in games if self._serves(game)]
        return suggestions(value, [*self._others, *names])


GameName = app_commands.Transform[str, _GameName(lambda game: True)]
TableGameName = app_commands.Transform[str, _GameName(lambda game: game.has_tables)]
BankedGameName = app_commands.Transform[str, _GameName(lambda game: game.has_bank)]
BoutGameName = app_commands.Transform[str, _GameName(lambda game: not game.has_bank)]
OwnGameName = app_commands.Transform[str, _GameName(lambda game: game.definition is not None)]
Ranking = app_commands.Transform[str, _GameName(lambda game: True, *OVERALL_RANKINGS)]
