"""Wages, `Collect` and the week's books, as members and GMs see them."""

from tests.support.dice import totals


async def test_a_role_is_paid_from_the_mint_and_a_till(tavern):
    guard = tavern.server.create_role("Guard")
    hob = tavern.add("Hob", roles=[guard])
    await tavern.gm.slash("gm wage", role=tavern.server.default_role, amount=5, days=1)
    await tavern.gm.slash("gm tavern open", name="The Anvil", owner=tavern.wren)
    assert (await hob.slash("tavern wage", role=guard, amount=20)).refuses("not_a_keyholder")
    answer = await tavern.wren.slash("tavern wage", role=guard, amount=20)
    assert answer.confides("20 mina every 7 days")
    first = await hob.slash("stipend")
    assert first.confides("5 mina, the wage for every member") and first.confides("stays due")
    await tavern.wren.slash("tavern deposit", amount=50)
    assert (await hob.slash("stipend")).confides("from the till of The Anvil")
    assert (await hob.slash("stipend")).refuses("nothing_collected", "next is due")
    assert (await hob.slash("history")).confides("Wage from The Anvil")
    assert await hob.balance() == "Hob has 125 mina"


async def test_a_refusal_for_want_of_mina_offers_what_is_due(tavern):
    me = tavern.tom
    await me.slash("pay", member=tavern.wren, amount=100)
    assert not (await me.slash("craps", stake=5)).buttons
    await tavern.gm.slash("gm wage", role=tavern.server.default_role, amount=20)
    assert not (await tavern.gm.slash("gm take", member=me, amount=5)).buttons
    earlier = await me.slash("pay", member=tavern.wren, amount=5)
    refusal = await me.slash("craps", stake=5)
    await me.press(refusal, "Collect")
    assert "draws 20 mina" in refusal.text and not refusal.buttons
    assert (await me.press(earlier, "Collect")).refuses("nothing_collected")
    await me.slash("pay", member=tavern.wren, amount=20)
    later = await me.slash("craps", stake=5)
    assert later.confides("Your next wage is due") and not later.buttons


async def test_the_books_explain_the_week_and_say_who_cannot_bet(tavern):
    gm, tom = tavern.gm, tavern.tom
    await gm.slash("gm tavern open", name="The Anvil", owner=tavern.wren, channel=tavern.channel)
    await tavern.wren.slash("tavern deposit", amount=50)
    await tavern.brynja.slash("darts", stake=7)
    await tom.slash("balance")
    tavern.dice.load(*totals(2), *totals(2))
    await tom.slash("craps", stake=10)
    await tom.slash("craps", tavern.server.create_text_channel("street"), stake=5)
    await tom.slash("pay", member=tavern.wren, amount=81)
    books = (await gm.slash("gm books")).text
    for words in (
        "Money supply: 295 mina",
        "60 in tills",
        "last 7 days: +228 mina",
        "+300 starting purses",
        "−5 playing the house",
        "−10 playing in taverns",
        "−7 stakes on the tables",
        "−50 paid to and from tills",
        "1 of 1 player",
        "/gm wage role:@everyone amount:40",
    ):
        assert words in books


async def test_a_gm_ends_the_wage_of_any_role_from_the_books(tavern):
    await tavern.gm.slash("gm wage", role=tavern.server.create_role("Guard"), amount=20)
    listed = await tavern.gm.press(await tavern.gm.slash("gm books"), "Wages")
    await tavern.gm.choose(listed, "1. 20 mina")
    assert "The mint pays no wages" in listed.text
