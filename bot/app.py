"""Wiring the bot together."""

import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.cogs import (
    characters,
    deletion_watch,
    dice,
    gm,
    guide,
    honours,
    limits,
    matches,
    menu,
    presence,
    privacy,
    purse,
    staff_watch,
    stories,
    tables,
    tavern,
    thread_watch,
    tournaments,
)
from bot.cogs.games import built_in, own
from bot.config import Config
from bot.engine.admin import upkeep
from bot.errors import Busy, SetupError, StorageError
from bot.games.game import Roll
from bot.ui import discord_internals
from bot.ui.client import Client
from bot.ui.delivery.failures import is_passing

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that Discord makes when Activities are turned on

COGS = (
    built_in.Games,
    own.OwnGames,
    matches.MatchButtons,
    tables.TableButtons,
    tables.Staff,
    tavern.Taverns,
    menu.Menu,
    tournaments.Tournaments,
    staff_watch.StaffWatch,
    deletion_watch.DeletionWatch,
    thread_watch.ThreadWatch,
    purse.Purse,
    honours.Honours,
    characters.Characters,
    dice.Dice,
    stories.Stories,
    guide.Guide,
    limits.Limits,
    privacy.Privacy,
    gm.GameMaster,
    presence.Presence,
)


class Alehouse(Client):
    _synced_digest: str | None = None

    async def prepare(self) -> None:
        """Get ready to play, unless that is done already. It needs nothing of Discord."""
        if not self.cogs:
            await self.engine.open(self.config.database_address)
            await self.barred_places.load()
            # Now, since a fault of the database must not stop a bot that has begun to play.
            self._synced_digest = await upkeep.recall(self.engine, "commands")
            for cog in COGS:
                await self.add_cog(cog(self))

    async def setup_hook(self) -> None:
        await self.prepare()
        if 0 in (self.shard_ids or [0]):
            await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        """Send the commands to Discord only if they changed, since it limits changes a day."""
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, payload]).encode()).hexdigest()
        held = await discord_internals.fetch_commands(self)
        self.command_ids = _ids_of(held)
        names = {command["name"] for command in payload}
        if digest == self._synced_digest and self.command_ids.keys() == names:
            return
        # Discord refuses a list that leaves out an entry point, and `tree.sync` cannot keep one.
        kept = [each for each in held if each.get("type") == ENTRY_POINT]
        try:
            held = await discord_internals.replace_commands(self, payload + kept)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            refused = _refusal_of_commands(error, has_entry_point=bool(kept))
            if names.isdisjoint(self.command_ids):
                raise SetupError(refused) from None
            in_one_line = refused.replace("\n", " ")
            log.warning("%s Until then, play goes on with the old ones.", in_one_line)
            return
        self.command_ids = _ids_of(held)
        with suppress(StorageError, Busy):  # play may have begun; the next start sends them again
            await upkeep.remember(self.engine, "commands", digest)
        log.info("Synced %d commands", len(payload))


def _ids_of(commands: Sequence[Any]) -> dict[str, int]:
    return {each["name"]: int(each["id"]) for each in commands if each.get("type") != ENTRY_POINT}


def _refusal_of_commands(error: discord.HTTPException, *, has_entry_point: bool) -> str:
    fix = (
        "turn off Activities, which Alehouse does not use"
        if has_entry_point
        else "check that Guild Install is ticked, under Installation"
    )
    return (
        f"Discord refused the bot's commands (code {error.code}): {' '.join(error.text.split())}\n"
        f"In the developer portal, {fix}, then start again."
    )


def create_bot(config: Config, *, roll: Roll | None = None) -> Alehouse:
    """Make the bot. It opens its database in `setup_hook`, and releases it in `close`.

    `roll` maps a number of sides to a face, and replaces the dice. It is for tests.
    """
    return Alehouse(config, roll)
