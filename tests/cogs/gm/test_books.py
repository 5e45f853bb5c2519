from tests.support.dice import totals


async def test_gm_actions_are_stored_and_posted_with_who_and_why(tavern):
    log = tavern.server.create_text_channel("log")
    await tavern.gm.slash("gm setup", log_channel=log)
    granted = await tavern.gm.slash("gm grant", amount=7.5, member=tavern.tom, reason="quest")
    assert granted.confides("Granted 7.5 mina to Tom, who now has 107.5 mina")
    assert (await tavern.gm.slash("gm take", amount=200, member=tavern.tom)).refuses(
        "not_covered", "has 107.5 mina"
    )
    for _ in range(10):
        await tavern.gm.slash("gm take", amount=1, member=tavern.tom, reason="tax")
    assert f"quest\n-# Entry 2 · <@{tavern.gm.id}>" in tavern.messages(log)[1].text
    for command, options, oldest in (
        ("gm log", {}, "7.5 mina to Tom: quest"),
        ("gm history", {"member": tavern.tom}, "Granted by a GM: quest"),
    ):
        page = await tavern.gm.slash(command, **options)
        await tavern.gm.press(page, "Older")
        assert oldest in page.text
    tavern.fail("POST", f"/channels/{log.id}/messages", 50013, 403)
    assert (await tavern.gm.slash("gm grant", amount=1, member=tavern.tom)).confides(
        "Give me Send Messages"
    )


async def test_the_books(tavern):
    tavern.dice.load(*totals(2, 7))
    for _ in range(2):
        await tavern.brynja.slash("craps", stake=10)
        await tavern.wait(86400)
    await tavern.brynja.slash("darts", stake=3)
    books = await tavern.gm.slash("gm books")
    for words in (
        "Money supply: 95 mina",
        "92 in purses · 3 on the tables",
        "Craps took +5, expected +8.19",
        "books balance",
    ):
        assert books.confides(words)
    assert books.files == ["books.png"]


async def test_the_log_is_posted_even_when_the_gm_cannot_be_answered(tavern):
    log = tavern.server.create_text_channel("log")
    await tavern.gm.slash("gm setup", log_channel=log)
    await tavern.brynja.slash("craps", stake=5)
    preview = await tavern.gm.slash("gm void", match=1, reason="a dream")
    tavern.fail("POST", "/interactions/*/*/callback", 10062, 404)
    await tavern.gm.actor.click(preview.sent, label="Confirm")
    assert "Voided Craps #1: a dream" in tavern.messages(log)[-1].text


async def test_the_log_names_both_purses_until_a_member_is_forgotten(tavern):
    await tavern.brynja.slash("pay", member=tavern.tom, amount=3)
    await tavern.gm.slash("gm take", member=tavern.wren, amount=2)
    log = (await tavern.gm.slash("gm log")).text
    assert "Paid 3 mina from Brynja to Tom" in log and "Took 2 mina from Wren" in log
    await tavern.tom.press(await tavern.tom.slash("privacy forget"), "Confirm")
    assert "from Brynja to A forgotten guest" in (await tavern.gm.slash("gm log")).text
