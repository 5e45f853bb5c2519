"""Options that take any text, and suggest what would serve."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from discord import app_commands

from bot.cogs.base import actor_of
from bot.cogs.sight import taverns_in_sight
from bot.engine.admin import settings
from bot.engine.core.catalogue import games_of
from bot.engine.honours.leaderboards import OVERALL_RANKINGS
from bot.engine.people import characters, unclaimed
from bot.engine.taverns import menu
from bot.games.game import AnyGame
from bot.text.names import find_by_name, search_key, unpunctuated
from bot.ui.client import Client, Interaction

WHICH_TAVERN = "Which tavern (the one here, unless you say)"
Choices = list[app_commands.Choice[str]]


def suggestions(
    typed: str, names: Iterable[str], key: Callable[[str], str] = search_key
) -> Choices:
    wanted = key(typed)
    matching = [name for name in names if wanted in key(name)]
    return [app_commands.Choice(name=name, value=name) for name in matching[:25]]


def game_suggestions(typed: str, names: Iterable[str]) -> Choices:
    return suggestions(typed, names, lambda name: unpunctuated(search_key(name)))


class Suggesting(app_commands.Transformer[Client]):
    def __init__(self, suggest: Callable[[Interaction, str], Awaitable[Choices]]) -> None:
        self._suggest = suggest

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Any]:
        return await self._suggest(interaction, value) if interaction.guild_id else []


async def _characters_of(user_id: int, interaction: Interaction, typed: str) -> Choices:
    engine, actor = interaction.client.engine, actor_of(interaction)
    sees_hidden = user_id == actor.user.id or actor.is_gm(
        await engine.read(actor.server_id, settings.settings)
    )
    names = await engine.read(actor.server_id, characters.names, user_id, hidden_too=sees_hidden)
    return suggestions(typed, names)


async def _own_characters(interaction: Interaction, typed: str) -> Choices:
    return await _characters_of(interaction.user.id, interaction, typed)


async def _members_characters(interaction: Interaction, typed: str) -> Choices:
    member = interaction.namespace.member
    return await _characters_of(member.id, interaction, typed) if member else []


async def _unclaimed_characters(interaction: Interaction, typed: str) -> Choices:
    """Suggest the unclaimed, unless the command's `member` is filled in."""
    if interaction.namespace.member:
        return await _members_characters(interaction, typed)
    actor = actor_of(interaction)
    labels = await interaction.client.engine.scan(
        actor.server_id, unclaimed.labels, actor.user, typed
    )
    return await asyncio.to_thread(suggestions, typed, labels)


def _games(serves: Callable[[AnyGame], bool], *others: str) -> Suggesting:
    """Suggest the games that would serve. `BaseCog.game_named` finds the one meant."""

    async def suggest(interaction: Interaction, typed: str) -> Choices:
        games = await interaction.client.engine.read(actor_of(interaction).server_id, games_of)
        return game_suggestions(typed, [*others, *(game.name for game in games if serves(game))])

    return Suggesting(suggest)


async def _taverns(interaction: Interaction, typed: str) -> Choices:
    return suggestions(typed, await taverns_in_sight(interaction))


async def _items(interaction: Interaction, typed: str) -> Choices:
    engine, actor = interaction.client.engine, actor_of(interaction)
    tavern = interaction.namespace.tavern
    if tavern and not find_by_name(tavern, await taverns_in_sight(interaction), str):
        return []
    names = await engine.read_for(actor, menu.names_here, actor, tavern)
    return suggestions(typed, names)


OwnCharacter = app_commands.Transform[str, Suggesting(_own_characters)]
MembersCharacter = app_commands.Transform[str, Suggesting(_members_characters)]
UnclaimedCharacter = app_commands.Transform[str, Suggesting(_unclaimed_characters)]
GameName = app_commands.Transform[str, _games(lambda game: True)]
TableGameName = app_commands.Transform[str, _games(lambda game: game.has_tables)]
BankedGameName = app_commands.Transform[str, _games(lambda game: game.has_bank)]
BoutGameName = app_commands.Transform[str, _games(lambda game: not game.has_bank)]
OwnGameName = app_commands.Transform[str, _games(lambda game: game.definition is not None)]
Ranking = app_commands.Transform[str, _games(lambda game: True, *OVERALL_RANKINGS)]
TavernName = app_commands.Transform[str, Suggesting(_taverns)]
ItemName = app_commands.Transform[str, Suggesting(_items)]
