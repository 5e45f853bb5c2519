import pytest

from tests.released.replay import EVENING, guest, replaying


async def test_a_play_card_is_a_standing_table_from_the_first_start(tmp_path):
    async with replaying(EVENING, tmp_path) as replay:
        await replay.tavern.wait(60)
        (board,) = [each for each in replay.tavern.messages() if "Bet 20" in each.buttons]
        replay.tavern.dice.load(3, 4)
        for label in ("Bet 20", "Roll"):
            await replay.member(guest(103)).press(board, label)
        await replay.tavern.wait(20)
        assert await replay.mina(guest(103)) == 110


@pytest.mark.parametrize("archived", [False, True], ids=["listed at the start", "seen when used"])
async def test_a_table_that_was_opened_in_a_thread_joins_its_channels_tavern(tavern, archived):
    gm, thread = tavern.gm, tavern.thread(archived=archived)
    await gm.slash("table bank", where=thread, game="craps")
    await tavern.sql("UPDATE tables SET parent_id = NULL")  # as release 2 left it
    await tavern.restart()
    await gm.slash("gm tavern open", name="The Anvil", owner=tavern.wren, channel=tavern.channel)
    await gm.slash("tavern deposit", amount=50)
    if archived:
        await tavern.tom.slash("balance", where=thread)
    await tavern.wait(5)
    board = [each for each in tavern.messages(thread) if each.buttons][-1]
    tavern.dice.load(1, 1)
    for label in ("Bet 10", "Roll"):
        await tavern.tom.press(board, label)
    assert "60 mina" in (await gm.slash("tavern show")).text
    assert "50 mina" in await gm.balance()
