"""`/gm void` and `/gm undo`."""

import asyncio
from functools import partial

from discord import app_commands

from bot.cogs.base import actor_of, command, route
from bot.cogs.confirming import Dialogue, with_confirm
from bot.cogs.gm.base import REASON, GmCog
from bot.engine.admin import corrections
from bot.ui import button_ids as ids
from bot.ui.card import GREY, Card
from bot.ui.cards.correction_cards import correction_preview, correction_text
from bot.ui.client import Interaction, reply_to
from bot.wording import say

VOID = Dialogue(corrections.VOID, with_confirm(ids.Void, correction_preview))
UNDO = Dialogue(corrections.UNDO, with_confirm(ids.Undo, correction_preview))


class CorrectionCommands(GmCog):
    @command()
    @app_commands.describe(match="The number on its board", reason=REASON)
    async def void(self, interaction: Interaction, match: int, reason: str) -> None:
        """Refund an open match, or reverse a finished one"""
        await VOID.ask(self, interaction, match, reason)

    @command()
    @app_commands.describe(entry="Its number, from /gm log or /gm history", reason=REASON)
    async def undo(self, interaction: Interaction, entry: int, reason: str) -> None:
        """Reverse a grant, take, payment, dealer's cut or import"""
        await UNDO.ask(self, interaction, entry, reason)

    @route(ids.Void, ids.Undo)
    async def confirm_correction(self, interaction: Interaction, pressed: ids.Answer) -> None:
        currency = await self.currency(interaction)
        dialogue = VOID if isinstance(pressed, ids.Void) else UNDO
        undo = partial(corrections.confirm_undo, self.engine, actor_of(interaction), pressed.about)
        if done := await dialogue.answer(
            self, interaction, pressed, undo if dialogue is UNDO else None
        ):
            entry, correction = done
            changes = await asyncio.to_thread(correction_text, correction, currency, done=True)
            card = Card(f"### {say(entry.fact, currency)}\n{changes}", GREY)
            await reply_to(interaction).show_outcome(card)
            await self.check_log(interaction, entry)
