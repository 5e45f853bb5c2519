"""All that we use of discord.py which it keeps private or leaves undocumented.

Any release may change these, so pyproject.toml allows only the one that has been tested.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


class Gateway(NamedTuple):
    url: str
    recommended_shards: int
    logins_left: int
    seconds_until_more_logins: float


def role_ids(member: discord.Member) -> Sequence[int]:
    """Every role's id. `Member.roles` needs the cache, which has no server without a bot user."""
    return member._roles


def api_url() -> str:
    return Route.BASE


def set_api_url(url: str) -> None:
    Route.BASE = url.rstrip("/")


def set_gateway_url(url: str) -> None:
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


def limit_connections(client: discord.Client, most: int) -> None:
    """Cap the client's open connections. Call it before logging in."""
    client.http.connector = aiohttp.TCPConnector(limit=most)


def forget_thread(thread: discord.Thread) -> None:
    """Take it out of the cache, where discord.py leaves one that the bot was removed from."""
    thread.guild._remove_thread(thread)


def forget_servers_at_each_login(client: discord.AutoShardedClient) -> None:
    """Have a new session drop the servers that it does not list. discord.py keeps them for ever."""
    state = client._connection
    parse = state.parsers["READY"]

    def parse_afresh(ready: Any) -> None:
        listed = {int(each["id"]) for each in ready["guilds"]}
        for server in list(state.guilds):
            if server.shard_id == ready["shard"][0] and server.id not in listed:
                state._remove_guild(server)
        parse(ready)

    state.parsers["READY"] = parse_afresh


def take_raw_messages(client: discord.Client, take: Callable[[Any], None]) -> None:
    """Have new messages go to `take` unparsed, and edits nowhere. Parsing each would cost more."""
    parsers = client._connection.parsers
    parsers["MESSAGE_CREATE"], parsers["MESSAGE_UPDATE"] = take, lambda _: None


def silence_meter(client: discord.AutoShardedClient, shard_id: int) -> Callable[[], float]:
    """A way to ask, even after it has closed, how long a shard's present connection has been dead.

    A quiet one still answers each heartbeat, so a shorter silence than that counts as none.
    """
    shard = client.get_shard(shard_id)
    heart = getattr(shard and shard._parent.ws, "_keep_alive", None)

    def seconds() -> float:
        silence = time.perf_counter() - heart._last_recv if heart else 0
        return silence if heart and silence > heart.interval else 0

    return seconds


async def check_token(client: discord.Client, token: str) -> None:
    """Raise `LoginFailure` for a wrong one. Once this has begun, the client can make requests."""
    await client.http.static_login(token)


async def begin_login(client: discord.Client, token: str) -> asyncio.Task[None]:
    """Log in by a task. Its first step is all that the gateway has to wait for."""
    task = asyncio.create_task(client.login(token))
    await asyncio.sleep(0)
    return task


async def fetch_gateway(client: discord.Client) -> Gateway:
    shards, url, logins = await client.http.get_bot_gateway()
    return Gateway(url, shards, logins["remaining"], logins["reset_after"] / 1000)


async def fetch_commands(client: discord.Client) -> Sequence[Any]:
    """The global commands as Discord sends them, with any of a type that discord.py lacks."""
    assert client.application_id is not None
    return await client.http.get_global_commands(client.application_id)


async def replace_commands(client: discord.Client, commands: list[Any]) -> Sequence[Any]:
    assert client.application_id is not None
    return await client.http.bulk_upsert_global_commands(client.application_id, commands)
