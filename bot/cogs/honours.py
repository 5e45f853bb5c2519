"""`/profile` and `/leaderboard`."""

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, command, route, show_own_copy, user_of
from bot.cogs.options import Ranking, suggestions
from bot.engine.honours import leaderboards, profiles, seasons
from bot.text.names import find_by_name
from bot.ui import button_ids as ids
from bot.ui.cards import leaderboard_cards, profile_cards
from bot.ui.client import Interaction, reply_to

_KEPT_PRIVATE = "-# Only you see this, since a GM has hidden this character."


async def _character_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if interaction.guild_id is None:
        return []
    owner = interaction.namespace.member or interaction.user
    hidden_too = owner.id == interaction.user.id and not interaction.namespace.public
    engine = interaction.client.engine
    names = await engine.read(interaction.guild_id, profiles.names, owner.id, hidden_too)
    return suggestions(typed, names)


async def _season_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if interaction.guild_id is None:
        return []
    names = await interaction.client.engine.read(interaction.guild_id, seasons.names)
    return suggestions(typed, names)


class Honours(BaseCog):
    @command()
    @app_commands.describe(
        member="Whose character (yours, unless you say)",
        character="Which one (the one played here, unless you say)",
        public="Post it for everybody here",
    )
    @app_commands.autocomplete(character=_character_names)
    async def profile(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        character: str | None = None,
        public: bool = False,
    ) -> None:
        """See a character's titles, wins and losses"""
        user, reply = user_of(member or interaction.user), reply_to(interaction)
        is_own = user.id == interaction.user.id
        profile = await self.read(interaction, profiles.profile, user, character, is_own)
        card = profile_cards.profile_card(profile)
        if public and not profile.character.hidden:
            await reply.public(card)
        else:
            await reply.private(card.text(_KEPT_PRIVATE) if public else card)

    @route(ids.TitlesPage, ids.GamesPage)
    async def list_all(
        self, interaction: Interaction, pressed: ids.TitlesPage | ids.GamesPage
    ) -> None:
        """Turn the page in the reader's own copy. A posted profile stays as it is."""
        profile = await self.read(
            interaction, profiles.profile_page, interaction.user.id, pressed.character, pressed.page
        )
        is_titles = isinstance(pressed, ids.TitlesPage)
        draw = profile_cards.titles_card if is_titles else profile_cards.games_card
        await show_own_copy(interaction, draw(profile, pressed.page))

    @command(public=True)
    @app_commands.describe(
        by="Purses, wins, titles, winnings, or winnings at one game (richest, unless you say)",
        season="A season that has closed (ranked by wins, unless you say)",
    )
    @app_commands.autocomplete(season=_season_names)
    async def leaderboard(
        self, interaction: Interaction, by: Ranking | None = None, season: str | None = None
    ) -> None:
        """Show the richest characters, or the biggest winners"""
        by = by or (leaderboards.WINS if season else leaderboards.RICHEST)
        overall = find_by_name(by, leaderboards.OVERALL_RANKINGS, str)
        by = overall or await self.game_named(interaction, by)
        read = self.scan if by == leaderboards.TITLES else self.read
        board = await read(interaction, leaderboards.leaderboard, by, season)
        card = leaderboard_cards.leaderboard_card(board, await self.currency(interaction))
        await reply_to(interaction).public(card)
