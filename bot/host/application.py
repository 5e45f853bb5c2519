"""Checking the application's settings in Discord's developer portal, and this machine's clock."""

import asyncio
import logging
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, NamedTuple

import aiohttp
import discord

from bot.errors import SetupError
from bot.text import duration, listed
from bot.ui import discord_internals
from bot.ui.delivery.failures import DELIVERY_ERRORS, PERMISSIONS, cause

if TYPE_CHECKING:
    from bot.ui.client import Client

log = logging.getLogger(__name__)

WATCH_SECONDS = 60
WRONG_CLOCK_SECONDS = 10

ENDPOINT_IS_SET = (
    "the application has an Interactions Endpoint URL, so Discord sends every command there and "
    "none to this bot. Clear it in the developer portal, under General Information"
)
NO_MEMBERS_INTENT = (
    "Discord refuses the Server Members intent.\nTurn it on in the developer portal, "
    "under Bot, or set `members_intent = false`."
)


class Findings(NamedTuple):
    application: discord.AppInfo
    gateway: discord_internals.Gateway
    clock_lead: float  # of this machine's over Discord's, in seconds


async def find_out(token: str) -> Findings:
    """Ask all that must be known before connecting. It needs no bot, so it can go first."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        accepted = asyncio.create_task(discord_internals.check_token(client, token))
        application = asyncio.create_task(client.application_info())
        gateway = asyncio.create_task(discord_internals.fetch_gateway(client))
        lead = asyncio.create_task(_clock_lead())
        await asyncio.gather(accepted, application, gateway, lead, return_exceptions=True)
    accepted.result()  # its error comes first, since only that tells of a wrong token
    return Findings(application.result(), gateway.result(), lead.result())


def check(bot: "Client", found: Findings) -> None:
    """Refuse what stops all play, and warn of the rest."""
    application = found.application
    if application.interactions_endpoint_url:
        raise SetupError(f"Nobody could play: {ENDPOINT_IS_SET}, then start again.")
    flags = application.flags
    may_list_members = flags.gateway_guild_members or flags.gateway_guild_members_limited
    if bot.intents.members and not may_list_members:
        raise SetupError(NO_MEMBERS_INTENT)
    for warning in _troubles_with_installing(application):
        log.warning("%s", warning)
    lead = bot.replays.clock_lead = found.clock_lead
    if abs(lead) > WRONG_CLOCK_SECONDS:
        log.warning(
            "This machine's clock is %s %s Discord's. Play goes on, but the deadlines that boards "
            "show are wrong by as much. Turn on its automatic time (NTP).",
            duration(round(abs(lead))),
            "ahead of" if lead > 0 else "behind",
        )


def _troubles_with_installing(application: discord.AppInfo) -> Iterator[str]:
    if application.bot_require_code_grant:
        yield (
            "No invite link can add the bot to a server. In the developer portal, under Bot, turn "
            "off Requires OAuth2 Code Grant."
        )
    for_servers = application.guild_integration_config
    if for_servers is None and application.user_integration_config:
        yield (
            "The application cannot be added to a server. In the developer portal, under "
            "Installation, tick Guild Install."
        )
        return
    offered = (for_servers and for_servers.oauth2_install_params) or application.install_params
    if offered is None or application.custom_install_url:
        return  # there is no Add App button, or it leads to a page of the host's own
    held = offered.permissions
    lacking = [] if "bot" in offered.scopes else ["the `bot` scope"]
    if not held.administrator:
        lacking += [label for name, label in PERMISSIONS.items() if not getattr(held, name)]
    if lacking:
        yield (
            f"The Add App button on the bot's profile leaves out {listed(lacking)}, so a server "
            "that uses it may get no pings, and boards that stop changing. Add what is missing in "
            "the developer portal, under Installation > Default Install Settings > Guild Install."
        )


async def _clock_lead() -> float:
    """Compare the clocks. It makes its own request, since discord.py hides the Date header."""
    url = f"{discord_internals.api_url()}/gateway"
    try:
        async with asyncio.timeout(5), aiohttp.request("GET", url) as response:
            discords_time = parsedate_to_datetime(response.headers.get("Date", ""))
    except (*DELIVERY_ERRORS, ValueError) as error:
        log.info("Could not compare this machine's clock with Discord's: %s", cause(error))
        return 0
    return (discord.utils.utcnow() - discords_time).total_seconds()


async def watch(bot: "Client") -> None:
    """Look for an endpoint URL each minute: when one is set, commands just stop coming."""
    while True:
        await asyncio.sleep(WATCH_SECONDS)
        try:
            is_set = (await bot.application_info()).interactions_endpoint_url
        except DELIVERY_ERRORS as error:
            log.info("Could not read the application's settings: %s", cause(error))
            continue
        if is_set and not bot.application_fault:
            log.error("Nobody can play: %s.", ENDPOINT_IS_SET)
        elif bot.application_fault and not is_set:
            log.info("The Interactions Endpoint URL is cleared, and commands arrive again.")
        bot.application_fault = ENDPOINT_IS_SET if is_set else None
