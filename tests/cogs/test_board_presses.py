"""Pressing the boards from before a restore."""

from functools import partial

import pytest

from bot.engine.admin import restores
from bot.store import restoring
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location
from tests.support.databases import needs_sqlite
from tests.support.dice import totals

pytestmark = needs_sqlite


@pytest.fixture(params=["readable", "missing"])
def back_up(request, tavern, address, tmp_path):
    """Makes a backup, and gives the way to restore it."""
    location, file = Location(address), tmp_path / "backup.db"

    async def restore():
        await tavern.bot.close()
        if request.param == "missing":
            location.path.unlink()
        mended, _ = restoring.restore(file, location, partial(restores.mend, tavern.bot.engine))
        await tavern.restart()
        return mended.is_whole

    return lambda: snapshot(location, file) or restore


@pytest.mark.parametrize("game", ["darts", "table"])
async def test_a_lost_board_stakes_nothing_in_what_was_opened_afterwards(tavern, back_up, game):
    async def open_one():
        if game == "table":
            return await tavern.gm.slash("gm table open", game="craps", stakes="standard")
        return await tavern.brynja.slash(game, stake=10)

    await tavern.tom.balance()
    restore, lost = back_up(), await open_one()
    button = lost.buttons["Bet 5" if game == "table" else "Join"]
    assert await restore() == (not lost.buttons)  # where it is known, it needs no press
    await open_one()
    answer = await tavern.tom.press_stale(lost, button)
    assert answer.refuses("press_undone") and await tavern.tom.balance() == "Tom has 100 mina"
    assert "restored a backup" in lost.text and not lost.buttons


async def test_a_table_takes_bets_again_wherever_its_board_has_gone(tavern, back_up):
    await tavern.gm.slash("gm table open", game="craps", stakes="standard")
    await tavern.tom.balance()
    restore, board = back_up(), await tavern.tom.slash("resume")
    tavern.dice.load(*totals(7))
    await tavern.tom.press(board, "Bet 5")
    await tavern.wait(16)
    await restore()
    board = [each for each in tavern.messages() if not each.is_private][-1]
    await tavern.tom.press(board, "Bet 5")
    assert await tavern.tom.balance() == "Tom has 95 mina"


async def test_a_board_that_the_database_does_not_know_is_mended_by_a_press(tavern):
    board = await tavern.gm.slash("gm table open", game="craps", stakes="standard")
    unknown = tavern.plant({"Bet 5": board.buttons["Bet 5"].replace(":0:", ":9:", 1)})
    assert (await tavern.tom.press(unknown, "Bet 5")).refuses("round_has_gone")
    await tavern.tom.press(unknown, "Bet 5")
    assert await tavern.tom.balance() == "Tom has 95 mina"


async def test_a_press_on_a_lost_round_leaves_its_table_standing(tavern):
    board = await tavern.gm.slash("gm table open", game="blackjack", stakes="standard")
    assert (await tavern.tom.press_stale(board, "ale:move:7:1:hit")).refuses("press_undone")
    assert "Bet 5" in board.buttons


async def test_a_lost_result_gives_no_other_matchs_receipt(tavern, back_up):
    await tavern.tom.balance()
    tavern.dice.load(*totals(7, 7))
    restore, lost = back_up(), await tavern.tom.slash("craps", stake=5)
    await restore()
    await tavern.tom.slash("craps", stake=5)
    assert (await tavern.tom.press(lost, "Receipt")).refuses("press_undone") and not lost.buttons
