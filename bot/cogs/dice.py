"""`/roll`, and checking a match's dice."""

import asyncio
import secrets

from discord import app_commands

from bot.cogs.base import BaseCog, actor_of, command, user_of
from bot.cogs.options import OwnCharacter
from bot.dice.rolling import roll_request
from bot.engine.matches import receipts
from bot.engine.people import characters
from bot.engine.people.luck import keep_phrase
from bot.ui.cards import dice_cards
from bot.ui.client import Interaction, reply_to


def _fair_roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Dice(BaseCog):
    @command(public=True)
    @app_commands.describe(
        dice="2d6+3, d%, 4dF, 4d6k3, d20+5 adv, 3#d8!",
        label="What the roll is for",
        private="Show it only to you",
        character="Who rolls (the one you play here, unless you say)",
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        label: str | None = None,
        private: bool = False,
        character: OwnCharacter | None = None,
    ) -> None:
        """Roll any dice"""
        reply, user = reply_to(interaction), user_of(interaction.user)
        roller = await self.read(interaction, characters.speaker, user, character)
        rolled = await asyncio.to_thread(roll_request, dice, self.engine.roll or _fair_roll, label)
        card = dice_cards.roll_card(roller.name, rolled, roller.portrait)
        totals = ", ".join(str(result.total) for result in rolled.results)
        unnamed = f"{interaction.user.mention} rolls `{rolled.reading}`: **{totals}**"
        await (reply.private(card) if private else reply.public(card, unnamed))

    @command()
    @app_commands.describe(
        match="A match's number (leave it out for your next commitment)",
        luck="Any words: they are stirred into the dice of your next bet, and shown on its receipt",
    )
    async def verify(
        self, interaction: Interaction, match: int | None = None, luck: str | None = None
    ) -> None:
        """Check that a match's dice were fixed before the bet"""
        reply = reply_to(interaction)
        if match is not None:
            proof = await self.scan(interaction, receipts.proof_for, actor_of(interaction), match)
            await reply.private(await asyncio.to_thread(dice_cards.receipt_card, proof))
        if luck is not None:
            phrase = await self.act(interaction, keep_phrase, luck)
            await reply.private(dice_cards.luck_text(phrase))
        elif match is None:
            commitment, phrase = await self.act(interaction, receipts.next_commitment)
            await reply.private(dice_cards.commitment_text(commitment, phrase))
