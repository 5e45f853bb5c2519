"""`alehouse demo`: the real bot in simcord's imitation of Discord, on a throwaway database."""

import asyncio
import webbrowser
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.config import Config
from bot.errors import SetupError
from bot.games.own.book import BOOK
from bot.host.stopping import run_until_stopped

GUESTS = ("Brynja", "Thráin", "Old Tom", "Wren")
TICK_SECONDS = 0.5
OWN_GAME = "Deathroll"
TAVERN, MENU = "The Black Anvil", {"Black Mead": 2, "Eel pie": 3.5, "Small beer": 1}
WELCOME = """\
## 🍺 Welcome to the Alehouse
This is the real bot, in an imitation of Discord. Nothing here is kept.
- Press **Bet 10** at the table below, then **Roll**. Switch guest at the top to bet alongside.
- Type `/blackjack`, give a `stake` of 10, and play the hand. Then try `/balance`.
- Open `/splendarr` or `/darts`. Press **Play the dealer**, or join as another guest.
- `/play` has a game of this server's own. As the GM, write another with `/gm game add`.
- As the GM, open a `/tournament` of darts. **Enter** as three or four guests, then **Start** it.
- `/menu` buys a drink. As Wren, who owns the tavern, try `/tavern show`.
- As the GM, also try `/table deal`, `/table bank` and `/gm books`.
- `/help` and `/rules` explain the rest."""


def demo(config: Config, port: int | None, *, open_browser: bool) -> None:
    if port is not None and not 0 <= port <= 65535:
        raise SetupError("--port must be from 0 to 65535.")
    with TemporaryDirectory() as folder:
        throwaway = replace(config, database=str(Path(folder, "demo.db")), members_intent=True)
        try:
            run_until_stopped(lambda: _serve(throwaway, port, open_browser))
        except (OSError, simcord.SetupError) as error:
            raise SetupError(f"The demo cannot start: {error}\nTry another --port.") from None


async def _serve(config: Config, port: int | None, open_browser: bool) -> None:
    bot = create_bot(config)
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=60) as env:
            # Otherwise simcord would wait out the dealer's pauses, and show only the last roll.
            bot.background.sleep = lambda seconds: env.external_wait(
                asyncio.sleep(seconds), reason="a clock"
            )
            channel, viewers = await _furnish(env)
            showing = env.preview(channel, viewers=viewers, layout="channel", port=port)
            async with showing as preview:
                print(f"The demo is at {preview.url}\nPress Ctrl+C to stop it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await _keep_time(env, preview)
    finally:
        await bot.close()


async def _furnish(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Alehouse"
    server = env.create_guild("Talon's Grotto")
    channel = server.create_text_channel("alehouse", topic="Type / to see the commands")
    role = server.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    viewers = [server.add_member(env.create_user(name)) for name in GUESTS]
    viewers.append(server.add_member(env.create_user("The GM"), roles=[role]))
    await env.settle()
    form = await viewers[-1].slash(channel, "gm game add")
    preview = await viewers[-1].submit_modal(form, {"card": BOOK[OWN_GAME]})
    assert preview.response is not None
    await viewers[-1].click(preview.response, label="Confirm")
    # It has no channel, so it serves in all of them and leaves the games to the house.
    office, owner = server.create_text_channel("office"), viewers[GUESTS.index("Wren")]
    await viewers[-1].slash(office, "gm tavern open", name=TAVERN, owner=owner)
    for item, price in MENU.items():
        await owner.slash(office, "tavern sell", item=item, price=price)
    await viewers[-1].send(channel, WELCOME)
    await viewers[-1].slash(channel, "gm table open", game="craps", stakes="standard")
    return channel, viewers


async def _keep_time(env: simcord.Env, preview: Any) -> None:
    """Move the preview's clock along until it closes, since it stands still otherwise."""
    # simcord drops a click that arrives during a tick, so the two have to take turns.
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(*arguments: Any) -> Any:
        async with turn:
            return await act(*arguments)

    preview._action = act_in_turn
    closed = asyncio.create_task(preview.wait_closed())
    try:
        while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
            async with turn:
                requests = len(env.http_requests)
                await env.advance_time(TICK_SECONDS)
                preview.capture_time = env.backend.clock.now()  # what countdowns count from
                # A refresh can disturb a command being typed, so only when a clock changed a board.
                if len(env.http_requests) > requests and not closed.done():
                    await preview.refresh()
    finally:
        closed.cancel()
