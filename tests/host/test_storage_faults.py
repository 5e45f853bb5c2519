"""`alehouse run` itself, when its database fails."""

import asyncio

import pytest

from tests.support.databases import needs_postgres, needs_sqlite, read_only, zero_a_page
from tests.support.inn import BRYNJA, Inn
from tests.support.proxy import Proxy
from tests.support.wire import Host, until

pytestmark = pytest.mark.slow


async def said(discord, interaction, words):
    await until(lambda: words in discord.text(interaction.answer_id))


async def reported(host, words):
    file = host.folder / "alehouse.health"
    await until(lambda: file.exists() and words in file.read_text())


@needs_sqlite
async def test_a_zeroed_page_fails_health_with_what_to_do(host, discord):
    async with Inn(str(host.folder / "alehouse.db")) as inn:
        await inn.give(BRYNJA, 5)
    zero_a_page(host.folder / "alehouse.db")
    async with host.running() as bot:
        await reported(host, "damaged")
        status, output = await host.finish("health")
        await said(discord, await discord.command(BRYNJA, "craps", stake=5), "reach the ledger")
    assert status == 1 and "`alehouse restore` on the newest backup" in output
    assert "No backup was made or deleted" in bot.log() and "Traceback" not in bot.log()
    assert not list(host.folder.glob("backups/*"))


async def test_a_backup_that_cannot_be_written_fails_health(host):
    (host.folder / "backups").touch()
    async with host.running():
        await reported(host, "backup")
        status, output = await host.finish("health")
    assert status == 1 and "the daily backup failed" in output and "writable" in output


@needs_postgres
async def test_health_is_reported_through_a_read_only_spell_and_after(tmp_path, discord, address):
    host = Host(tmp_path, discord, address)
    async with host.running():
        await reported(host, '"faults": []')
        with read_only(address):
            await reported(host, "read-only")
        await reported(host, '"faults": []')


@needs_postgres
@pytest.mark.parametrize("lands", [True, False])
async def test_a_commit_in_doubt_is_not_called_a_failure(tmp_path, discord, address, lands):
    async with Proxy(address) as proxy, Host(tmp_path, discord, proxy.address).running():
        proxy.drop_at_commit(b"INSERT INTO matches", lands=lands)
        command = await discord.command(BRYNJA, "darts", stake=10)
        await said(discord, command, "may have gone through")
        if lands:
            await until(lambda: any("Darts #1" in discord.text(each) for each in discord.messages))


@needs_postgres
async def test_silence_brings_an_apology_and_does_not_hold_up_sigterm(tmp_path, discord, address):
    async with Proxy(address) as proxy, Host(tmp_path, discord, proxy.address).running() as bot:
        await said(discord, await discord.command(BRYNJA, "darts", stake=10), "Darts #1")
        proxy.fall_silent()
        await said(discord, await discord.command(BRYNJA, "craps", stake=5), "reach the ledger")
        assert "The database cannot be used: no answer" in bot.log()
        bot.terminate()
        assert await asyncio.wait_for(bot.wait(), 60) == 0
    async with Inn(address) as inn:
        assert await inn.mina(BRYNJA) == 90
