"""`/gm import` and `/gm export`."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.base import actor_of, command, route
from bot.cogs.gm.base import REASON, GmCog
from bot.engine.admin import books, imports
from bot.rosters import export, reading, roster
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card, button
from bot.ui.cards import import_cards
from bot.ui.client import Interaction, reply_to
from bot.wording import say

# A file above this takes long enough to read that a GM would wonder.
_PROGRESS_FROM_BYTES = 50_000
_BATCHES_PER_REPORT = 10


class RosterCommands(GmCog):
    @command("import")
    @app_commands.describe(
        file="A CSV, TSV or xlsx roster, a Red bank file, or an UnbelievaBoat dump", reason=REASON
    )
    async def move_in(
        self, interaction: Interaction, file: discord.Attachment, reason: str | None = None
    ) -> None:
        """Set purses from a spreadsheet or another bot, after a preview"""
        currency = await self.currency(interaction)
        roster.check_size(file.size)
        server_id, reply = actor_of(interaction).server_id, reply_to(interaction)

        async def progress(text: str) -> None:
            if file.size > _PROGRESS_FROM_BYTES:
                await reply.progress(text)

        await progress("Step 1 of 2: reading the file…")
        found = await asyncio.to_thread(reading.read_roster, await file.read(), server_id)
        await progress(f"Step 2 of 2: comparing {len(found.rows):,} rows with the ledger…")
        plan = await self.engine.scan(server_id, imports.plan, found.rows)
        preview_id = await self.act(interaction, imports.hold, found.rows, reason)
        await reply.private(
            await asyncio.to_thread(import_cards.import_preview, found, plan, preview_id, currency)
        )

    @route(ids.Import)
    async def confirm_import(self, interaction: Interaction, pressed: ids.Import) -> None:
        currency = await self.currency(interaction)
        if not pressed.is_yes:
            await self.discard(interaction, "import", pressed.about)
            return
        reply = reply_to(interaction)

        async def progress(done: int, batches: int) -> None:
            if batches > 1 and done % _BATCHES_PER_REPORT == 0:
                # Confirm stays, in case the import is cut short and must be confirmed again.
                card = Card(f"⏳ Importing: {done / batches:.0%} done…", GREY)
                await reply.conclude(card.buttons([button("Confirm", pressed)]))

        entry = await imports.carry_out(self.engine, actor_of(interaction), pressed.about, progress)
        await reply.conclude(
            Card(f"{say(entry.fact, currency)}. `/gm undo entry:{entry.number}` reverses it.", GREY)
        )
        await self.log(interaction, entry)

    @command("export")
    async def move_out(self, interaction: Interaction) -> None:
        """Download the balances and the ledger as spreadsheets"""
        entry = await self.act(interaction, books.record_export)
        files = await self.engine.scan(entry.server_id, books.export_files)
        text = "The balances file can be imported as it is. It leaves out open stakes."
        for group in export.in_messages(files):
            card = Card(text)
            for file in group:
                card.file(*file)
            await reply_to(interaction).private(card)
            text = "The export continues."
        await self.log(interaction, entry)
