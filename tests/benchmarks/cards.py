"""Previews of cards, by the real process on the stand-in, while another server rolls dice."""

import statistics
import time

from bot.games.own.book import BOOK
from tests.benchmarks.uploads import watch
from tests.support.cards import card_of
from tests.support.inn import GM, SERVER
from tests.support.wire import Host, StandIn, until

TOO_LARGE = {
    "house": card_of("house", "10d1000", "bet: 5000+ or full house or run pays 2"),
    "dare": card_of("dare", "10d1000", "limit: 1000", "dealer: stands on 900", "bust: pair"),
}


async def cards(folder):
    async with StandIn(latency=False) as discord:
        discord.gms.append(GM)
        discord.servers.append(SERVER + 1)
        async with Host(folder, discord).running() as bot:
            await until(lambda: "Ready as" in bot.log())

            async def preview(text):
                sent = await discord.command(GM, "gm game add", SERVER + 1, file=text.encode())
                watched = await watch(discord, bot, lambda: discord.text(sent.message_id))
                return time.monotonic() - sent.sent_at, *watched, discord.text(sent.message_id)

            usual = [await preview(text) for text in BOOK.values()]
            assert all("A sample game" in text for *_, text in usual)
            figures = {
                "card_preview_median_s": statistics.median(each[0] for each in usual),
                "card_preview_longest_s": max(each[0] for each in usual),
                "card_preview_mb": max(each[1] for each in usual),
            }
            for name, text in TOO_LARGE.items():
                seconds, megabytes, roll, answer = await preview(text)
                assert "fewer dice" in answer, answer
                measured = {"refused_s": seconds, "mb": megabytes, "longest_roll_s": roll}
                figures |= {f"card_{name}_{key}": value for key, value in measured.items()}
            return figures
