from tests.support.dice import totals


async def test_void_previews_then_marks_the_board_and_works_once(tavern):
    tavern.dice.load(*totals(7))
    board = await tavern.brynja.slash("craps", stake=10)
    await tavern.brynja.slash("pay", member=tavern.tom, amount=103)
    await tavern.gm.press(await tavern.gm.slash("gm void", match=1, reason="a dream"), "Cancel")
    preview = await tavern.gm.slash("gm void", match=1, reason="a dream")
    assert preview.confides("Brynja −2 mina (3 more is already gone)\nThe house bears the 3 mina")
    confirm = preview.buttons["Confirm"]
    assert "oided" not in board.text
    await tavern.gm.press(preview, "Confirm")
    assert "Voided by a GM" in board.text and "wins 15" not in board.text
    assert (await tavern.gm.press_stale(preview, confirm)).refuses("preview_gone")
    assert await tavern.brynja.balance() == "Brynja has 0 mina"


async def test_undo_previews_and_survives_a_restart(tavern):
    assert "Entry 1" in (await tavern.tom.slash("pay", member=tavern.wren, amount=9)).text
    await tavern.gm.press(await tavern.gm.slash("gm undo", entry=1, reason="a slip"), "Cancel")
    preview = await tavern.gm.slash("gm undo", entry=1, reason="a slip")
    assert preview.confides("Tom +9 mina\nWren −9 mina")
    await tavern.restart()
    await tavern.gm.press(preview, "Confirm")
    assert await tavern.tom.balance() == "Tom has 100 mina"
