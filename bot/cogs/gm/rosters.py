"""`/gm import` and `/gm export`."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import actor_of, chosen_in, command, route
from bot.cogs.confirming import Dialogue
from bot.cogs.gm.base import REASON, GmCog
from bot.cogs.options import suggestions
from bot.concurrency import capped_process
from bot.engine.admin import books
from bot.engine.core import confirmations
from bot.engine.core.confirmations import Asked
from bot.engine.moving_in import import_previews, imports
from bot.engine.moving_in.import_plan import ImportPlan
from bot.facts import Fact
from bot.rosters import export, reading, roster
from bot.store.records.money import Entry
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card, button
from bot.ui.cards import import_cards
from bot.ui.client import Interaction, reply_to
from bot.wording import say

IMPORT = Dialogue(imports.IMPORT, import_cards.import_preview)
# A file above this takes long enough to read that a GM would wonder.
_PROGRESS_FROM_BYTES = 50_000
_BATCHES_PER_REPORT = 40
_USUAL_ENCODINGS = {
    "Unicode (utf-8)": "utf-8",
    "Unicode (utf-16-le)": "utf-16-le",
    "Unicode (utf-16-be)": "utf-16-be",
    "Western (cp1252)": "cp1252",
    "Western, Mac (mac-roman)": "mac-roman",
    "Western, DOS (cp850)": "cp850",
    "Central European (cp1250)": "cp1250",
    "Cyrillic (cp1251)": "cp1251",
    "Greek (cp1253)": "cp1253",
    "Turkish (cp1254)": "cp1254",
    "Hebrew (cp1255)": "cp1255",
    "Arabic (cp1256)": "cp1256",
    "Baltic (cp1257)": "cp1257",
    "Vietnamese (cp1258)": "cp1258",
    "Thai (cp874)": "cp874",
    "Japanese (cp932)": "cp932",
    "Simplified Chinese (gb18030)": "gb18030",
    "Traditional Chinese (cp950)": "cp950",
    "Korean (cp949)": "cp949",
}


async def _encodings(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    labels = [choice.name for choice in suggestions(typed, _USUAL_ENCODINGS)]
    return [app_commands.Choice(name=label, value=_USUAL_ENCODINGS[label]) for label in labels]


class RosterCommands(GmCog):
    @command("import")
    @app_commands.describe(
        file="A CSV, TSV or xlsx roster, a Red bank file, or an UnbelievaBoat dump",
        reason=REASON,
        encoding="How the file was saved, if its names look wrong in the preview",
    )
    @app_commands.autocomplete(encoding=_encodings)
    async def move_in(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        reason: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Set purses from a spreadsheet or another bot, after a preview"""
        roster.check_size(file.size)
        # Discord sends a suggestion's label when the command has been pasted or edited.
        encoding = encoding and _USUAL_ENCODINGS.get(encoding, encoding)
        actor, reply = actor_of(interaction), reply_to(interaction)
        currency = await self.currency(interaction)

        async def progress(text: str) -> None:
            if file.size > _PROGRESS_FROM_BYTES:
                await reply.progress(text)

        await progress("Step 1 of 2: reading the file…")
        async with self.client.uploads.take(actor.server_id):
            request = await file.read(), actor.server_id, encoding, currency
            too_much = Fact("too_much_besides")
            found = await capped_process.call(too_much, reading.read_roster, *request)
            await progress(f"Step 2 of 2: comparing {len(found.rows):,} rows with the ledger…")
            asked = await self.scan(interaction, import_previews.draft, actor, found, reason)
            asked = await self.write(interaction, confirmations.store_preview, asked)
            await IMPORT.show(self, interaction, asked)

    @route(ids.ImportChoice)
    async def choose(self, interaction: Interaction, menu: ids.ImportChoice) -> None:
        """Preview the file again as the menu says. The old preview's Confirm no longer acts."""
        actor, currency = actor_of(interaction), await self.currency(interaction)
        option = "".join(chosen_in(interaction))
        async with self.client.uploads.take(actor.server_id):
            shown, reason = await self.scan(
                interaction, import_previews.drafted_from, actor, menu.preview
            )
            found = await asyncio.to_thread(reading.read_again, shown, menu.topic, option, currency)
            asked = await self.scan(interaction, import_previews.draft, actor, found, reason)
            await self.write(interaction, confirmations.ask_again, menu.preview, asked)
            await reply_to(interaction).show_outcome(await IMPORT.card(self, interaction, asked))

    @route(ids.ImportFocus)
    async def focus(self, interaction: Interaction, menu: ids.ImportFocus) -> None:
        option = "".join(chosen_in(interaction))
        which = int(option) if option.isdecimal() else import_previews.ALL
        redraft = confirmations.redraft, actor_of(interaction), imports.IMPORT, menu.preview
        await self._ask_again(interaction, menu.preview, redraft, which)

    @route(ids.ImportAnswer)
    async def take_answer(self, interaction: Interaction, pressed: ids.ImportAnswer) -> None:
        given = actor_of(interaction), pressed.preview, pressed.answer, pressed.which
        await self._ask_again(interaction, pressed.preview, (import_previews.answer, *given))

    async def _ask_again(
        self,
        interaction: Interaction,
        preview_id: int,
        drafting: tuple[Any, ...],
        which: int = import_previews.ALL,
    ) -> None:
        currency = await self.currency(interaction)
        async with self.client.uploads.take(actor_of(interaction).server_id):
            asked, still_stands = await self.scan(interaction, *drafting)
            await self.write(interaction, confirmations.ask_again, preview_id, asked)
            which = which if still_stands else import_previews.ALL
            card = await asyncio.to_thread(import_cards.import_preview, asked, currency, which)
            if not still_stands:
                card.headed(say(Fact("preview_changed"), currency))
            await reply_to(interaction).show_outcome(card)

    @route(ids.Import)
    async def confirm_import(self, interaction: Interaction, pressed: ids.Import) -> None:
        currency = await self.currency(interaction)
        reply = reply_to(interaction)

        async def progress(done: int, batches: int) -> None:
            if batches > 1 and done % _BATCHES_PER_REPORT == 0:
                # Confirm stays, in case the import is cut short and must be confirmed again.
                card = Card(f"⏳ Importing: {done / batches:.0%} done…", GREY)
                await reply.show_outcome(card.buttons([button("Confirm", pressed)]))

        async def confirm() -> Asked[ImportPlan] | Entry:
            actor = actor_of(interaction)
            async with self.client.uploads.take(actor.server_id):
                return await imports.confirm(self.engine, actor, pressed.about, progress)

        entry = await IMPORT.answer(self, interaction, pressed, confirm)
        if entry is None:
            return
        undo = f"`/gm undo entry:{entry.number}` reverses"
        way_back = f"{undo} it."
        if entry.fact.kind == imports.HANDED_OVER:
            way_back = f"{undo} the purses alone, and `/gm character give` moves a character."
        await reply.show_outcome(Card(f"{say(entry.fact, currency)}. {way_back}", GREY))
        await self.check_log(interaction, entry)

    @command("export")
    async def move_out(self, interaction: Interaction) -> None:
        """Download the balances and the ledger as spreadsheets"""
        entry = await self.act(interaction, books.record_export)
        files = await self.scan(interaction, books.export_files)
        text = "The balances file can be imported as it is. It leaves out open stakes and fees."
        for group in export.in_messages(files):
            card = Card(text)
            for file in group:
                card.file(*file)
            await reply_to(interaction).private(card)
            text = "The export continues."
        await self.check_log(interaction, entry)
