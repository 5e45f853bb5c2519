import re

from tests.support.dice import reds, totals


async def test_receipt_and_match_tell_the_same_story_with_no_hashes(tavern):
    tavern.dice.load(*totals(4, 11, 4))
    board = await tavern.tom.slash("craps", stake=10)
    story = await tavern.wren.press(board, "Receipt")
    assert story.confides("2+2 = 4 for the point, then 5+6 = 11, then 2+2 = 4")
    assert f"/{board.id})" in story.text and story.files == ["receipt-1.json"]
    assert re.search(r"Opened <t:\d+:f>", story.text)
    assert max(len(word) for word in story.text.split() if "http" not in word) < 20
    assert "do not check out" in story.text  # loaded dice do not follow from the seed
    posted = await tavern.wren.slash("match", match=1, public=True)
    assert posted.text == story.text and not posted.is_private
    assert (await tavern.wren.slash("match", match=2)).refuses("no_such_match")


async def test_a_long_story_is_paged_and_a_public_one_stays_at_its_start(tavern):
    tavern.dice.load(*reds(7) * 3, *reds(3) * 7)
    board = await tavern.tom.slash("splendarr", stake=5)
    await tavern.wren.press(board, "Join")
    await tavern.tom.press(board, "Start")
    for _ in range(10):
        await tavern.tom.press(board, "3 swords")
        await tavern.wren.press(board, "2 swords")
    posted = await tavern.gm.slash("match", match=1, public=True)
    own = await tavern.tom.press(posted, "Later")
    assert "1 of 2" in posted.text and own.confides("Tom reaches the treasure")
    await tavern.restart()
    await tavern.tom.press(own, "Earlier")
    assert own.text == posted.text


async def test_a_rounds_story_links_its_table_and_does_not_name_the_forgotten(tavern):
    board = await tavern.gm.slash("table deal", game="craps")
    tavern.dice.load(*totals(7))
    await tavern.tom.press(board, "Bet 5")
    await tavern.gm.press(board, "Roll")
    await tavern.tom.press(await tavern.tom.slash("privacy forget"), "Confirm")
    story = (await tavern.wren.slash("match", match=1)).text
    assert "Keeper rolls 3+4" in story and "[The table]" in story and "Tom" not in story
