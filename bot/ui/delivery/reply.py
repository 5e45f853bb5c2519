"""Answering one interaction, in time, however long the work takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.errors import Busy
from bot.ui.card import Card
from bot.ui.delivery.failures import (
    AUTOMOD,
    DELIVERY_ERRORS,
    TOKEN_GONE,
    cause,
    code_of,
    may_be_for_a_picture,
)

log = logging.getLogger(__name__)

# Discord waits 3 s in all, and the request needs some of that to travel.
PATIENCE_SECONDS = 1.5
SLOW_UPLOAD_BYTES = 200_000
BLOCKED = "This server's AutoMod blocked my answer. A moderator can change its rules."
DONE_BUT_BLOCKED = (
    "That went through, but this server's AutoMod would not let me repeat its wording."
)

Editor = Callable[[Card], Awaitable[object]]


class Reply:
    """Answers in one request when it can, and acknowledges by itself when time runs short."""

    def __init__(self, interaction: discord.Interaction, *, public: bool = False) -> None:
        self._interaction = interaction
        self._expects_public = public
        self._lock = asyncio.Lock()
        self._is_thinking = False
        self.is_too_late = False
        self.was_rushed = False
        self.is_lost = False  # an answer reached nobody
        self.has_acted = False  # what the member asked for has been committed
        self.entry_number: int | None = None  # of what a GM has done
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._run_out)

    @property
    def channel_id(self) -> int | None:
        return self._interaction.channel_id

    @property
    def may_attach(self) -> bool:
        return self._interaction.app_permissions.attach_files

    @property
    def is_acknowledged(self) -> bool:
        return self.is_too_late or self._interaction.response.is_done()

    @property
    def follow_ups(self) -> discord.Webhook | None:
        """The token for further messages, once they would not take the place of "Thinking…"."""
        answer = self._interaction.response.type
        is_answered = answer not in (None, discord.InteractionResponseType.modal)
        return self._interaction.followup if is_answered and not self._is_thinking else None

    def dismiss(self) -> None:
        self._timer.cancel()

    def _run_out(self) -> None:
        self._deferral = asyncio.create_task(self.defer())

    async def defer(self) -> None:
        async with self._lock:
            self.dismiss()
            if self.is_acknowledged:
                return
            thinking = self._interaction.message is None
            private = thinking and not self._expects_public
            try:
                await self._interaction.response.defer(ephemeral=private, thinking=thinking)
                self._is_thinking = thinking
            except DELIVERY_ERRORS as error:
                log.warning("Could not acknowledge an interaction: %s", cause(error))
                self.is_too_late = code_of(error) in TOKEN_GONE

    async def form(self, form: discord.ui.Modal) -> None:
        async with self._lock:
            self.dismiss()
            if self.is_acknowledged:
                raise Busy  # a form has to be the first answer
            await self._interaction.response.send_modal(form)

    async def update(self, card: Card) -> None:
        """Turn the message whose button was pressed into this card."""
        try:
            await self.update_exactly(card)
        except discord.HTTPException as error:
            if not (card.has_pictures and may_be_for_a_picture(error)):
                raise
            await self.update_exactly(card.without_pictures())

    async def update_exactly(self, card: Card) -> Editor:
        """Like `update`, without dropping pictures: a board has its own form without them."""
        async with self._lock:
            self.dismiss()
            if self.is_acknowledged:
                await self._edit_original(card)
            else:
                await self._interaction.response.edit_message(**card.as_edit())
        return self._edit_original

    async def post(self, card: Card, *, private: bool = False) -> tuple[int, Editor]:
        """Send a new message. Gives its id, and a way to edit it while the token lasts."""
        interaction = self._interaction
        async with self._lock:
            self.dismiss()
            if not self.is_acknowledged:
                sent = await interaction.response.send_message(ephemeral=private, **card.as_new())
                message_id = sent.message_id or (await interaction.original_response()).id
                return message_id, self._edit_original
            # "Thinking…" can become the answer, but an edit cannot change who sees it.
            if self._is_thinking and private != self._expects_public:
                original = await interaction.edit_original_response(**card.as_edit())
                self._is_thinking = False
                return original.id, self._edit_original
            if self._is_thinking:
                # Or the follow-up would take its place. A card, so that another can replace it.
                await self._edit_original(Card("…"))
            message = await interaction.followup.send(ephemeral=private, wait=True, **card.as_new())
            if self._is_thinking:
                self._is_thinking = False
                await interaction.delete_original_response()
            return message.id, lambda card: message.edit(**card.as_edit())

    async def show_outcome(self, card: Card) -> None:
        """`update`, after the work is committed: a failure must not stop what follows it."""
        try:
            await self.update(card)
        except DELIVERY_ERRORS as error:
            log.warning("Could not show what a button did: %s", cause(error))
            self.is_lost = True

    async def delete_pressed(self) -> None:
        """Remove the message whose button was pressed."""
        await self.defer()
        try:
            await self._interaction.delete_original_response()
        except DELIVERY_ERRORS as error:
            log.info("Could not delete an old board: %s", cause(error))

    async def progress(self, text: str) -> None:
        """Show a private word on how far the work has got. The answer will replace it."""
        await self.private(f"⏳ {text}")
        self._is_thinking = True

    async def private(self, content: str | Card) -> None:
        await self._say(Card(content) if isinstance(content, str) else content, True, None)

    async def public(self, content: str | Card, if_blocked: str | None = None) -> int | None:
        """`if_blocked` says the same without any user's text. Gives the message's id."""
        return await self._say(
            Card(content) if isinstance(content, str) else content, False, if_blocked
        )

    async def _say(self, card: Card, private: bool, if_blocked: str | None) -> int | None:
        if sum(map(len, card.files.values())) > SLOW_UPLOAD_BYTES:
            await self.defer()
        try:
            return (await self.post(card, private=private))[0]
        except DELIVERY_ERRORS as error:
            if code_of(error) == AUTOMOD:
                plain = if_blocked or (DONE_BUT_BLOCKED if self.has_acted else BLOCKED)
                return (await self.post(Card(plain), private=private))[0]
            if card.has_pictures and may_be_for_a_picture(error):
                return await self._say(card.without_pictures(), private, if_blocked)
            if card.files and code_of(error) not in TOKEN_GONE:
                raise  # an apology, with no files, may yet get through
            log.warning("Could not answer an interaction: %s", cause(error))
        self.is_lost = True
        if private or self._interaction.channel_id is None:
            return None
        channel = self._interaction.client.get_partial_messageable(self._interaction.channel_id)
        try:
            # A channel may refuse the pictures that an answer could have had.
            sent = await channel.send(**card.without_pictures().as_new())
        except DELIVERY_ERRORS as error:
            log.warning("Could not answer through the channel either: %s", cause(error))
            return None
        self.is_lost = False
        return sent.id

    async def _edit_original(self, card: Card) -> None:
        await self._interaction.edit_original_response(**card.as_edit())
