"""Showing a preview, and answering its Confirm or Cancel."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic

from bot.cogs.base import BaseCog, actor_of
from bot.engine.core import confirmations
from bot.engine.core.confirmations import Asked, DoneT, PlanT, Question
from bot.facts import Fact
from bot.money import Currency
from bot.ui import button_ids as ids
from bot.ui.card import Card, cancelled
from bot.ui.client import Interaction, reply_to
from bot.wording import say

Drawing = Callable[[Asked[PlanT], Currency], Card]


def with_confirm(
    buttons: type[ids.Answer], preview: Callable[[PlanT, Currency], Card]
) -> Drawing[PlanT]:
    return lambda asked, currency: preview(asked.plan, currency).confirmation(
        buttons, asked.preview.id
    )


@dataclass(frozen=True)
class Dialogue(Generic[PlanT, DoneT]):
    question: Question[PlanT, DoneT]
    draw: Drawing[PlanT]

    async def ask(self, cog: BaseCog, interaction: Interaction, *request: Any) -> None:
        actor = actor_of(interaction)
        draft = await cog.scan(interaction, confirmations.draft, actor, self.question, request)
        asked = await cog.write(interaction, confirmations.store_preview, draft)
        await self.show(cog, interaction, asked)

    async def show(self, cog: BaseCog, interaction: Interaction, asked: Asked[PlanT]) -> None:
        await reply_to(interaction).private(await self.card(cog, interaction, asked))

    async def answer(
        self,
        cog: BaseCog,
        interaction: Interaction,
        pressed: ids.Answer,
        confirm: Callable[[], Awaitable[Asked[PlanT] | DoneT]] | None = None,
    ) -> DoneT | None:
        """Act on Confirm or Cancel, and give what was done. `None` has been answered already."""
        reply = reply_to(interaction)
        if not pressed.is_yes:
            await cog.write(interaction, confirmations.discard, self.question.kind, pressed.about)
            await reply.show_outcome(cancelled())
            return None
        outcome: Asked[PlanT] | DoneT = await (
            confirm()
            if confirm
            else cog.write(interaction, confirmations.confirm, self.question, pressed.about)
        )
        if not isinstance(outcome, Asked):
            reply.has_acted = True
            return outcome
        card = await self.card(cog, interaction, outcome)
        await reply.show_outcome(card.headed(say(Fact("preview_changed"), Currency())))
        return None

    async def card(self, cog: BaseCog, interaction: Interaction, asked: Asked[PlanT]) -> Card:
        return await asyncio.to_thread(self.draw, asked, await cog.currency(interaction))
