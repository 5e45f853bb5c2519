"""All that we use of discord.py which it keeps private or leaves undocumented.

Any release may change these, so pyproject.toml allows only the one that has been tested.
"""

from collections.abc import Sequence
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
