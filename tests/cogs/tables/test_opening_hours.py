import pytest

from bot.engine.tables import planning
from tests.support.dice import totals
from tests.support.tavern import Message


async def plan(tavern, seconds=600, **options):
    at = round(tavern.env.now().timestamp()) + seconds
    options = {"game": "craps", "opens": f"<t:{at}:F>", "minutes": 60} | options
    return await tavern.gm.slash("gm table open", **options)


async def to_come(tavern):
    return [it.opening for it in await tavern.bot.engine.read(tavern.server.id, planning.to_come)]


def calls(tavern):
    posts = [each.json for each in tavern.requests("POST", f"{tavern.channel.id}/messages")]
    return [post for post in posts if post and "is open" in (post.get("content") or "")]


def board(tavern):
    return [each for each in tavern.messages() if "Bet 10" in each.buttons][-1]


@pytest.fixture
async def regulars(tavern):
    role = tavern.server.create_role("Regulars", mentionable=True)
    await tavern.env.settle()
    return role


async def test_a_night_is_planned_called_played_and_summed_up(tavern, regulars):
    answer = await plan(tavern, weekly=True, ping=regulars)
    (opening,) = await to_come(tavern)
    assert answer.confides(f"opens <t:{opening.opens_at:.0f}:F>") and "Every " in answer.text
    await tavern.restart()
    await tavern.wait(601)
    (call,) = calls(tavern)
    assert call["content"].startswith(f"<@&{regulars.id}> The Craps table is open until")
    assert call["allowed_mentions"] == {"parse": [], "roles": [regulars.id]}
    tavern.dice.load(*totals(7))
    await tavern.brynja.press(board(tavern), "Bet 10")
    await tavern.wait(60)
    await tavern.wait(3600)
    recap = tavern.messages()[-1].text
    assert "The night at the tables" in recap and "1 guest sat down to 1 round of Craps" in recap
    assert "the clock" in (await tavern.gm.slash("gm log")).text


async def test_a_night_when_nobody_played_ends_quietly(tavern):
    await plan(tavern, minutes=1)
    await tavern.wait(601)
    await tavern.wait(60)
    assert len([each for each in tavern.messages() if not each.is_private]) == 1


async def test_everyone_is_pinged_only_if_named_and_allowed(tavern):
    everyone = tavern.server.default_role
    tavern.allow(tavern.channel, mention_everyone=False)
    assert (await plan(tavern, ping=everyone)).refuses("you_cannot_ping")
    tavern.allow(tavern.channel, mention_everyone=True)
    await tavern.gm.slash("gm table open", game="craps", ping=everyone)
    (call,) = calls(tavern)
    assert call["content"] == "@everyone The Craps table is open."
    assert call["allowed_mentions"] == {"parse": ["everyone"]}


async def test_what_could_not_work_is_refused_at_once(tavern, regulars):
    forum = tavern.server.create_forum_channel("scenes")
    cellar = tavern.channel_without(mention_everyone=False)
    tavern.allow_member(cellar, tavern.gm, mention_everyone=True)
    quiet = tavern.server.create_role("Quiet")
    assert (await plan(tavern, channel=forum, ping=regulars)).refuses("no_ping_in_forum")
    assert (await plan(tavern, channel=cellar, ping=quiet)).refuses("bot_cannot_ping")
    now = await tavern.gm.slash("gm table open", game="craps", weekly=True, minutes=5)
    assert now.refuses("weekly_needs_opens")
    tavern.allow(tavern.channel, send_messages=False)
    await plan(tavern)
    assert Message(tavern, tavern.gm.last.response).refuses("cannot_open_here", "Send Messages")
    assert not await to_come(tavern)


async def test_the_list_shows_what_is_to_come_and_cancels_it_once(tavern):
    assert "To come" not in (await tavern.gm.slash("gm table list")).text
    answer = await plan(tavern, weekly=True, dealer=tavern.tom)
    listed = await tavern.gm.slash("gm table list")
    assert "To come" in listed.text and "Tom deals" in listed.text
    await tavern.gm.press(listed, "Cancel")
    assert "Cancelled the weekly craps table" in listed.text and not listed.buttons
    assert (await tavern.gm.press(answer, "Cancel")).refuses("opening_is_gone")
    await tavern.wait(601)
    assert all(each.is_private for each in tavern.messages())


async def test_a_full_page_of_them_fits_a_message(tavern, regulars):
    for seconds in range(600, 1300, 60):
        await plan(tavern, seconds, ping=regulars)
    listed = await tavern.gm.slash("gm table list")
    assert listed.text.count("Once, on") == 10
    await tavern.gm.press(listed, "Cancel")
    await tavern.gm.press(listed, "Next")
    assert listed.text.count("Once, on") == 1


@pytest.mark.parametrize("unseen", [False, True])
async def test_deleting_its_channel_or_its_threads_parent_cancels_it(tavern, unseen):
    cellar = tavern.server.create_text_channel("cellar")
    for place in (cellar, tavern.thread(cellar), tavern.channel):
        await plan(tavern, channel=place, weekly=True)
    await tavern.delete(cellar, unseen=unseen)
    assert [each.channel_id for each in await to_come(tavern)] == [tavern.channel.id]
    assert "since its channel was deleted" in (await tavern.gm.slash("gm log")).text


@pytest.mark.parametrize("unseen", [False, True])
async def test_it_opens_with_no_ping_once_its_role_is_deleted(tavern, regulars, unseen):
    await plan(tavern, ping=regulars)
    if unseen:
        await tavern.bot.close()
    tavern.env.backend.delete_role(tavern.server.id, regulars.id)
    await (tavern.restart() if unseen else tavern.env.settle())
    await tavern.wait(601)
    assert board(tavern) and not calls(tavern)


async def test_a_dealer_who_has_left_is_relieved_and_not_seated_again(tavern):
    await plan(tavern, dealer=tavern.tom, weekly=True)
    tavern.leave(tavern.tom)
    await tavern.wait(601)
    await tavern.brynja.press(board(tavern), "Bet 10")
    assert "deals" not in (await tavern.gm.slash("gm table list")).text


async def test_time_zones_are_suggested_by_place(tavern):
    suggested = await tavern.gm.suggest("gm set", "value", "new york", setting="time_zone")
    assert suggested == ["America/New_York"]
    answer = await tavern.gm.slash("gm set", setting="time_zone", value=suggested[0])
    assert answer.confides("Opening hours are now by that clock")
