import re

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
    assert "): a dream" in tavern.messages(log)[-1].text


async def test_the_log_names_both_purses_until_a_member_is_forgotten(tavern):
    await tavern.brynja.slash("pay", member=tavern.tom, amount=3)
    await tavern.gm.slash("gm take", member=tavern.wren, amount=2)
    log = (await tavern.gm.slash("gm log")).text
    assert "Paid 3 mina from Brynja to Tom" in log and "Took 2 mina from Wren" in log
    await tavern.tom.press(await tavern.tom.slash("privacy forget"), "Confirm")
    assert "from Brynja to A forgotten guest" in (await tavern.gm.slash("gm log")).text


async def test_the_log_gives_every_entry_whole_with_who_and_how_much(tavern):
    gm, role = tavern.gm, tavern.server.create_role("Watch")
    for name in "ABCDEFGH":
        tavern.add(name * 32, roles=[role])
    await tavern.restart(members_intent=True)
    await gm.slash("gm grant", amount=2, role=role, reason="_" * 200)
    await gm.slash("gm table open", game="darts", dealer=tavern.wren)
    tavern.dice.load(*totals(7))
    await tavern.brynja.slash("craps", stake=10)
    await tavern.tom.slash("darts", stake=4)
    for command, options in [
        ("void", {"match": 1}),
        ("void", {"match": 2}),
        ("undo", {"entry": 1}),
    ]:
        await gm.press(await gm.slash(f"gm {command}", reason="_" * 200, **options), "Confirm")
    for _ in range(7):
        await gm.slash("gm take", amount=1, member=tavern.tom, reason="_" * 200)
    page, text = await gm.slash("gm log"), ""
    while "Older" in page.buttons:
        text += page.text
        await gm.press(page, "Older")
    text += page.text
    assert re.findall(r"# Entry (\d+)", text) == [str(number) for number in range(12, 0, -1)]
    assert text.count("\\_" * 200) == 11
    for words in (
        f"8 members with <@&{role.id}> (",
        "with Wren dealing",
        "Craps #1 (Brynja −5)",
        "Darts #2 (Tom +4)",
        " +2 and 2 more)",
        " −2 and 2 more)",
    ):
        assert words in text


async def test_the_old_log_channel_is_told_that_the_log_stops(tavern):
    log = tavern.server.create_text_channel("log")
    await tavern.gm.slash("gm setup", log_channel=log)
    await tavern.gm.slash("gm setup", clear="log_channel")
    assert "cleared the log channel" in tavern.messages(log)[-1].text


async def test_the_books_set_unclaimed_mina_apart_and_leave_out_unplayed_games(tavern):
    sheet = ("cast.csv", b"Character,Mina\nTill,500")
    await tavern.gm.press(await tavern.gm.slash("gm import", file=sheet), "Confirm")
    await tavern.tom.slash("balance")
    books = (await tavern.gm.slash("gm books")).text
    assert "600 in purses (500 unclaimed)" in books and "expected" not in books.lower()


async def test_a_gms_statement_says_where_else_the_member_has_mina_hidden_or_not(tavern):
    me = tavern.brynja
    await me.slash("darts", stake=10)
    await me.slash("character create", name="Ylva")
    await tavern.gm.slash("gm character hide", member=me)
    tavern.leave(me)
    statement = await tavern.gm.slash("gm history", member=me)
    assert statement.confides("Still staked: 10 mina in Darts #1 (Brynja)")
    assert statement.confides("Their other characters: Brynja (90 mina)")
