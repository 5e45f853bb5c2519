"""The Discord client: holds the bot's parts together, and routes every interaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.concurrency.background import Background
from bot.concurrency.capped_process import Turns
from bot.config import Config
from bot.engine.admin import upkeep
from bot.engine.admin.instalment_kinds import INSTALMENT_KINDS
from bot.engine.core.runner import Engine
from bot.engine.kinds import KINDS
from bot.engine.scheduler import Scheduler
from bot.errors import AlehouseError, Refusal
from bot.games.game import Roll
from bot.store.records.subjects import MATCH, TABLE, TOURNAMENT
from bot.ui import button_ids as ids
from bot.ui import discord_internals, error_policy
from bot.ui.boards import frame, table, tournament
from bot.ui.delivery.barred_places import BarredPlaces
from bot.ui.delivery.channels import Channels
from bot.ui.delivery.claim_news import ClaimNews
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.replays import Replays
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.rush import Rush
from bot.ui.delivery.sender import Renderer, Sender
from bot.ui.delivery.talk import Talk
from bot.ui.delivery.tokens import Tokens
from bot.ui.delivery.traffic import Traffic
from bot.ui.narration import Narrator

log = logging.getLogger(__name__)

CLOSING_SECONDS = 4

Interaction = discord.Interaction["Client"]
Route = Callable[..., Awaitable[None]]


def reply_to(interaction: Interaction, *, public: bool = False) -> Reply:
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction, public=public)
    reply: Reply = interaction.extras["reply"]
    return reply


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class Tree(app_commands.CommandTree["Client"]):
    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        """Explain an error that came before a command was reached."""
        if interaction.type is discord.InteractionType.application_command:
            await self.client.explain(interaction, error)


class Client(commands.AutoShardedBot, commands.Bot):
    """A `Bot`, as `create_bot` promises, that can also run shards."""

    def __init__(self, config: Config, roll: Roll | None) -> None:
        self.traffic = Traffic()
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(
                guilds=True, guild_messages=True, members=config.members_intent
            ),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_messages=None,
            http_trace=self.traffic.trace,
            guild_ready_timeout=0.5,  # play needs nothing from the cache
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=1,  # `alehouse run` raises this when Discord asks for more
        )
        discord_internals.forget_servers_at_each_login(self)
        self.config = config
        self.engine = Engine(config.rules, _now, KINDS, INSTALMENT_KINDS, roll)
        self.engine.is_buried = Talk(self).has_buried
        narrator = Narrator(config.path(config.dealer_lines) if config.dealer_lines else None)
        self.background = Background()
        self.scheduler = Scheduler(self.engine, self.background)
        self._tokens = Tokens(_now)
        self.channels = Channels(self, self.traffic, self._tokens)
        self.replays = Replays()
        self.claim_news = ClaimNews(self.engine)
        renderers: dict[str, Renderer] = {
            MATCH: partial(frame.render, narrator=narrator),
            TABLE: partial(table.render, narrator=narrator),
            TOURNAMENT: tournament.render,
        }
        self.rush = Rush()
        self._sender = Sender(self.channels, self.rush, renderers, _now)
        self.publisher = Publisher(self.engine, self.background, self._sender, self.channels)
        self.uploads = Turns()
        self.barred_places = BarredPlaces(self.engine, self.publisher)
        self.routes: dict[type[ids.ButtonId], Route] = {}
        self.command_ids: dict[str, int] = {}  # known only to the process that syncs them
        self.application_fault: str | None = None  # a setting that stops play; `run` watches
        self._in_hand: set[asyncio.Task[Any]] = set()
        self.is_closing = False

    async def faults(self) -> list[str]:
        """List whatever would stop a player now."""
        is_down = not self.is_ready() or any(shard.is_closed() for shard in self.shards.values())
        faults = ["the gateway is not connected"] if is_down else []
        if self.application_fault:
            faults.append(self.application_fault)
        try:
            await upkeep.remember(self.engine, "health", str(_now()))
            await self.scheduler.note_alive()
        except AlehouseError as error:
            faults.append(f"the database takes no writes ({error})")
        if damage := self.engine.database.damage:
            faults.append(damage.advice)
        return faults

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d server(s)", self.user, len(self.guilds))

    def receive(self, interaction: Interaction, *, public: bool) -> None:
        """Start the interaction's clock, and count it as in hand until its task ends."""
        reply = reply_to(interaction, public=public)
        if self.is_closing:
            raise Refusal("restarting")
        if interaction.guild_id is None:
            raise Refusal("not_in_a_server")
        if self.get_guild(interaction.guild_id) is None:
            self.dispatch("use_in_unlisted_server", interaction.guild_id)
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
            task.add_done_callback(lambda _: reply.dismiss())
            self._tokens.add(interaction.channel_id or 0, reply)
            task.add_done_callback(lambda _: self._tokens.keep(reply))

    async def on_interaction(self, interaction: Interaction) -> None:
        """Route a button or form to its handler. Commands go through the tree."""
        data: Any = interaction.data or {}
        custom_id = data.get("custom_id", "")
        if pressed := ids.parse(custom_id):
            await self.routes[type(pressed)](interaction, pressed)
        elif custom_id.startswith(ids.PREFIX):
            await self.explain(interaction, Refusal("unknown_button"))

    async def explain(self, interaction: Interaction, error: Exception) -> None:
        reply, is_closing = reply_to(interaction), self.is_closing
        await error_policy.explain(error, interaction, reply, self.engine, is_closing=is_closing)

    async def close(self) -> None:
        """Let what is in hand finish, then let go of Discord and the database."""
        if self.is_closing:
            return await super().close()
        self.is_closing = True
        await self.scheduler.stop()
        if handlers := self._in_hand - {asyncio.current_task()}:
            await asyncio.wait(handlers, timeout=CLOSING_SECONDS)
        await self.background.close()
        self._sender.close()
        await self.engine.close()
        return await super().close()
