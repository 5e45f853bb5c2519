from tests.cogs.test_users_text import ESCAPED, HOSTILE
from tests.support.dice import totals


async def win(tavern, member):
    tavern.dice.load(*totals(7))
    await member.slash("craps", stake=10)


async def test_a_recap_is_private_unless_asked_and_pings_nobody(tavern):
    await tavern.gm.slash("gm setup", dealer_name="*Orla*")
    for member in (tavern.brynja, tavern.tom):
        await member.slash("character rename", name=HOSTILE[:32])
        await win(tavern, member)
    assert (await tavern.wren.slash("recap")).confides("last 6 hours")
    posted = await tavern.gm.slash("recap", hours=1, public=True)
    assert not posted.is_private and "last hour" in posted.text
    assert ESCAPED[:30] in posted.text and r"\*Orla" in posted.text
    assert f"<@{tavern.tom.id}>" in posted.text and not posted.stored.ping_user_ids


async def test_hours_have_a_stated_limit(tavern):
    for hours in (-1, 0, 169, 2**53 - 1):
        refused = await tavern.gm.slash("recap", hours=hours, public=True)
        assert refused.refuses("hours_out_of_range", "1 to 168")
    assert (await tavern.gm.slash("recap", hours=168)).confides("A quiet room")


async def test_a_quiet_room_offers_to_look_back_to_its_last_play(tavern):
    assert not (await tavern.tom.slash("recap")).buttons
    await win(tavern, tavern.brynja)
    await tavern.wait(20 * 3600)
    assert not (await tavern.tom.slash("recap", tavern.thread())).buttons
    posted = await tavern.tom.slash("recap", public=True)
    assert (await tavern.tom.press(posted, "Look back to it")).confides("1 round of Craps")
    assert "A quiet room" in posted.text and "`hours`" in posted.text
    await tavern.sql("UPDATE matches SET finished_at = finished_at - 7 * 86400")
    quiet = await tavern.tom.slash("recap")
    assert quiet.confides("longer ago than a recap looks back") and not quiet.buttons


async def test_automod_gets_it_again_without_names(tavern):
    await win(tavern, tavern.brynja)
    tavern.fail("POST", "*/callback", 200000)
    posted = await tavern.gm.slash("recap", public=True)
    assert "1 round of Craps" in posted.text and "Brynja" not in posted.text
