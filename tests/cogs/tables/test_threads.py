"""Tables that cover threads and forums, and tables opened from elsewhere."""

import pytest

from tests.support.dice import totals
from tests.support.refusals import is_refusal


async def takes(tavern, where, stake):
    """Whether craps can be opened there for that stake. High stakes are 10 to 20."""
    return not is_refusal(await tavern.brynja.slash("craps", where, stake=stake, seats=2))


@pytest.mark.parametrize("archived", [False, True])
async def test_threads_take_a_tables_terms_only_when_it_says_so(tavern, archived):
    gm, thread = tavern.gm, tavern.thread(archived=archived)
    await tavern.set("tables_only", True)
    await gm.slash("gm table open", game="craps")
    assert (await tavern.tom.slash("craps", thread, stake=10)).refuses("no_table_here")
    await gm.slash("gm table open", game="craps", threads=True)
    await tavern.restart()
    assert await takes(tavern, thread, 20)
    rules = await gm.slash("rules", thread, game="craps")
    assert rules.confides(f"terms of the table in <#{tavern.channel.id}>")
    for listing in ("gm table list", "gm log"):
        assert (await gm.slash(listing)).confides(f"<#{tavern.channel.id}> and its threads")


async def test_a_threads_own_table_comes_first_and_closes_alone(tavern):
    gm, thread = tavern.gm, tavern.thread()
    await gm.slash("gm table open", game="craps", threads=True)
    await gm.slash("gm table open", thread, game="craps", stakes="standard")
    assert not await takes(tavern, thread, 20)
    await gm.slash("gm table close", thread, game="craps")
    assert await takes(tavern, thread, 20)
    assert (await gm.slash("gm table close", thread, game="craps")).refuses("table_is_the_parents")
    await gm.slash("gm table close", thread, game="craps", channel=tavern.channel)
    assert not await takes(tavern, thread, 20)


async def test_the_dealer_and_bank_stay_in_their_own_channel(tavern):
    gm, thread = tavern.gm, tavern.thread()
    await gm.slash("gm table open", game="craps", threads=True, dealer=tavern.wren)
    await gm.slash("table bank", game="craps")
    tavern.dice.load(*totals(7))
    assert "Tom wins 30 mina" in (await tavern.tom.slash("craps", thread, stake=20)).text
    assert await gm.balance() == "Keeper has 100 mina"
    assert "Wren deals · Keeper banks" in (await gm.slash("gm table list")).text


async def test_staff_in_a_thread_follow_the_table_that_covers_it(tavern):
    gm, thread = tavern.gm, tavern.thread()
    await gm.slash("gm table open", game="craps", threads=True)
    board = await gm.slash("table deal", thread, game="craps")
    assert "Bet 20" in board.buttons
    await gm.slash("gm table open", game="craps", threads=True, stakes="standard", minutes=1)
    assert "Bet 20" not in board.buttons
    await tavern.tom.press(board, "Bet 5")
    await tavern.wait(61)
    assert "closed" in board.text and await tavern.tom.balance() == "Tom has 100 mina"


async def test_a_forums_table_has_no_board_and_covers_its_posts_until_it_closes(tavern):
    gm, forum = tavern.gm, tavern.server.create_forum_channel("scenes")
    post = tavern.thread(forum)
    opened = await gm.slash("gm table open", game="craps", channel=forum, minutes=60)
    assert opened.confides("A forum has no board")
    await tavern.set("craps.payout", 2)
    await tavern.restart(down_seconds=60)
    assert await takes(tavern, post, 20)
    assert (await gm.slash("gm table list")).confides(f"<#{forum.id}> and its posts")
    await tavern.wait(3600)
    assert not await takes(tavern, post, 20)
    assert tavern.requests("POST", f"/channels/{forum.id}/") == []


@pytest.mark.parametrize("archived", [False, True])
async def test_a_table_opened_from_elsewhere_has_its_board_there(tavern, archived):
    gm, thread = tavern.gm, tavern.thread(archived=archived)
    assert (await gm.slash("gm table open", game="craps", channel=thread)).confides(
        f"<#{thread.id}>"
    )
    (board,) = tavern.messages(thread)
    await tavern.tom.press(board, "Bet 20")
    assert await tavern.tom.balance() == "Tom has 80 mina"
    await gm.slash("gm table close", game="craps", channel=thread)
    assert "closed" in board.text and await tavern.tom.balance() == "Tom has 100 mina"


async def test_a_table_that_could_not_work_is_refused(tavern):
    forum = tavern.server.create_forum_channel("scenes")
    for kind, options in {
        "thread_has_no_threads": {"channel": tavern.thread(), "threads": True},
        "forum_is_all_threads": {"channel": forum, "threads": False},
        "no_dealer_in_forum": {"channel": forum, "dealer": tavern.wren},
        "cannot_post_board": {"channel": tavern.channel_without(send_messages=False)},
        "thread_is_locked": {
            "channel": tavern.thread(
                tavern.channel_without(manage_threads=False), archived=True, locked=True
            )
        },
    }.items():
        assert (await tavern.gm.slash("gm table open", game="craps", **options)).refuses(kind), kind
    assert (await tavern.gm.slash("gm table list")).confides("None.")


async def test_opening_again_from_elsewhere_brings_back_a_board_that_was_given_up(tavern):
    gm, thread = tavern.gm, tavern.thread()
    await gm.slash("gm table open", game="craps", channel=thread)
    await tavern.sql("UPDATE boards SET unreachable = true")
    await gm.slash("gm table open", game="craps", channel=thread, stakes="standard")
    assert "Bet 5" in tavern.messages(thread)[-1].buttons


@pytest.mark.parametrize("unseen", [False, True])
async def test_tables_close_with_their_deleted_places_but_not_with_archived_ones(tavern, unseen):
    gm, server = tavern.gm, tavern.server
    forum, cellar = server.create_forum_channel("scenes"), server.create_text_channel("cellar")
    thread, archived = tavern.thread(), tavern.thread(archived=True)
    for place in (forum, thread, archived):
        await gm.slash("gm table open", game="darts", channel=place)
    board = await gm.slash("gm table open", game="craps", dealer=tavern.wren, where=cellar)
    await tavern.tom.press(board, "Bet 10")
    for place in (forum, cellar, thread):
        await tavern.delete(place, unseen=unseen)
    assert await tavern.tom.balance() == f"Tom has {90 if unseen else 100} mina"
    assert (await gm.slash("gm table list")).text.splitlines()[1:] == [f"Darts in <#{archived.id}>"]
    assert await tavern.tom.balance() == "Tom has 100 mina"
