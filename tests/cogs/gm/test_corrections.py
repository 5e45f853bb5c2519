from tests.support.dice import totals


async def test_void_previews_then_marks_the_board_and_works_once(scene):
    scene.dice.load(*totals(7))
    board = await scene.brynja.slash("craps", stake=10)
    await scene.brynja.slash("pay", member=scene.tom, amount=103)
    await scene.gm.press(await scene.gm.slash("gm void", match=1, reason="a dream"), "Cancel")
    preview = await scene.gm.slash("gm void", match=1, reason="a dream")
    assert preview.refuses("Brynja −2 mina (3 more is already spent)\nThe house bears the 3 mina")
    confirm = preview.buttons["Confirm"]
    assert "oided" not in board.text
    await scene.gm.press(preview, "Confirm")
    assert "Voided by a GM" in board.text and "wins 15" not in board.text
    assert (await scene.gm.press_stale(preview, confirm)).refuses("answered already")
    assert await scene.brynja.balance() == "Brynja has 0 mina"


async def test_undo_previews_and_survives_a_restart(scene):
    assert "Entry 1" in (await scene.tom.slash("pay", member=scene.wren, amount=9)).text
    await scene.gm.press(await scene.gm.slash("gm undo", entry=1, reason="a slip"), "Cancel")
    preview = await scene.gm.slash("gm undo", entry=1, reason="a slip")
    assert preview.refuses("Tom +9 mina\nWren −9 mina")
    await scene.restart()
    await scene.gm.press(preview, "Confirm")
    assert await scene.tom.balance() == "Tom has 100 mina"
