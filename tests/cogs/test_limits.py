async def test_stipend_and_limits(tavern):
    await tavern.set("stipend_mina", 12)
    assert "stipend of 12 mina" in (await tavern.tom.slash("stipend")).text
    assert (await tavern.tom.slash("stipend")).refuses("stipend_not_due")
    assert "starts now" in (await tavern.tom.slash("limit loss", mina=4)).text
    assert "ends <t:" in (await tavern.tom.slash("limit lift")).text
    refusal = await tavern.tom.slash("craps", stake=5)
    assert refusal.refuses("past_loss_cap", "loss cap of 4 mina") and "best point" in refusal.text
    await tavern.tom.slash("limit break", hours=3)
    assert (await tavern.tom.slash("darts", stake=1)).refuses("on_a_break")
    assert await tavern.tom.balance() == "Tom has 112 mina"


async def test_a_break_of_over_a_month_asks_first(tavern):
    me = tavern.brynja
    question = await me.slash("limit break", hours=8000)
    assert question.is_private and "333 days" in question.text
    await me.press(question, "Cancel")
    assert "Craps #1" in (await me.slash("craps", stake=5)).text
    await me.press(await me.slash("limit break", hours=8000), "Confirm")
    assert (await me.slash("craps", stake=5)).refuses("on_a_break")


async def test_only_ones_own_balance_shows_the_break_the_cap_and_the_room(tavern):
    me = tavern.tom
    await me.slash("limit loss", mina=12)
    await me.slash("darts", stake=5)
    assert "loss cap is 12 mina, with room for 7 more" in (await me.slash("balance")).text
    await me.slash("limit break", hours=1)
    assert "Your break ends" in (await me.slash("balance")).text
    seen = (await tavern.gm.slash("balance", member=me)).text
    assert "break" not in seen and "cap" not in seen


async def test_a_new_cap_says_what_the_day_has_used_of_it(tavern):
    tavern.dice.load(1, 1)
    await tavern.tom.slash("craps", stake=5)
    assert (await tavern.tom.slash("limit loss", mina=15)).confides("room for 10.")
