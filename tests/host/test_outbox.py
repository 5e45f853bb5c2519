"""A message in the outbox, through the real process."""

import pytest

from tests.support.inn import GM, TOM
from tests.support.wire import until
from tests.support.wire.answers import refusal

pytestmark = pytest.mark.slow


async def test_it_survives_a_503_and_two_kills_and_is_seen_once(host, discord):
    log = discord.channels[discord.add_channel()]
    path = f"/channels/{log.id}/messages"

    def tries():
        return [each.status for each in discord.sent("POST", path) if "Granted" in str(each.body)]

    def posts():
        there = [key for key, each in discord.messages.items() if each["channel_id"] == str(log.id)]
        return [discord.text(each).split()[0] for each in there]

    discord.gms.append(GM)
    async with host.running():
        await discord.command(GM, "gm setup", log_channel=log)
        await until(posts)
        discord.faults[path] = [refusal(503, 0, "Service Unavailable") for _ in range(99)]
        await discord.command(GM, "gm grant", member=TOM, amount=5)
        await until(tries)
    discord.faults.clear()
    async with host.running() as process:
        # It is killed while the answer is on its way, so that the outbox still has the message.
        await until(lambda: 200 in tries())
        process.kill()
    async with host.running():
        await discord.command(GM, "gm take", member=TOM, amount=1)
        await until(lambda: "Took" in posts())
    assert tries()[0] == 503 and tries().count(200) == 2
    assert posts() == ["Set-up:", "Granted", "Took"]
