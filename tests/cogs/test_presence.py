import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.engine.admin import obstacles
from bot.errors import StorageError
from bot.store.queries import upkeep
from bot.store.queries.audit import audit
from bot.store.scope import NO_SERVER
from tests.support.inn import SERVER, Inn

DAY = 86400
ITS_COMMANDS = ("GET", "/applications/*/guilds/*/commands")


async def pay_and_drop_out(tavern, *, is_outage=False):
    await tavern.tom.slash("pay", member=tavern.wren, amount=1)
    tavern.env.backend.emit("GUILD_DELETE", {"id": str(tavern.server.id), "unavailable": is_outage})


async def is_kept_after(tavern, days):
    await tavern.wait(days * DAY)
    return (await tavern.bot.engine.database.scan(NO_SERVER, audit)).transfers > 0


@pytest.mark.parametrize("is_outage", [False, True])
async def test_a_server_is_purged_after_removing_the_bot_but_never_for_an_outage(
    tavern, caplog, is_outage
):
    caplog.set_level("INFO", "bot")
    await pay_and_drop_out(tavern, is_outage=is_outage)
    assert await is_kept_after(tavern, 29)
    assert caplog.text.count("its data goes in 30 days") == (not is_outage)
    assert await is_kept_after(tavern, 2) == is_outage


@pytest.mark.parametrize("is_discord_failing", [False, True])
async def test_an_idle_server_with_only_the_commands_is_kept(tavern, is_discord_failing):
    if is_discord_failing:
        tavern.fail(*ITS_COMMANDS, 0, 503, times=None)
    await pay_and_drop_out(tavern)
    await tavern.bot.engine.write(tavern.server.id, obstacles.mark_told, tavern.server.id, "any")
    assert await is_kept_after(tavern, 45)


async def test_any_use_clears_a_pending_purge_whatever_discord_says(tavern):
    tavern.fail(*ITS_COMMANDS, 50001, 403, times=None)
    board = await tavern.tom.slash("darts", stake=1)
    await pay_and_drop_out(tavern)
    assert await is_kept_after(tavern, 25)
    await tavern.wren.slash("help")
    assert await is_kept_after(tavern, 25)
    await tavern.wren.press_stale(board, "ale:join:1")
    assert await is_kept_after(tavern, 25)
    assert not await is_kept_after(tavern, 10)


async def test_the_daily_upkeep_is_tried_again_when_the_database_fails(tavern, monkeypatch):
    tavern.expects_errors = True
    sweep = Mock(side_effect=[StorageError("read-only"), True, True])
    monkeypatch.setattr(upkeep, "sweep", sweep)
    for seconds, tries in ((DAY, 1), (10, 2), (DAY, 3)):
        await tavern.wait(seconds)
        assert sweep.call_count == tries


async def test_discord_is_asked_about_a_server_that_release_1_took_to_have_left(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "fixtures/release-1.db", tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE servers SET removed_at = 1")
    async with Inn(path) as inn:
        assert SERVER in await obstacles.servers_without_bot_user(inn.engine)
