"""A command's option that names a tavern, or something on its menu."""

from typing import Any

from discord import app_commands

from bot.cogs.base import actor_of, suggestions
from bot.engine.taverns import finding, menu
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


class _ItemName(_TavernName):
    """Any text, suggesting what is on the menu."""

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        if interaction.guild_id is None:
            return []
        engine, actor = interaction.client.engine, actor_of(interaction)
        names = await engine.read_for(actor, menu.names_here, actor, interaction.namespace.tavern)
        return suggestions(value, names)


ItemName = app_commands.Transform[str, _ItemName()]
TavernName = app_commands.Transform[str, _TavernName()]
