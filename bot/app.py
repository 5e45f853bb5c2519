"""Wiring the bot together."""

import hashlib
import json
import logging

from bot.cogs import (
    characters,
    dice,
    gm,
    guide,
    limits,
    matches,
    presence,
    privacy,
    purse,
    recap,
    rulings,
    staff,
    stories,
    tables,
)
from bot.cogs.games import blackjack, craps, darts, splendarr, wager
from bot.config import Config
from bot.engine.admin import upkeep
from bot.games.game import Roll
from bot.ui.client import Client

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

COGS = (
    craps.Craps,
    blackjack.Blackjack,
    darts.Darts,
    splendarr.Splendarr,
    wager.Wager,
    matches.MatchButtons,
    rulings.Rulings,
    tables.TableButtons,
    staff.Staff,
    purse.Purse,
    characters.Characters,
    dice.Dice,
    stories.Stories,
    recap.Recaps,
    guide.Guide,
    limits.Limits,
    privacy.Privacy,
    gm.GameMaster,
    presence.Presence,
)


class Alehouse(Client):
    async def setup_hook(self) -> None:
        await self.engine.open(self.config.database_address)
        for cog in COGS:
            await self.add_cog(cog(self))
        if 0 in (self.shard_ids or [0]):
            await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        """Discord allows only so many command changes a day."""
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, payload]).encode()).hexdigest()
        if await upkeep.recall(self.engine, "commands") == digest:
            self.command_ids = {each.name: each.id for each in await self.tree.fetch_commands()}
            if self.command_ids.keys() == {command["name"] for command in payload}:
                return
        self.command_ids = {each.name: each.id for each in await self.tree.sync()}
        await upkeep.remember(self.engine, "commands", digest)
        log.info("Synced %d commands", len(payload))


def create_bot(config: Config, *, roll: Roll | None = None) -> Client:
    """The bot opens and migrates its database in `setup_hook`, and releases it in `close`.

    `roll` maps a number of sides to a face, and replaces the dice. It is for tests.
    """
    return Alehouse(config, roll)
