"""`/tavern show`: what each member sees, and what its buttons do."""

import pytest

from tests.support.cards import card_of
from tests.support.dice import totals

KEYHOLDERS = ["Pay in", "Pay out", "Statement", "Menu", "Wages", "Dealer", "Cut"]


@pytest.fixture
async def screen(tavern):
    """Wren's, who owns the tavern."""
    wren, channel = tavern.wren, tavern.channel
    await tavern.gm.slash("gm tavern open", name="The Anvil", owner=wren, channel=channel)
    await tavern.brynja.slash("tavern deposit", amount=50)
    return await wren.slash("tavern show")


async def test_an_owner_runs_it_from_one_screen(tavern, screen):
    wren, tom, role = tavern.wren, tavern.tom, tavern.server.create_role("Pot boys")
    table = await tavern.gm.slash("gm table open", game="craps", dealer=tavern.thrain)
    await wren.fill(screen, "Pay in", amount="2.5 mina")
    await wren.fill(screen, "Pay out", amount="10", member=[tom.actor], note="Candles")
    assert "from The Anvil to Tom: Candles" in screen.text
    await wren.fill(screen, "Keys", give=[tom.actor])
    await wren.fill(screen, "Menu", item="Black Mead", price="3")
    await wren.fill(screen, "Wages", role=[role], amount="5", days="7")
    await wren.fill(screen, "Cut", game=["craps"], percent="10%")
    await tavern.gm.slash("gm set", setting="craps.max_stake", value="20", tavern="The Anvil")
    text = (await tom.slash("tavern show")).text
    for words in (
        "Till: 42.5 mina",
        "7 days' profit: 0 mina\n-# Not counted: paid in +52.5 · paid out −10",
        f"Keys <@{tom.id}>",
        "Menu Black Mead 3",
        f"<@&{role.id}>",
        "Dealer's cut Craps 10%",
        "`craps.max_stake` 20",
    ):
        assert words in text
    assert screen.is_private and "deals for 10%" in table.text
    assert (await wren.fill(screen, "Pay in", amount="lots")).refuses("not_an_amount")
    await tavern.add("Pip", roles=[role]).slash("stipend")
    await wren.press(screen, "Statement")
    assert "−5 Wage to Pip" in screen.text
    await wren.press(screen, "Back")
    assert "Wages −5" in screen.text
    await wren.fill(screen, "Menu", item="black mead")
    await wren.fill(screen, "Wages", role=[role], amount="0", days="7")
    assert "Menu" not in screen.text and "every 7 days" not in screen.text


async def test_a_guest_sees_what_is_public_and_no_hidden_channel(tavern, screen):
    gm, wren, cellar = tavern.gm, tavern.wren, tavern.channel_without()
    snug = tavern.server.create_text_channel("snug")
    for channel in (cellar, snug):
        await gm.slash("gm tavern open", name="The Anvil", owner=wren, channel=channel)
    for where, opens in ((tavern.channel_without(), "10:00"), (cellar, "11:00"), (snug, "12:00")):
        await gm.slash("gm table open", where, game="darts", opens=f"Friday {opens}")
    tavern.allow(cellar, view_channel=False)
    await tavern.env.settle()
    seen = await tavern.tom.slash("tavern show")
    assert [*seen.buttons] == ["Pay in"] and "Till: 50 mina" in seen.text
    assert "profit" not in seen.text and f"Next opening Darts in <#{snug.id}>" in seen.text
    assert str(cellar.id) not in seen.text + (await wren.slash("tavern show")).text
    gms = await gm.slash("tavern show")
    assert f"Next opening Darts in <#{cellar.id}>" in gms.text
    await gm.fill(gms, "Channels", channel=[str(cellar.id)])
    assert f"<#{cellar.id}>" not in (await gm.slash("tavern show")).text
    for label in set(gms.buttons) - {"Pay in"}:
        assert (await tavern.tom.press_stale(seen, gms.buttons[label])).refuses("not_a_keyholder")
    refused = await wren.press_stale(screen, gms.buttons["Channels"])
    assert refused.refuses("only_gms_take_out_channels")


async def test_a_tavern_that_is_all_in_hidden_channels_is_hidden_too(tavern):
    gm, wren, tom = tavern.gm, tavern.wren, tavern.tom
    cellar = tavern.channel_without(view_channel=False)
    tavern.allow_member(cellar, gm, view_channel=True)
    await gm.slash("gm tavern open", name="The Cult", owner=wren, channel=cellar)
    await wren.slash("tavern sell", item="Poison", price=2)
    assert "Poison" in (await wren.slash("tavern show")).text
    assert await wren.suggest("tavern show", "tavern", "") == ["The Cult"]
    assert await tom.suggest("tavern show", "tavern", "") == []
    assert await tom.suggest("tavern sell", "item", "", tavern="The Cult") == []
    assert (await tom.slash("tavern show", tavern="The Cult")).refuses("no_such_tavern")
    for command in ("tavern deposit", "tavern withdraw"):
        assert (await tom.slash(command, amount=1)).refuses("which_tavern")
    tavern.allow_member(cellar, tom, view_channel=True)
    await tavern.env.settle()
    assert "Poison" in (await tom.slash("tavern show")).text


async def test_undoing_a_payment_changes_no_profit_but_undoing_an_order_does(tavern, screen):
    gm, wren, tom = tavern.gm, tavern.wren, tavern.tom
    await wren.slash("tavern sell", item="Pie", price=2)
    await tom.press(await tom.slash("menu", item="Pie"), "Order")
    await tom.slash("tavern deposit", amount=9)
    await wren.slash("tavern withdraw", amount=4)
    for entry in (5, 6, 4):
        assert "profit: +2 mina" in (await wren.slash("tavern show")).text
        await gm.press(await gm.slash("gm undo", entry=entry, reason="Slip"), "Confirm")
    shown = (await wren.slash("tavern show")).text
    assert "profit: 0 mina" in shown and "paid in +59 · paid out −4 · payments undone −5" in shown
    assert (await tom.slash("table deal", game="craps")).refuses("not_staff_in_tavern")


async def test_a_void_after_it_has_closed_says_that_the_house_pays(tavern, screen):
    gm = tavern.gm
    tavern.dice.load(*totals(2))
    await tavern.tom.slash("craps", stake=10)
    await gm.press(await gm.slash("gm tavern close", name="The Anvil"), "Confirm")
    preview = await gm.slash("gm void", match=1, reason="Cocked")
    assert preview.confides("The Anvil has closed, so the house takes its place: −10 mina")


async def test_a_round_is_one_line_of_the_statement_with_its_cut(tavern, screen):
    table = await tavern.gm.slash(
        "gm table open", game="craps", dealer=tavern.thrain, dealer_cut=20
    )
    for guest in (tavern.tom, tavern.brynja):
        await guest.press(table, "Bet 10")
    tavern.dice.load(*totals(2))
    await tavern.thrain.press(table, "Roll")
    await tavern.wren.press(screen, "Statement")
    assert "+16 Craps #1, after a cut of 4 to Thráin\n-# Till 66" in screen.text


async def test_a_gm_is_told_who_loses_it_and_that_its_nights_outlive_it(tavern, screen):
    gm, wren, tom = tavern.gm, tavern.wren, tavern.tom
    passed = await gm.slash("gm tavern open", name="The Anvil", owner=tom)
    assert passed.confides(f"passes from <@{wren.id}> to <@{tom.id}>, with 50 mina")
    await tom.slash("tavern withdraw", amount=47.5)
    assert "Too little" not in (await tom.slash("tavern show")).text
    await tom.slash("tavern withdraw", amount=0.5)
    assert "Too little for any bet." in (await tom.slash("tavern show")).text
    await tom.slash("tavern withdraw", amount=2)
    assert "Too little" in (await tom.slash("tavern show")).text
    await gm.slash("gm table open", game="craps", opens="Friday 20:00")
    preview = await gm.slash("gm tavern close", name="The Anvil")
    assert preview.confides("Its till is empty") and preview.confides("nights will still open")


async def test_a_form_does_nothing_once_the_key_or_the_tavern_has_gone(tavern, screen):
    gm, wren, tom = tavern.gm, tavern.wren, tavern.tom
    await wren.slash("tavern key", member=tom)
    toms = await tom.slash("tavern show")
    assert [*toms.buttons] == KEYHOLDERS
    await tom.press(toms, "Pay out")
    await wren.fill(screen, "Keys", take=[tom.actor])
    assert (await tom.submit(amount="50")).refuses("not_a_keyholder")
    await wren.press(screen, "Pay in")
    await gm.press(await gm.slash("gm tavern close", name="The Anvil"), "Confirm")
    await gm.slash("gm tavern open", name="The Anvil", owner=wren)
    assert (await wren.submit(amount="5")).refuses("tavern_has_closed")
    for label in screen.buttons:
        assert (await wren.press(screen, label)).refuses("tavern_has_closed")
    assert "+50 Till of The Anvil, as it closed" in (await wren.slash("history")).text
    assert "Closed The Anvil (The Anvil −50 and Wren +50)" in (await gm.slash("gm log")).text
    assert "−50 Payment to The Anvil" in (await tavern.brynja.slash("history")).text
    export = await gm.slash("gm export")
    assert b"The Anvil" in await export.download(export.files[-1])


async def test_the_statement_names_who_moved_it_and_turns_its_pages(tavern, screen):
    wren, tom = tavern.wren, tavern.tom
    tavern.dice.load(*totals(*[2] * 9))
    for _ in range(9):
        await tom.slash("craps", stake=5)
    await wren.slash("tavern withdraw", amount=1, member=tom, note="Mop")
    await wren.slash("tavern sell", item="Pie", price=2)
    await tom.press(await tom.slash("menu", item="Pie"), "Order")
    await wren.press(screen, "Statement")
    assert "Pie" in screen.text and "Pie, sold to Tom\n" in screen.text
    assert "−1 Payment to Tom: Mop" in screen.text and f"by <@{wren.id}>" in screen.text
    assert "+5 Craps #9\n" in screen.text and "#1\n" not in screen.text
    await wren.press(screen, "Older")
    assert "+5 Craps #1\n" in screen.text and "#2" not in screen.text
    assert "from Brynja" in screen.text and f"entry 2 · by <@{tavern.brynja.id}>" in screen.text
    await wren.press(screen, "Newer")
    assert "Mop" in screen.text and "Newer" not in screen.buttons
    await wren.press(screen, "Back")
    assert "Craps +45 · Menu +2" in screen.text


async def test_a_deleted_roles_wage_and_a_deleted_channel_go_from_it(tavern, screen):
    gm, role, snug = tavern.gm, tavern.server.create_role("Bar"), tavern.channel_without()
    await gm.slash("gm tavern open", name="The Anvil", owner=tavern.wren, channel=snug)
    await gm.slash("tavern wage", role=role, amount=3)
    await tavern.bot.close()
    tavern.env.backend.delete_role(tavern.server.id, role.id)
    await tavern.delete(snug, unseen=True)
    shown = (await gm.slash("tavern show")).text
    assert str(role.id) not in shown and str(snug.id) not in shown and "<#" in shown


async def test_a_rake_is_named_in_the_week_and_in_the_statement(tavern, screen, odds_in_process):
    await tavern.gm.slash("gm game add")
    preview = await tavern.gm.submit(card=card_of("contest", "d20", "rake: 10%"))
    await tavern.gm.press(preview, "Confirm")
    tavern.dice.load(20, 1)
    await tavern.thrain.press(
        await tavern.tom.slash("play", game="Bones", stake=10, seats=2), "Join"
    )
    await tavern.wait(1000)
    screen = await tavern.wren.slash("tavern show")
    assert "Rake +2" in screen.text
    await tavern.wren.press(screen, "Statement")
    assert "+2 Bones #1, rake" in screen.text


async def test_the_week_adds_up_to_the_change_in_the_till(tavern, screen):
    gm, tom = tavern.gm, tavern.tom
    await tavern.wait(7 * 86400 + 1)
    tavern.dice.load(*totals(2, 2))
    await tom.slash("craps", stake=5)
    await tom.slash("craps", stake=6)
    await gm.press(await gm.slash("gm void", match=1, reason="Cocked"), "Confirm")
    await tom.slash("craps", stake=5, seats=2)
    shown = await tavern.wren.slash("tavern show")
    assert "Till: 53.5 mina\n7 days' profit: +6 mina" in shown.text
    assert "Craps +11 · Corrections −5\n-# Not counted: on the tables −2.5\n" in shown.text
