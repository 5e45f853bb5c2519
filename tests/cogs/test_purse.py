import re
from decimal import Decimal

from tests.support.dice import totals


async def test_balance_leads_with_the_active_character_and_is_on_the_right_click_menu(tavern):
    await tavern.brynja.slash("darts", stake=4)
    await tavern.brynja.slash("character create", name="Ylva")
    seen = await tavern.tom.slash("balance", member=tavern.brynja)
    assert seen.confides(
        "Ylva has 0 mina\nOn the tables\nDarts #1: 4 mina (Brynja)\nOther characters\nBrynja: 96"
    )
    menu = await tavern.tom.actor.context_menu(tavern.channel, "Balance", tavern.wren.actor)
    assert menu.ephemeral and "Wren has 100 mina" in str(menu.response.components)


async def test_pay_is_public_in_character_and_exact(tavern):
    paid = await tavern.brynja.slash("pay", member=tavern.tom, amount=0.29, note="for the ale")
    assert not paid.is_private and "Brynja pays Tom 0.29 mina: for the ale" in paid.text
    for amount, kind in [
        (-1, "amount_out_of_range"),
        (0.001, "too_many_decimals"),
        (100, "not_covered"),
    ]:
        assert (await tavern.brynja.slash("pay", member=tavern.tom, amount=amount)).refuses(kind)
    assert (await tavern.brynja.slash("pay", member=tavern.brynja, amount=1)).refuses(
        "paying_own_purse"
    )
    assert await tavern.tom.balance() == "Tom has 100.29 mina"


async def test_each_announced_amount_is_a_statement_line_and_the_lines_sum_to_the_balance(tavern):
    tavern.dice.load(*totals(7, 2) * 4)
    for stake in (5, 6, 7, 8, 9, 10, 5, 6):
        await tavern.brynja.slash("craps", stake=stake)
    page = await tavern.brynja.slash("history")
    newest = page.text
    assert (
        page.is_private and "−6 Craps #8, stake" in newest and "+7.5 Craps #7, winnings" in newest
    )
    await tavern.brynja.press(page, "Older")
    changes = re.findall(r"(?m)^([+−][\d.]+) ", f"{newest}\n{page.text}")
    assert "+100 Starting purse" in page.text and len(changes) == 13
    assert sum(Decimal(change.replace("−", "-")) for change in changes) == 83
    assert await tavern.brynja.balance() == "Brynja has 83 mina"
    await tavern.brynja.press(page, "Newer")
    assert page.text == newest


async def test_leaderboards(tavern):
    assert "No purse on show" in (await tavern.tom.slash("leaderboard")).text
    tavern.dice.load(*totals(7), 11, 11, 2, 2)
    await tavern.brynja.slash("craps", stake=10)
    await tavern.tom.slash("blackjack", stake=5)
    assert "🥇 Brynja 105 mina\n🥈 Tom 95 mina" in (await tavern.tom.slash("leaderboard")).text
    assert (
        "Brynja +5 mina\n`2` Tom −5 mina"
        in (await tavern.tom.slash("leaderboard", by="winnings")).text
    )
    assert "Brynja" not in (await tavern.tom.slash("leaderboard", by="blackjack")).text


async def test_a_balance_counts_many_empty_purses_and_names_the_rest(tavern):
    await tavern.brynja.slash("balance")
    for number in range(7):
        await tavern.brynja.slash("character create", name=f"Guard {number}")
    text = (await tavern.brynja.slash("balance")).text
    assert text.endswith("Other characters\nBrynja: 100 mina\n-# 6 with empty purses")


async def test_another_members_balance_shows_only_the_stakes_in_this_channel(tavern):
    thread = tavern.thread()
    await tavern.brynja.slash("darts", thread, stake=5)
    assert "Darts" not in (await tavern.tom.slash("balance", member=tavern.brynja)).text
    assert "Darts #1" in (await tavern.tom.slash("balance", thread, member=tavern.brynja)).text
