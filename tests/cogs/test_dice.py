import re

from bot.dice.receipt import Receipt


async def test_roll_shows_its_reading_and_every_die(tavern):
    tavern.dice.load(6, 2, 5, 4)
    rolled = await tavern.brynja.slash("roll", dice="4D6 K3 − 1", label="Strength")
    assert rolled.text == "🎲 Brynja rolls `4d6kh3 − 1` · Strength\n[6, ~~2~~, 5, 4] − 1 = 14"
    assert (
        await tavern.brynja.slash("roll", dice="d20", private=True)
    ).is_private and not rolled.is_private
    many = await tavern.brynja.slash("roll", dice="1000d1000")
    assert (await many.download("dice.txt")).count(b",") >= 999
    assert (await tavern.brynja.slash("roll", dice="2d6fire")).refuses(
        "roll_unreadable", "2d6fire\n   ^"
    )


async def test_roll_shows_both_labels_and_what_was_rerolled(tavern):
    tavern.dice.load(1, 8, 3)
    rolled = await tavern.brynja.slash("roll", dice="2d10r1t7 Dex save", label="the trap")
    heading, *notes, working = rolled.text.splitlines()
    assert heading == "🎲 Brynja rolls `2d10ro1t7` · Dex save · the trap"
    assert len(notes) == 2 and working == "[~~1~~ ↻, 8, 3] = 1"
    many = await tavern.brynja.slash("roll", dice="500d1000r1000")
    assert (await many.download("dice.txt")).count(b"rerolled") == 500


async def test_a_receipt_keeps_the_commitment_that_was_shown_before_the_bet(tavern):
    tavern.bot.engine.roll = None
    promised = re.search("[0-9a-f]{64}", (await tavern.brynja.slash("verify")).text)[0]
    board = await tavern.brynja.slash("darts", stake=0, luck="by the beard")
    early = await tavern.tom.slash("verify", match=1)
    assert early.files == [] and re.findall("[0-9a-f]{64}", early.text) == [promised]
    await tavern.brynja.press(board, "Play the dealer")
    await tavern.wait(601)
    assert (await tavern.brynja.press(board, "Receipt")).confides("The dice check out")
    shown = await tavern.brynja.slash("verify", match=1)
    receipt = Receipt.from_json((await shown.download("receipt-1.json")).decode())
    assert (receipt.fault(), receipt.commitment, receipt.luck) == (
        None,
        promised,
        ("by the beard",),
    )
    assert len(receipt.dice) >= 8 and shown.confides("Every die follows from the seed")
    upcoming = re.search("[0-9a-f]{64}", (await tavern.brynja.slash("verify")).text)[0]
    assert upcoming != promised and upcoming in shown.text
    assert (await tavern.tom.slash("verify", match=7)).refuses("no_such_match")


async def test_a_bare_number_is_not_passed_off_as_a_roll(tavern):
    assert "No die was rolled" in (await tavern.tom.slash("roll", dice="20")).text
    assert "No die" not in (await tavern.tom.slash("roll", dice="D20")).text


async def test_verify_keeps_a_luck_phrase_and_forms_ask_only_for_a_stake(tavern):
    tom, board = tavern.tom, await tavern.brynja.slash("craps", stake=5, seats=2)
    assert (await tom.slash("verify", match=1, luck="red moon")).confides("“red moon”")
    assert (await tom.slash("verify", luck="x" * 101)).refuses("too_long")
    assert (await tom.slash("verify", match=9, luck="blue moon")).refuses("no_such_match")
    assert (await tom.slash("verify")).confides("“red moon” is waiting")
    await tom.press(board, "Join")
    assert len(tavern.requests("POST", "callback")[-1].json["data"]["components"]) == 1
    await tom.submit(stake="5")
    receipt = await (await tom.slash("verify", match=1)).download("receipt-1.json")
    assert Receipt.from_json(receipt.decode()).luck == ("red moon",)
    assert "is waiting" not in (await tom.slash("verify")).text
