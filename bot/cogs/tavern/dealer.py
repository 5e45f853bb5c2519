"""`/tavern dealer`, and its form."""

from typing import Any

import discord
from discord import app_commands

from bot.cogs.base import BaseCog, actor_of, command, route, show_own_copy, text_in
from bot.cogs.options import WHICH_TAVERN, TavernName
from bot.engine.core import drafts
from bot.engine.taverns import dealer, finding
from bot.errors import Refusal
from bot.money import Currency
from bot.text import tidy
from bot.ui import button_ids as ids
from bot.ui import forms, tavern_forms, tavern_lines
from bot.ui.cards import dealer_cards
from bot.ui.client import Interaction, reply_to
from bot.wording import say

LARGEST_FILE_BYTES = 100_000


async def _lines_in(file: discord.Attachment) -> str:
    text = await text_in(file) if file.size <= LARGEST_FILE_BYTES else None
    if text is None or text.startswith("{\\rtf"):
        raise Refusal("lines_file_unreadable", most=tavern_lines.LONGEST_TEXT)
    if lines := tavern_lines.checked(tavern_lines.from_file(text)):
        return lines
    raise Refusal("lines_file_empty")


class DealerCommands(BaseCog):
    @command()
    @app_commands.describe(
        name="What its dealer is called. With no options, you get a form to type in",
        portrait="A picture of them",
        lines="A text file of what they say, one to a row, such as won: Drinks on {name}!",
        tavern=WHICH_TAVERN,
    )
    async def dealer(
        self,
        interaction: Interaction,
        name: str | None = None,
        portrait: discord.Attachment | None = None,
        lines: discord.Attachment | None = None,
        tavern: TavernName | None = None,
    ) -> None:
        """Give a tavern's dealer a name, a portrait and lines (keyholders)"""
        kept = await self.read(interaction, finding.kept, actor_of(interaction), tavern)
        if not (name or portrait or lines):
            await reply_to(interaction).form(tavern_forms.dealer_form(kept))
            return
        given = {
            "dealer_name": name,
            "dealer_lines": lines and await _lines_in(lines),
            "dealer_portrait": await self.portrait_from(interaction, portrait),
        }
        parts = {part: value for part, value in given.items() if value}
        changed = await self.act(interaction, dealer.change, kept.number, parts)
        await reply_to(interaction).private(dealer_cards.dealer_card(*changed))

    @route(ids.EditDealer)
    async def edit_dealer(self, interaction: Interaction, pressed: ids.EditDealer) -> None:
        kept = await self.read(interaction, finding.kept, actor_of(interaction), pressed.tavern)
        if pressed.draft:
            user_id = interaction.user.id
            typed = await self.read(interaction, drafts.text_of, user_id, pressed.draft)
            kept.dealer_name, _, kept.dealer_lines = typed.partition("\n")
        await reply_to(interaction).form(tavern_forms.dealer_form(kept))

    @route(ids.DealerForm)
    async def read_dealer_form(self, interaction: Interaction, pressed: ids.DealerForm) -> None:
        await self.read(interaction, finding.kept, actor_of(interaction), pressed.tavern)
        name, lines = tidy(forms.given(interaction, "name")), forms.given(interaction, "lines")
        try:
            parts: dict[str, Any] = {"dealer_lines": tavern_lines.checked(lines)}
        except Refusal as refusal:
            draft = await self.write(interaction, drafts.keep, f"{name}\n{lines}")
            why = say(refusal.fact, Currency())
            card = dealer_cards.refused(why, pressed.tavern, draft)
        else:
            parts["dealer_name"] = name
            if forms.given(interaction, "portrait") == tavern_forms.REMOVE:
                parts["dealer_portrait"] = None
            changed = await self.act(interaction, dealer.change, pressed.tavern, parts)
            card = dealer_cards.dealer_card(*changed)
        await show_own_copy(interaction, card)
