"""What every cog shares."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.concurrency import capped_process
from bot.engine import messages
from bot.engine.admin import settings
from bot.engine.core import catalogue
from bot.engine.core.runner import Action, Query
from bot.engine.core.transaction import Actor, User
from bot.engine.people import keys, members
from bot.errors import AlehouseError, Refusal
from bot.facts import Fact
from bot.games import BUILT_IN
from bot.money import Currency
from bot.store.records.subjects import Subject
from bot.text.decoding import decode
from bot.ui import button_ids as ids
from bot.ui import discord_internals
from bot.ui.card import Card
from bot.ui.client import Client, Interaction, reply_to
from bot.ui.pictures import portraits

P = ParamSpec("P")
T = TypeVar("T")
Handler = Callable[..., Coroutine[Any, Any, None]]


def answered(handler: Handler, *, public: bool = False) -> Handler:
    """Give a command, button or form the shared clock, access check and error policy.

    Discord fixes who sees an answer when it is first acknowledged, so `public` says beforehand.
    """

    @wraps(handler)
    async def run(cog: "BaseCog", interaction: Interaction, *parts: Any, **options: Any) -> None:
        try:
            cog.client.receive(interaction, public=public)
        except Refusal as refusal:
            await cog.client.explain(interaction, refusal)
            return
        reply = reply_to(interaction)
        if await cog.client.replays.has_expired(interaction, reply):
            return
        try:
            await cog.admit(interaction)
            await handler(cog, interaction, *parts, **options)
        except Exception as error:
            await cog.client.explain(interaction, error)
        else:
            if reply.is_lost and reply.has_acted:
                await cog.tell_of_lost_answer(interaction, reply.entry_number)
        if not (reply.was_rushed or cog.client.rush.is_on):  # or else a later command tells them
            await cog.client.claim_news.tell(interaction, reply, user_of(interaction.user))
            await cog.client.barred_places.attend(interaction, reply, public=public)

    return run


def command(
    name: str | None = None, *, public: bool = False, group: app_commands.Group | None = None
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Declare a slash command. Its docstring is its description."""

    def make(handler: Handler) -> app_commands.Command[Any, ..., None]:
        declare = group.command if group else app_commands.command
        return declare(name=name or handler.__name__)(answered(handler, public=public))

    return make


def route(*kinds: type[ids.ButtonId]) -> Callable[[Handler], Handler]:
    """Handle the buttons or forms with these kinds of id. The handler is given the id."""

    def mark(handler: Handler) -> Handler:
        routed = answered(handler)
        routed.kinds = kinds  # type: ignore[attr-defined]
        return routed

    return mark


def user_of(member: discord.Member | discord.User) -> User:
    if member.bot:
        raise Refusal("bots_keep_no_purse")
    is_unique = not int(member.discriminator)  # names from before 2023 were shared, and numbered
    return User(member.id, member.display_name, member.name if is_unique else "")


def _may_use_commands(interaction: Interaction) -> bool:
    held, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_post = held.send_messages_in_threads if in_thread else held.send_messages
    is_command = interaction.type is discord.InteractionType.application_command
    return is_command or (may_post and held.use_application_commands)


def actor_of(interaction: Interaction) -> Actor:
    assert interaction.guild_id and interaction.channel_id
    member, channel = interaction.user, interaction.channel
    return Actor(
        server_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        user=user_of(member),
        interaction_id=interaction.id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        role_ids=discord_internals.role_ids(member) if isinstance(member, discord.Member) else (),
        manages_server=interaction.permissions.manage_guild,
        may_use_commands=_may_use_commands(interaction),
    )


def chosen_in(interaction: Interaction) -> list[str]:
    """The values that were picked from a menu."""
    data: Any = interaction.data
    return list(data.get("values", ()))


async def show_own_copy(interaction: Interaction, card: Card) -> None:
    """Replace a private message that was pressed, and leave a public one as it is."""
    reply = reply_to(interaction)
    is_own = interaction.message is not None and interaction.message.flags.ephemeral
    await (reply.update(card) if is_own else reply.private(card))


async def text_in(file: discord.Attachment) -> str | None:
    """What a small upload says, or `None` if it is not text."""
    try:
        text, _ = decode(await file.read())
    except UnicodeError:
        return None
    return None if "\0" in text else text


class BaseCog(commands.Cog):
    def __init__(self, client: Client) -> None:
        self.client = client
        self.engine = client.engine
        self.publisher = client.publisher

    async def cog_load(self) -> None:
        for _, handler in inspect.getmembers(type(self), lambda each: hasattr(each, "kinds")):
            self.client.routes |= dict.fromkeys(handler.kinds, partial(handler, self))

    async def admit(self, interaction: Interaction) -> None:
        """Refuse whoever may not use this cog's commands and buttons."""

    async def check_staff(self, interaction: Interaction) -> None:
        """Refuse all but GMs, holders of the staff role, and the keyholders of the tavern here."""
        await self.read(interaction, keys.check_is_staff, actor_of(interaction))

    async def act(
        self, interaction: Interaction, use_case: Action[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do what the member asked for."""
        result = await self.write(interaction, use_case, *args, **kwargs)
        reply_to(interaction).has_acted = True
        return result

    async def write(
        self, interaction: Interaction, use_case: Action[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `act`, for a step on the way: if the answer is lost, nothing "went through"."""
        async with self.client.rush.admit(reply_to(interaction)):
            return await self.engine.act(actor_of(interaction), use_case, *args, **kwargs)

    async def rehearse(
        self, interaction: Interaction, use_case: Action[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Try a use case without keeping it, so that nobody fills in a form only to be refused."""
        await self.engine.rehearse(actor_of(interaction), use_case, *args, **kwargs)

    async def read(
        self, interaction: Interaction, query: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.engine.read_for(actor_of(interaction), query, *args, **kwargs)

    async def scan(
        self, interaction: Interaction, query: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `read`, for a query that may take long."""
        return await self.engine.scan(actor_of(interaction).server_id, query, *args, **kwargs)

    async def redraw(
        self, interaction: Interaction, kind: str, number: int, action: Awaitable[T]
    ) -> T:
        """Act on a match or a table, and answer by redrawing the board that was pressed."""
        board = interaction.message
        assert board is not None
        subject = Subject(actor_of(interaction).server_id, kind, number)
        return await self.publisher.update(reply_to(interaction), board.id, subject, action)

    async def tell_of_lost_answer(self, interaction: Interaction, entry: int | None) -> None:
        actor = actor_of(interaction)
        with suppress(AlehouseError):
            await self.engine.write(actor.server_id, messages.tell_of_lost_answer, actor, entry)

    async def currency(self, interaction: Interaction) -> Currency:
        return await self.read(interaction, settings.currency)

    async def game_named(self, interaction: Interaction, typed: str) -> str:
        if typed in BUILT_IN:
            return typed
        return await self.read(interaction, catalogue.name_of_game, typed)

    async def welcome(self, interaction: Interaction) -> None:
        """Make the member's purse on first use, and keep their name current."""
        if await self.read(interaction, members.needs_welcome, user_of(interaction.user)):
            await self.write(interaction, members.welcome)

    async def portrait_from(
        self, interaction: Interaction, upload: discord.Attachment | None
    ) -> bytes | None:
        if upload is None:
            return None
        if upload.size > portraits.LARGEST_UPLOAD_BYTES:
            raise Refusal("portrait_too_heavy")
        async with self.client.uploads.take(interaction.guild_id):
            too_much = Fact("portrait_too_large")
            return await capped_process.call(too_much, portraits.shrink, await upload.read())
