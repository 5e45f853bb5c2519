"""`/gm void` and `/gm undo`."""

import asyncio

from discord import app_commands

from bot.cogs.base import actor_of, command, route
from bot.cogs.gm.base import REASON, GmCog
from bot.engine.admin import corrections
from bot.store.records import Entry
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card
from bot.ui.cards import correction_cards
from bot.ui.client import Interaction, reply_to
from bot.wording import say


class CorrectionCommands(GmCog):
    async def _report_correction(
        self, interaction: Interaction, entry: Entry, correction: corrections.Correction
    ) -> None:
        currency = await self.currency(interaction)
        changes = await asyncio.to_thread(
            correction_cards.correction_text, correction, currency, done=True
        )
        await reply_to(interaction).conclude(
            Card(f"### {say(entry.fact, currency)}\n{changes}", GREY)
        )
        await self.log(interaction, entry, changes)

    @command()
    @app_commands.describe(match="The number on its board", reason=REASON)
    async def void(self, interaction: Interaction, match: int, reason: str) -> None:
        """Refund an open match, or reverse a finished one"""
        currency = await self.currency(interaction)
        preview_id, correction = await self.act(
            interaction, corrections.preview_void, match, reason
        )
        await reply_to(interaction).private(
            correction_cards.correction_preview(ids.Void, correction, preview_id, currency)
        )

    @route(ids.Void)
    async def confirm_void(self, interaction: Interaction, pressed: ids.Void) -> None:
        if not pressed.is_yes:
            await self.discard(interaction, "void", pressed.about)
            return
        entry, correction, _ = await self.act(interaction, corrections.void, pressed.about)
        await self._report_correction(interaction, entry, correction)

    @command()
    @app_commands.describe(entry="Its number, from /gm log or /gm history", reason=REASON)
    async def undo(self, interaction: Interaction, entry: int, reason: str) -> None:
        """Reverse a grant, take, payment or import"""
        currency = await self.currency(interaction)
        correction = await self.engine.scan(
            actor_of(interaction).server_id, corrections.plan_undo, entry, reason
        )
        preview_id = await self.act(interaction, corrections.hold_undo, entry, reason)
        card = await asyncio.to_thread(
            correction_cards.correction_preview, ids.Undo, correction, preview_id, currency
        )
        await reply_to(interaction).private(card)

    @route(ids.Undo)
    async def confirm_undo(self, interaction: Interaction, pressed: ids.Undo) -> None:
        if not pressed.is_yes:
            await self.discard(interaction, "undo", pressed.about)
            return
        await self._report_correction(
            interaction, *await self.act(interaction, corrections.undo, pressed.about)
        )
