"""A command's option that names a tavern."""

from typing import Any

from discord import app_commands

from bot.cogs.base import suggestions
from bot.engine.taverns import finding
from bot.ui.client import Client, Interaction

WHICH = "Which tavern (the one here, unless you say)"


class _TavernName(app_commands.Transformer[Client]):
    """Any text, suggesting the server's taverns."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        if interaction.guild_id is None:
            return []
        engine = interaction.client.engine
        return suggestions(value, await engine.read(interaction.guild_id, finding.names))


TavernName = app_commands.Transform[str, _TavernName()]
