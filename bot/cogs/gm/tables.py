"""`/gm table`."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import GAME_CHOICES, command, user_of
from bot.cogs.gm.base import REASON, GmCog
from bot.engine.matches import offers
from bot.engine.tables import opening
from bot.games import GAMES
from bot.store.records import Table
from bot.text import moment
from bot.ui.card import Card
from bot.ui.cards import table_cards
from bot.ui.client import Interaction, reply_to
from bot.ui.names import bold, short


def _table_line(offer: offers.Offer) -> str:
    table = offer.table
    assert table is not None
    parts = [f"**{GAMES[offer.game].title}** in <#{table.channel_id}>"]
    if offer.stakes.limits:
        parts.append(
            f"{'high' if offer.high else 'standard'} stakes, "
            f"{offer.currency.stakes(*offer.stakes.limits)}"
        )
    if offer.dealer:
        parts.append(f"{bold(short(offer.dealer))} deals")
    if table.closes_at:
        parts.append(f"closes {moment(table.closes_at)}")
    return " · ".join(parts)


class TableCommands(GmCog):
    table = app_commands.Group(name="table", description="Open and close tables")

    async def _retire_card(self, table: Table | None) -> None:
        if table and table.message_id:
            closed = table_cards.closed_table_card(table.game)
            await self.client.channels.try_edit(table.channel_id, table.message_id, closed)

    @command("open", public=True, group=table)
    @app_commands.describe(
        game="Which game",
        stakes="For games against the house (high, unless you say)",
        minutes="Close it by itself after this long",
        dealer="A member who deals, in character",
        reason=REASON,
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def open_table(
        self,
        interaction: Interaction,
        game: str,
        stakes: Literal["high", "standard"] | None = None,
        minutes: int | None = None,
        dealer: discord.Member | None = None,
        reason: str | None = None,
    ) -> None:
        """Open a table in this channel"""
        seated = user_of(dealer) if dealer else None
        offer, replaced, entry = await self.act(
            interaction, opening.open_table, game, stakes, minutes, seated, reason
        )
        message_id = await reply_to(interaction).public(table_cards.table_card(offer))
        if offer.table and message_id:
            await self.engine.write(entry.server_id, opening.remember_card, offer.table, message_id)
        await self._retire_card(replaced)
        await self.log(interaction, entry)

    @command("close", public=True, group=table)
    @app_commands.describe(game="Which game", reason=REASON)
    @app_commands.choices(game=GAME_CHOICES)
    async def close_table(
        self, interaction: Interaction, game: str, reason: str | None = None
    ) -> None:
        """Close a table in this channel"""
        table, entry = await self.act(interaction, opening.close_table, game, reason)
        await reply_to(interaction).public(
            f"The {game} table is closed. Matches under way finish on their own terms."
        )
        await self._retire_card(table)
        await self.log(interaction, entry)

    @command("list", group=table)
    async def list_tables(self, interaction: Interaction) -> None:
        """List this server's open tables"""
        lines = [_table_line(offer) for offer in await self.read(interaction, offers.open_tables)]
        card = Card("### Open tables").lines(lines or ["None. `/gm table open` opens one."])
        await reply_to(interaction).private(card)
