"""`alehouse run`."""

import asyncio
import gc
import logging
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import discord

from bot.concurrency.heap import share_one_heap
from bot.config import Config, read_text
from bot.errors import SetupError
from bot.host import application, health
from bot.host.stopping import run_until_stopped
from bot.ui import discord_internals
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause
from bot.ui.delivery.obstacles import invite_link
from bot.ui.delivery.traffic import MOST_CONNECTIONS

if TYPE_CHECKING:
    from bot.app import Alehouse

log = logging.getLogger(__name__)

SPARE_LOGINS = 50  # Discord resets the token of a bot that uses up its logins for the day
_WHERE_TOKENS_ARE = (
    "Get one at https://discord.com/developers/applications, under Bot > Reset Token."
)


def find_token(config: Config, overlooked: str | None) -> str:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token and (file := os.environ.get("DISCORD_TOKEN_FILE")):
        token = read_text(Path(file))
    token = (token or config.token).strip().strip("\"'").removeprefix("Bot ")
    if not token:
        raise SetupError(
            overlooked
            or "There is no bot token.\nSet DISCORD_TOKEN, or `token` in config.toml. "
            f"{_WHERE_TOKENS_ARE}\nTo look around without one, run the `demo` command."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise SetupError(f"The bot token has spaces or odd characters in it.\n{_WHERE_TOKENS_ARE}")
    return token


def run(config: Config, token: str, shards: list[int] | None, shard_count: int | None) -> None:
    share_one_heap()
    gc.disable()  # until the code is loaded, which leaves next to no garbage
    if config.api_url:
        discord_internals.set_api_url(config.api_url)
    try:
        run_until_stopped(lambda: _serve(config, token, shards, shard_count))
    except discord.LoginFailure:
        raise SetupError(f"Discord refused the bot token.\n{_WHERE_TOKENS_ARE}") from None
    except discord.PrivilegedIntentsRequired:
        raise SetupError(application.NO_MEMBERS_INTENT) from None
    except discord.ConnectionClosed as error:
        raise SetupError(
            f"Discord closed the connection for good (code {error.code}).\n"
            "Check that the token is still valid, and --shard-count if you gave one."
        ) from None
    except (*DELIVERY_ERRORS, discord.GatewayNotFound) as error:
        raise SetupError(
            f"Cannot reach Discord: {cause(error)}\n"
            "Check the network, and `api_url` if you set one, then start again."
        ) from None
    log.info("Stopped. Open matches go on at the next start.")


async def _serve(
    config: Config, token: str, shards: list[int] | None, shard_count: int | None
) -> None:
    """Start with no wait for Discord that could be spent on something else."""
    async with _ending_with_this() as tasks:
        tasks.append(asking := asyncio.create_task(application.find_out(token)))
        bot: Alehouse = (await asyncio.to_thread(import_module, "bot.app")).create_bot(config)
        bot.shard_ids = shards
        discord_internals.limit_connections(bot, MOST_CONNECTIONS + len(shards or ()))
        async with bot:
            await bot.prepare()  # first, so that a fault on this machine is named before any other
            application.check(bot, found := await asking)
            await _prepare_gateway(bot, found.gateway, shard_count)
            collect_garbage_seldom()
            await _connect(bot, token)


async def _connect(bot: "Alehouse", token: str) -> None:
    """Play begins while the bot is still logging in, which is when it syncs its commands."""
    async with _ending_with_this() as tasks:
        logging_in = await discord_internals.begin_login(bot, token)
        playing, backup_faults = asyncio.create_task(bot.connect()), list[str]()
        tasks += [logging_in, playing, asyncio.create_task(health.report(bot, backup_faults))]
        await asyncio.wait([logging_in, playing], return_when=asyncio.FIRST_COMPLETED)
        if not bot.is_closing:  # or else it has cut the login short, and `playing` says why
            await logging_in
            log.info("Invite the bot to a server: %s", invite_link(bot))
            tasks.append(asyncio.create_task(application.watch(bot)))
            if 0 in (bot.shard_ids or [0]):
                from bot.host.daily import look_after  # it imports the store

                backing_up = look_after(bot.config, bot.engine.database, backup_faults)
                tasks.append(asyncio.create_task(backing_up))
        await playing


@asynccontextmanager
async def _ending_with_this() -> AsyncIterator[list[asyncio.Task[Any]]]:
    """A list for tasks, which are cancelled on the way out."""
    tasks: list[asyncio.Task[Any]] = []
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def collect_garbage_seldom() -> None:
    """Make collections rare, or a rush of clicks sets off many that find nothing."""
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


async def _prepare_gateway(
    bot: "Alehouse", gateway: discord_internals.Gateway, shard_count: int | None
) -> None:
    bot.shard_count = shard_count or gateway.recommended_shards
    discord_internals.set_gateway_url(bot.config.gateway_url or gateway.url)
    if gateway.logins_left < SPARE_LOGINS + len(bot.shard_ids or range(bot.shard_count)):
        seconds = gateway.seconds_until_more_logins
        log.error(
            "Only %d logins are left today; is the bot restarting in a "
            "loop? Waiting %d s for more.",
            gateway.logins_left,
            seconds,
        )
        await asyncio.sleep(seconds)
