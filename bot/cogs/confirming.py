"""Showing a preview, and answering its Confirm or Cancel."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic

from bot.cogs.base import BaseCog, actor_of
from bot.engine import confirmations
from bot.engine.confirmations import Asked, DoneT, PlanT, Question
from bot.facts import Fact
from bot.money import Currency
from bot.ui import button_ids as ids
from bot.ui.card import Card, cancelled
from bot.ui.client import Interaction, reply_to
from bot.wording import say


@dataclass(frozen=True)
class Dialogue(Generic[PlanT, DoneT]):
    question: Question[PlanT, DoneT]
    buttons: type[ids.Answer] | None  # None for a card that takes the preview's id, and has its own
    preview: Callable[..., Card]  # given the plan and the currency

    async def ask(self, cog: BaseCog, interaction: Interaction, *request: Any) -> None:
        actor = actor_of(interaction)
        asked = await cog.engine.scan(
            actor.server_id, confirmations.draft, actor, self.question, request
        )
        await self.show(cog, interaction, await cog.act(interaction, confirmations.hold, asked))

    async def show(self, cog: BaseCog, interaction: Interaction, asked: Asked[PlanT]) -> None:
        await reply_to(interaction).private(await self.card(cog, interaction, asked))

    async def answer(
        self,
        cog: BaseCog,
        interaction: Interaction,
        pressed: ids.Answer,
        confirm: Callable[[], Awaitable[Asked[PlanT] | DoneT]] | None = None,
    ) -> DoneT | None:
        """Gives what was done. After Cancel, or a new preview, the press is answered already."""
        reply = reply_to(interaction)
        if not pressed.is_yes:
            await cog.act(interaction, confirmations.discard, self.question.kind, pressed.about)
            interaction.extras["has_acted"] = False  # "that went through" would mislead
            await reply.conclude(cancelled())
            return None
        outcome: Asked[PlanT] | DoneT = await (
            confirm()
            if confirm
            else cog.act(interaction, confirmations.confirm, self.question, pressed.about)
        )
        interaction.extras["has_acted"] = True
        if not isinstance(outcome, Asked):
            return outcome
        card = await self.card(cog, interaction, outcome)
        await reply.conclude(card.headed(say(Fact("preview_changed"), Currency())))
        return None

    async def card(self, cog: BaseCog, interaction: Interaction, asked: Asked[PlanT]) -> Card:
        interaction.extras["has_acted"] = False  # nothing is done until Confirm
        currency = await cog.currency(interaction)
        if self.buttons is None:
            return await asyncio.to_thread(self.preview, asked.plan, currency, asked.preview.id)
        card = await asyncio.to_thread(self.preview, asked.plan, currency)
        return card.confirmation(self.buttons, asked.preview.id)
