"""`alehouse run`."""

import asyncio
import gc
import logging
import os
import re
from pathlib import Path

import discord

from bot.app import create_bot
from bot.config import Config, read_text
from bot.engine.core.long_jobs.memory import share_one_heap
from bot.errors import SetupError
from bot.host import application, daily, health
from bot.host.stopping import run_until_stopped
from bot.ui import discord_internals
from bot.ui.client import Client
from bot.ui.delivery.failures import DELIVERY_ERRORS, cause
from bot.ui.delivery.obstacles import invite_link
from bot.ui.delivery.traffic import MOST_CONNECTIONS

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
    bot = create_bot(config)
    bot.shard_ids = shards
    discord_internals.limit_connections(bot, MOST_CONNECTIONS + len(shards or ()))
    chores: list[asyncio.Task[None]] = []
    async with bot:
        try:
            # Before logging in, so that a fault on this machine is named without the network.
            await bot.engine.open(config.database_address)
            await bot.login(token)
            await application.check(bot)
            await _prepare_gateway(bot, shard_count)
            log.info("Invite the bot to a server: %s", invite_link(bot))
            chores.append(asyncio.create_task(application.watch(bot)))
            backup_faults: list[str] = []
            chores.append(asyncio.create_task(health.report(bot, backup_faults)))
            if 0 in (shards or [0]):
                backing_up = daily.look_after(config, bot.engine.database, backup_faults)
                chores.append(asyncio.create_task(backing_up))
            collect_garbage_seldom()
            await bot.connect()
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.gather(*chores, return_exceptions=True)


def collect_garbage_seldom() -> None:
    """Make collections rare, or a rush of clicks sets off many that find nothing."""
    gc.freeze()
    gc.set_threshold(20_000)


async def _prepare_gateway(bot: Client, shard_count: int | None) -> None:
    gateway = await discord_internals.fetch_gateway(bot)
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
