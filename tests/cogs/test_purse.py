import re
from decimal import Decimal

from tests.support.dice import totals


async def test_balance_leads_with_the_active_character_and_is_on_the_right_click_menu(scene):
    await scene.brynja.slash("darts", stake=4)
    await scene.brynja.slash("character create", name="Ylva")
    seen = await scene.tom.slash("balance", member=scene.brynja)
    assert seen.refuses(
        "Ylva has 0 mina\nOn the tables\nDarts #1: 4 mina (Brynja)\nOther characters\nBrynja: 96"
    )
    menu = await scene.tom.actor.context_menu(scene.channel, "Balance", scene.wren.actor)
    assert menu.ephemeral and "Wren has 100 mina" in str(menu.response.components)


async def test_pay_is_public_in_character_and_exact(scene):
    paid = await scene.brynja.slash("pay", member=scene.tom, amount=0.29, note="for the ale")
    assert not paid.is_private and "Brynja pays Tom 0.29 mina: for the ale" in paid.text
    for amount, words in [(-1, "from 0.01"), (0.001, "two decimals"), (100, "has 99.71 mina")]:
        assert (await scene.brynja.slash("pay", member=scene.tom, amount=amount)).refuses(words)
    assert (await scene.brynja.slash("pay", member=scene.brynja, amount=1)).refuses("own purse")
    assert await scene.tom.balance() == "Tom has 100.29 mina"


async def test_each_announced_amount_is_a_statement_line_and_the_lines_sum_to_the_balance(scene):
    scene.dice.load(*totals(7, 2) * 4)
    for stake in (5, 6, 7, 8, 9, 10, 5, 6):
        await scene.brynja.slash("craps", stake=stake)
    page = await scene.brynja.slash("history")
    newest = page.text
    assert (
        page.is_private and "−6 Craps #8, stake" in newest and "+7.5 Craps #7, winnings" in newest
    )
    await scene.brynja.press(page, "Older")
    changes = re.findall(r"(?m)^([+−][\d.]+) ", f"{newest}\n{page.text}")
    assert "+100 Starting purse" in page.text and len(changes) == 13
    assert sum(Decimal(change.replace("−", "-")) for change in changes) == 83
    assert await scene.brynja.balance() == "Brynja has 83 mina"
    await scene.brynja.press(page, "Newer")
    assert page.text == newest


async def test_leaderboards(scene):
    assert "Nobody yet" in (await scene.tom.slash("leaderboard")).text
    scene.dice.load(*totals(7), 11, 11, 2, 2)
    await scene.brynja.slash("craps", stake=10)
    await scene.tom.slash("blackjack", stake=5)
    assert "🥇 Brynja 105 mina\n🥈 Tom 95 mina" in (await scene.tom.slash("leaderboard")).text
    assert (
        "Brynja +5 mina\n🥈 Tom −5 mina"
        in (await scene.tom.slash("leaderboard", by="winnings")).text
    )
    assert "Brynja" not in (await scene.tom.slash("leaderboard", by="blackjack")).text


async def test_a_player_who_is_short_is_told_where_mina_can_be_had(scene):
    me = scene.brynja
    await me.slash("balance")
    await me.slash("character create", name="Sigrún")
    assert (await me.slash("craps", stake=10)).refuses("Brynja has 100 mina: switch with")
    await scene.set("stipend_mina", 1)
    assert (await me.slash("darts", stake=200)).refuses("Claim your `/stipend`")
    await me.slash("stipend")
    assert (await me.slash("darts", stake=200)).refuses("with a stake of 0")
