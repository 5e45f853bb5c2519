"""What the stand-in holds: servers, channels, messages and the application's own settings."""

import itertools
import time
from collections import defaultdict
from dataclasses import dataclass

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from tests.support.components import buttons_of, text_of
from tests.support.inn import CHANNEL, SERVER

TOKEN = "stand-in.token.for-tests"
APPLICATION = "900000000000000009"
BOT_USER = {
    "id": APPLICATION,
    "username": "Alehouse",
    "discriminator": "0",
    "bot": True,
    **dict.fromkeys(("flags", "public_flags"), 0),
    **dict.fromkeys(("avatar", "global_name", "primary_guild")),
}
EVERY_PERMISSION = str(2**41 - 1)
ORDINARY_PERMISSIONS = str(
    Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
    ).value
)
# What an interaction's own replies may do, wherever it is.
REPLY_PERMISSIONS = str(
    Permissions(embed_links=True, attach_files=True, mention_everyone=True).value
)
PRIVATE, THINKING = 1 << 6, 1 << 7
ENTRY_POINT = 4


def age_of(snowflake):
    return time.time() - ((int(snowflake) >> 22) + DISCORD_EPOCH) / 1000


@dataclass
class Channel:
    id: int
    server: int
    is_hidden: bool = False  # from the bot: by an overwrite or, for a thread, by not being in it
    parent: int | None = None  # makes it a private thread
    denied: tuple[str, ...] = ()  # the bot's other permissions. A thread has its parent's.
    is_locked: bool = False
    is_archived: bool = False

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.server), "name": "tavern"}
        if self.parent:
            metadata = {
                "archived": self.is_archived,
                "locked": self.is_locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": "2026-01-01T00:00:00+00:00",
            }
            return common | {
                "type": 12,
                "parent_id": str(self.parent),
                "owner_id": "1",
                "message_count": 0,
                "member_count": 1,
                "thread_metadata": metadata,
            }
        denied = Permissions(view_channel=self.is_hidden, **dict.fromkeys(self.denied, True)).value
        overwrite = {"id": APPLICATION, "type": 1, "allow": "0", "deny": str(denied)}
        overwrites = [overwrite] if denied else []
        return common | {"type": 0, "position": 0, "permission_overwrites": overwrites}


@dataclass
class Interaction:
    id: str  # its token too
    channel_id: str
    sent_at: float
    message_id: str | None  # what `@original` means
    acknowledged_at: float | None = None
    answer_id: str | None = None


class World:
    def __init__(self):
        self.servers = [SERVER]  # those with a bot user. Commands work in any other, too.
        self.removed = set()  # servers that have removed the application altogether
        self.limited = set()  # servers whose uploads Discord has limited
        self.blocked_words = []  # by AutoMod
        self.channels = {}
        self.messages = {}
        self.interactions = {}
        self.commands = []
        self.gms = []
        self.clock_lead = 0  # over this machine's, in seconds
        self.roles = defaultdict(list)  # a user's id -> the ids of their roles
        install = {"scopes": ["applications.commands", "bot"], "permissions": ORDINARY_PERMISSIONS}
        self.application = {
            "id": APPLICATION,
            "name": "Alehouse",
            "description": "",
            "icon": None,
            "verify_key": "",
            "owner": BOT_USER,
            "bot": BOT_USER,
            "bot_public": False,
            "bot_require_code_grant": False,
            "flags": 0,
            "interactions_endpoint_url": None,
            "install_params": install,
            "integration_types_config": {"0": {"oauth2_install_params": install}},
        }
        self._serials = itertools.count()
        self.main_channel(SERVER)

    def new_id(self, age=0):
        milliseconds = int((time.time() + self.clock_lead - age) * 1000) - DISCORD_EPOCH
        return milliseconds << 22 | next(self._serials)

    def main_channel(self, server):
        channel_id = CHANNEL + server - SERVER
        return self.channels.setdefault(channel_id, Channel(channel_id, server)).id

    def add_channel(self, server=SERVER, *, hidden=False, denied=()):
        channel = Channel(self.new_id(), server, hidden, denied=denied)
        self.channels[channel.id] = channel
        return channel.id

    def add_private_thread(self, server=SERVER, *, with_bot=False):
        """Otherwise the bot is not in it until somebody mentions it there."""
        thread = self.channels[self.add_channel(server, hidden=not with_bot)]
        thread.parent = self.main_channel(server)
        return thread.id

    def enable_activity(self):
        """As in the developer portal, where this also makes a command."""
        self.application["flags"] |= 1 << 17
        launch = {"name": "launch", "type": ENTRY_POINT, "handler": 2}
        self.commands.append(self.as_command(launch))

    def as_command(self, given):
        made = {"id": str(self.new_id()), "version": "1", "application_id": APPLICATION}
        return {"description": "", **given, **made}

    def bot_sees(self, channel):
        return channel.server in self.servers and not channel.is_hidden

    def bot_permissions(self, channel):
        """A thread has its parent's, which say nothing of whether the bot is in it."""
        place = self.channels[channel.parent or channel.id]
        if not self.bot_sees(place):
            return REPLY_PERMISSIONS
        denied = Permissions(**dict.fromkeys(place.denied, True)).value
        return str(int(ORDINARY_PERMISSIONS) & ~denied)

    def bot_may(self, channel, permission):
        return getattr(Permissions(int(self.bot_permissions(channel))), permission)

    def server_payload(self, server):
        channels = [each for each in self.channels.values() if each.server == server]
        threads = [each for each in channels if each.parent and not each.is_archived]
        roles = {str(role): "0" for held in self.roles.values() for role in held}
        roles[str(server)] = ORDINARY_PERMISSIONS  # @everyone
        return {
            "id": str(server),
            "name": "Grotto",
            "unavailable": False,
            "roles": [
                {"id": role, "name": "role", "permissions": permissions}
                for role, permissions in roles.items()
            ],
            "members": [{"user": BOT_USER, "roles": [], "joined_at": None, "flags": 0}],
            "channels": [each.payload() for each in channels if not each.parent],
            "threads": [each.payload() for each in threads if not each.is_hidden],
        }

    def create(self, body, channel=CHANNEL, age=0):
        message = self.changed(self.blank(channel, body, age), body)
        self.messages[message["id"]] = message
        return message["id"]

    def blank(self, channel, body, age=0):
        """A message with nothing in it yet. Only now can it be made private."""
        return {
            "id": str(self.new_id(age)),
            "channel_id": str(channel),
            "author": BOT_USER,
            "type": 0,
            "content": "",
            "flags": body.get("flags", 0) & PRIVATE,
            **{name: [] for name in ("mentions", "mention_roles", "attachments", "embeds")},
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
            "components": [],
            "edited_timestamp": None,
            "timestamp": "2026-01-01T00:00:00+00:00",
        }

    def changed(self, message, body, files=()):
        """A copy. If the body lists attachments, only those stay. `files` are added to them."""
        listed = {str(each["id"]) for each in body.get("attachments", message["attachments"])}
        kept = [each for each in message["attachments"] if each["id"] in listed]
        added = [
            {"id": str(self.new_id()), "filename": name, "size": size, "url": "", "proxy_url": ""}
            for name, size in files
        ]
        return message | {
            "content": body.get("content", message["content"]) or "",
            "components": body.get("components", message["components"]) or [],
            "embeds": body.get("embeds", message["embeds"]) or [],
            "attachments": kept + added,
            "flags": message["flags"] & ~THINKING | body.get("flags", 0) & ~PRIVATE,
        }

    def text(self, message_id):
        if not message_id:
            return ""
        message = self.messages[message_id]
        return (message["content"] + text_of(message["components"])).replace("**", "")

    def buttons(self, message_id):
        return buttons_of(self.messages[message_id]["components"])
