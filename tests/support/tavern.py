"""The whole bot in simcord. This is the only test code that touches simcord."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace

import discord
import simcord
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.backend.serializers import message_payload
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType
from simcord.results import ResponseMessage

from bot.app import create_bot
from bot.config import Config
from bot.settings.house_rules import HouseRules
from bot.store.queries.audit import audit
from bot.store.scope import NO_SERVER
from tests.support.components import buttons_of, read_aloud, walk
from tests.support.dice import Dice
from tests.support.refusals import reads_as


class Message:
    """A message as it is now, not as it was when sent."""

    def __init__(self, tavern, sent):
        self._tavern = tavern
        self.sent = sent
        self.id = sent.id

    @property
    def stored(self):
        channel_id = getattr(self.sent, "channel_id", None) or self.sent.channel.id
        return self._tavern.env.backend.get_message(channel_id, self.id)

    @property
    def text(self):
        """As a screen reader has it: without the bold marks, and with any picture's words."""
        return (
            self.stored.content.replace("\u00a0", " ") + read_aloud(self.stored.components)
        ).replace("**", "")

    @property
    def buttons(self):
        """Those that can be pressed."""
        return buttons_of(self.stored.components)

    @property
    def options(self):
        """Of every menu: the menu's id and the option's value, by its label."""
        return {
            option["label"]: (menu["custom_id"], option["value"])
            for menu in walk(self.stored.components)
            for option in menu.get("options", [])
        }

    @property
    def disabled_buttons(self):
        return buttons_of(self.stored.components, disabled=True)

    @property
    def is_private(self):
        return self.stored.is_ephemeral

    @property
    def files(self):
        return [each["filename"] for each in self.stored.attachments]

    async def download(self, name):
        message = getattr(self.sent, "message", self.sent)
        return await next(each for each in message.attachments if each.filename == name).read()

    @contextmanager
    def showing(self, component):
        current, stale = self.stored.components, [{"type": 1, "components": [component]}]
        self.stored.components = stale
        try:
            yield
        finally:
            with suppress(BackendError):  # a press may have deleted it
                if self.stored.components is stale:
                    self.stored.components = current

    def confides(self, words):
        """Says this, privately."""
        return self.is_private and words in self.text

    def refuses(self, kind, saying=""):
        return self.confides(saying) and reads_as(kind, self.text)


class Member:
    def __init__(self, tavern, actor):
        self._tavern = tavern
        self.actor = actor
        self.id = actor.id

    def _answer(self, result):
        assert result.acknowledged, "an interaction was left unanswered"
        self.last = result
        sent = result.followups[-1] if result.followups else result.response
        return sent and Message(self._tavern, sent)

    async def slash(self, command, /, where=None, **options):
        options = {name: getattr(value, "actor", value) for name, value in options.items()}
        return self._answer(
            await self.actor.slash(where or self._tavern.channel, command, **options)
        )

    async def say(self, words, where=None):
        await self.actor.send(where or self._tavern.channel, words)

    async def press(self, message, label):
        return self._answer(await self.actor.click(message.sent, custom_id=message.buttons[label]))

    async def choose(self, message, label):
        custom_id, value = message.options[label]
        return self._answer(await self.actor.select(message.sent, [value], custom_id=custom_id))

    async def pick(self, message, *places):
        """Several options of its one menu."""
        (custom_id,) = {
            each["custom_id"] for each in walk(message.stored.components) if "options" in each
        }
        values = [*map(str, places)]
        return self._answer(await self.actor.select(message.sent, values, custom_id=custom_id))

    async def press_stale(self, message, custom_id):
        """Press a button that this member's screen still shows, though the message has changed."""
        with message.showing({"type": 2, "style": 1, "label": "x", "custom_id": custom_id}):
            return self._answer(await self.actor.click(message.sent, custom_id=custom_id))

    async def choose_stale(self, message, custom_id, value):
        options = [{"label": "x", "value": value}]
        with message.showing({"type": 3, "custom_id": custom_id, "options": options}):
            return self._answer(await self.actor.select(message.sent, [value], custom_id=custom_id))

    async def submit(self, **values):
        return self._answer(await self.actor.submit_modal(self.last, values))

    async def submit_stale(self, message, custom_id, **values):
        """Send a form that this member opened from that message before the bot restarted."""
        fields = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}}
            for name, value in values.items()
        ]
        result = await self.actor._dispatch_interaction(
            discord.InteractionType.modal_submit.value,
            self._tavern.channel,
            {"custom_id": custom_id, "components": fields},
            extra={"message": dict(message_payload(self._tavern.env.backend, message.stored))},
            source_message_id=message.id,
        )
        return self._answer(result)

    async def fill(self, message, label, **values):
        await self.press(message, label)
        return await self.submit(**values)

    async def suggest(self, command, option, typed, **filled):
        filled = {name: getattr(value, "actor", value) for name, value in filled.items()}
        choices = await self.actor.autocomplete(
            self._tavern.channel, command, option, typed, **filled
        )
        return [choice["value"] for choice in choices]

    async def balance(self):
        return (await self.slash("balance")).text.splitlines()[0].removeprefix("### ")


class _PromptEnv(simcord.Env):
    """Looks every 2 ms for whether the bot has gone quiet. simcord's own looks every 50."""

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.002})


def brisk_config(folder, **settings):
    """The defaults, but with a dealer who never pauses."""
    return Config(rules=HouseRules().changed({"dealer_pace_seconds": 0}), folder=folder, **settings)


class Tavern:
    def __init__(self, folder, config=None):
        self.config = config or brisk_config(folder)
        self.dice = Dice()
        self.expects_errors = False
        self.bot = self._new_bot()

    def _new_bot(self):
        bot = create_bot(self.config, roll=self.dice)
        # Even short pauses then wait for `wait`, rather than for the wall clock.
        bot.background.sleep = lambda seconds: self.env.external_wait(
            asyncio.sleep(seconds), reason="a clock"
        )
        return bot

    def furnish(self):
        self.server, self.channel, self.gm = self.add_server()
        self.brynja, self.thrain, self.tom, self.wren = map(
            self.add, ["Brynja", "Thráin", "Tom", "Wren"]
        )

    def add_server(self):
        server = self.env.create_guild()
        role = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        keeper = server.add_member(self.env.create_user("Keeper"), roles=[role])
        return server, server.create_text_channel("tavern"), Member(self, keeper)

    def channel_without(self, **denied):
        overwrites = {self.server.default_role: discord.PermissionOverwrite(**denied)}
        return self.server.create_text_channel("cellar", overwrites=overwrites)

    def allow(self, channel, **permissions):
        allowed, denied = discord.PermissionOverwrite(**permissions).pair()
        for_everyone = Overwrite(self.server.id, OverwriteType.ROLE, allowed.value, denied.value)
        self.env.backend.set_overwrite(channel.id, for_everyone)

    def allow_member(self, channel, member, **permissions):
        allowed, denied = discord.PermissionOverwrite(**permissions).pair()
        theirs = Overwrite(member.id, OverwriteType.MEMBER, allowed.value, denied.value)
        self.env.backend.set_overwrite(channel.id, theirs)

    def thread(self, parent=None, *, archived=False, locked=False):
        """As on Discord, the bot has no word of an archived one."""
        backend, parent = self.env.backend, parent or self.channel
        thread = backend.create_thread(parent.id, "scene", self.gm.id, broadcast=not archived)
        thread.thread_metadata.archived, thread.thread_metadata.locked = archived, locked
        return ChannelHandle(self.env, self.server, thread)

    async def delete(self, channel, *, unseen=False):
        """`unseen` is while the bot is down."""
        if unseen:
            await self.bot.close()
        self.env.backend.delete_channel(channel.id)
        await (self.restart() if unseen else self.env.settle())

    def add(self, name, **options):
        return Member(self, self.server.add_member(self.env.create_user(name), **options))

    def leave(self, member):
        """From then on, an option that names them gives the bot a user and no member."""
        self.server.remove_member(member.actor)
        member.actor = member.actor.user

    @contextmanager
    def next_id(self, fixed):
        """The first thing that is made inside this gets that id."""
        backend = self.env.backend

        def once():
            del backend.snowflake
            return backend.reserve_id(fixed)

        backend.snowflake = once
        yield
        assert "snowflake" not in vars(backend), "nothing was made"

    def set_clock(self, timestamp):
        """Only before the bot starts. Afterwards, use `wait`."""
        self.env.backend.advance_clock(timestamp - self.env.now().timestamp())

    def plant(self, buttons, private_to=None):
        """A message that the bot sent before this scene began, with these labels and ids."""
        rows = [
            {"type": 1, "components": [{"type": 2, "style": 1, "label": label, "custom_id": each}]}
            for label, each in buttons.items()
        ]
        backend = self.env.backend
        stored = backend.create_message(
            self.channel.id,
            backend.bot_user.id,
            components=[{"type": 10, "content": "…"}, *rows],
            flags=discord.MessageFlags(components_v2=True, ephemeral=bool(private_to)).value,
            broadcast=False,
        )
        if private_to:
            user = {"id": str(private_to.id), "username": "", "discriminator": "0", "avatar": None}
            stored.interaction_metadata = {"id": str(stored.id), "type": 2, "user": user}
        return Message(self, ResponseMessage(self.env, stored))

    async def restart(self, *, down_seconds=0, **config):
        self.config = replace(self.config, **config)
        await self.bot.close()
        await self.wait(down_seconds)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def set(self, setting, value):
        assert "Changed" in (await self.gm.slash("gm set", setting=setting, value=str(value))).text

    def messages(self, channel=None):
        return [Message(self, each) for each in (channel or self.channel).history()]

    def fail(self, method, path, code, status=400, times=1):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def requests(self, method, containing=""):
        return [r for r in self.env.http_requests if r.method == method and containing in r.path]

    @property
    def last_was_deferred(self):
        return self.requests("POST", "callback")[-1].json["type"] in (5, 6)

    async def sql(self, statement):
        await self.bot.engine.database.write(
            NO_SERVER, lambda s: s.connection.exec_driver_sql(statement)
        )

    async def audit(self):
        return (await self.bot.engine.database.scan(NO_SERVER, audit)).faults


@asynccontextmanager
async def open_tavern(folder, config=None, *, before_start=None):
    """`before_start` furnishes it in place of the usual cast, for a database with a past."""
    tavern = Tavern(folder, config)
    # Not `simcord.run`, which must begin and end in one task; a fixture does not.
    env = tavern.env = _PromptEnv(tavern.bot, settle_timeout=30)
    if before_start:
        before_start(tavern)
    await env.start()
    try:
        if not before_start:
            tavern.furnish()
        await env.settle()
        yield tavern
        assert await tavern.audit() == []
        env.raise_errors()
    finally:
        await tavern.bot.close()
        await env.shutdown()
