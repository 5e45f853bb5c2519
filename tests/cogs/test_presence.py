import pytest

from bot.store.queries.audit import audit


@pytest.mark.parametrize("is_outage", [False, True])
async def test_a_server_is_purged_after_removing_the_bot_but_never_for_an_outage(scene, is_outage):
    await scene.tom.slash("pay", member=scene.wren, amount=1)
    scene.env.backend.emit("GUILD_DELETE", {"id": str(scene.server.id), "unavailable": is_outage})
    for days, transfers in ((29, 3), (2, 3 * is_outage)):
        await scene.wait(days * 86400)
        assert (await scene.bot.tavern.database.scan(audit)).transfers == transfers
