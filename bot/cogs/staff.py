"""`/table`: dealing and banking, for staff."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.base import TABLE_CHOICES, BaseCog, OwnCharacter, actor_of, command
from bot.engine.admin import settings
from bot.engine.tables import staff
from bot.engine.tables.shifts import MOST_CUT
from bot.errors import Refusal
from bot.games import BUILT_IN
from bot.ui.client import Interaction, reply_to
from bot.wording import say

_BANKED_GAMES = [choice for choice in TABLE_CHOICES if BUILT_IN[choice.value].has_bank]


class Staff(BaseCog, commands.GroupCog, group_name="table"):
    """Deal or bank at a table (staff and GMs)"""

    async def _check_staff(self, interaction: Interaction) -> None:
        server = await self.read(interaction, settings.settings)
        actor, role_id = actor_of(interaction), server.staff_role_id
        if not (actor.is_gm(server) or role_id in actor.role_ids):
            raise Refusal("not_staff" if role_id else "no_staff_role", role=role_id)

    @command(public=True)
    @app_commands.describe(
        game="Which game", character="Who deals (the one you play here, unless you say)"
    )
    @app_commands.choices(game=TABLE_CHOICES)
    async def deal(
        self, interaction: Interaction, game: str, character: OwnCharacter | None = None
    ) -> None:
        """Start a shift as the dealer in this channel"""
        await self._check_staff(interaction)
        action = self.act(interaction, staff.deal, game, character)
        await self.publisher.post(reply_to(interaction), action)

    @command(public=True)
    @app_commands.describe(
        game="Which game",
        character="Whose purse pays and keeps the bets (the one you play here, unless you say)",
        dealer_cut=f"The percentage of your take that goes to the dealer: 0 to {MOST_CUT}",
    )
    @app_commands.choices(game=_BANKED_GAMES)
    async def bank(
        self,
        interaction: Interaction,
        game: str,
        character: OwnCharacter | None = None,
        dealer_cut: int | None = None,
    ) -> None:
        """Offer a character's purse as the bank in this channel"""
        await self._check_staff(interaction)
        action = self.act(interaction, staff.bank, game, character, dealer_cut)
        await self.publisher.post(reply_to(interaction), action)

    @command()
    @app_commands.describe(game="Which game")
    @app_commands.choices(game=TABLE_CHOICES)
    async def leave(self, interaction: Interaction, game: str) -> None:
        """End your shift, and your banking, in this channel"""
        # Anybody may, since a dealer can lose the role during their shift.
        currency = await self.currency(interaction)
        await reply_to(interaction).private(
            say(await self.act(interaction, staff.leave, game), currency)
        )
