from unittest.mock import Mock

import pytest

from bot.errors import StorageError
from bot.store.queries import upkeep
from bot.store.queries.audit import audit
from bot.store.scope import NO_SERVER


@pytest.mark.parametrize("is_outage", [False, True])
async def test_a_server_is_purged_after_removing_the_bot_but_never_for_an_outage(tavern, is_outage):
    await tavern.tom.slash("pay", member=tavern.wren, amount=1)
    tavern.env.backend.emit("GUILD_DELETE", {"id": str(tavern.server.id), "unavailable": is_outage})
    for days, transfers in ((29, 3), (2, 3 * is_outage)):
        await tavern.wait(days * 86400)
        assert (await tavern.bot.engine.database.scan(NO_SERVER, audit)).transfers == transfers


async def test_the_daily_upkeep_is_tried_again_when_the_database_fails(tavern, monkeypatch):
    tavern.expects_errors = True
    sweep = Mock(side_effect=[StorageError("read-only"), None, None])
    monkeypatch.setattr(upkeep, "sweep", sweep)
    for seconds, tries in ((86400, 1), (10, 2), (86400, 3)):
        await tavern.wait(seconds)
        assert sweep.call_count == tries
