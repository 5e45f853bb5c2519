import re

import pytest

from bot.text import article


@pytest.fixture
async def anvil(tavern):
    gm, wren = tavern.gm, tavern.wren
    await gm.slash("gm tavern open", name="The Anvil", owner=wren, channel=tavern.channel)
    await wren.slash("tavern sell", item="Black Mead", price=2.5, about="Thick enough to chew")
    return tavern


def scene(tavern, where=None):
    return [each.text for each in tavern.messages(where) if not each.is_private]


async def test_an_order_is_one_payment_and_one_line_however_often_it_is_tapped(anvil):
    brynja = anvil.brynja
    menu = await brynja.slash("menu", member=anvil.thrain)
    assert menu.confides("Black Mead · 2.5 mina") and "Thick enough to chew" in menu.text
    order = await brynja.choose(menu, "Black Mead · 2.5 mina")
    pressed = order.buttons["Order"]
    await anvil.restart()
    await brynja.press(order, "Order")
    await brynja.press_stale(order, pressed)
    assert scene(anvil) == ["🍺 Brynja buys Thráin a Black Mead."]
    assert await brynja.balance() == "Brynja has 97.5 mina"
    history = (await brynja.slash("history")).text
    assert "Paid 2.5 mina for a Black Mead" in history

    entry = int(re.search(r"entry (\d+)", history)[1])
    await anvil.gm.press(await anvil.gm.slash("gm undo", entry=entry, reason="flat"), "Confirm")
    assert await brynja.balance() == "Brynja has 100 mina"


async def test_nobody_pays_a_price_that_they_were_not_shown(anvil):
    tom, wren = anvil.tom, anvil.wren
    order = await tom.slash("menu", item="black mead")
    await wren.slash("tavern sell", item="Black Mead", price=90)
    await tom.press(order, "Order")
    assert "90 mina" in order.text and await tom.balance() == "Tom has 100 mina"
    await wren.slash("tavern sell", item="Black Mead")
    assert (await tom.press(order, "Order")).refuses("off_the_menu")
    assert scene(anvil) == []


async def test_it_is_served_in_its_channels_and_their_threads_alone(anvil):
    tom, thread = anvil.tom, anvil.thread()
    await tom.balance()
    await tom.slash("character create", name="Pip")
    order = await tom.slash("menu", thread, item="Black Mead", character="Tom")
    assert "Tom pays" in order.text
    await tom.press(order, "Order")
    assert scene(anvil, thread) == ["🍺 Tom orders a Black Mead."]
    assert (await tom.slash("menu", item="Black Mead")).refuses("not_covered")
    forest = anvil.server.create_text_channel("forest")
    assert (await tom.slash("menu", forest)).refuses("no_menu_here")


async def test_somebody_who_has_been_forgotten_is_bought_nothing(anvil):
    tom, thrain = anvil.tom, anvil.thrain
    menu = await tom.slash("menu", member=thrain)
    await thrain.press(await thrain.slash("privacy forget"), "Confirm")
    assert (await tom.choose(menu, "Black Mead · 2.5 mina")).refuses("menu_is_stale")
    assert (await tom.slash("menu", member=thrain)).refuses("stays_forgotten")


async def test_a_hidden_character_is_named_only_once_their_drink_is_paid_for(anvil):
    brynja, tom = anvil.brynja, anvil.tom
    await tom.slash("character create", name="The Spy")
    await anvil.gm.slash("gm character hide", member=tom)
    first = len(anvil.env.http_requests)
    order = await brynja.choose(await brynja.slash("menu", member=tom), "Black Mead · 2.5 mina")
    assert "Spy" not in str([each.json for each in anvil.env.http_requests[first:]])
    await brynja.press(order, "Order")
    assert scene(anvil) == ["🍺 Brynja buys The Spy a Black Mead."]


async def test_only_keyholders_change_it_and_a_description_never_removes_an_item(anvil):
    sell = {"item": "Black Mead", "about": "Thin"}
    assert (await anvil.tom.slash("tavern sell", **sell, price=1)).refuses("not_a_keyholder")
    assert (await anvil.wren.slash("tavern sell", **sell)).refuses("item_needs_a_price")


async def test_the_fullest_menu_fits_and_stays_text(anvil):
    for number in range(25):
        item = f"{number} [x](y) @everyone ".ljust(40, "*")
        answer = await anvil.wren.slash("tavern sell", item=item, price=1e9, about="_" * 80)
    assert answer.refuses("menu_is_full")
    menu = await anvil.tom.slash("menu")
    assert len(menu.options) == 25 and "[x](y)" not in menu.text


async def test_automod_does_not_lose_the_line(anvil):
    order = await anvil.tom.slash("menu", item="Black Mead")
    anvil.fail("POST", "*/messages", 200000)
    await anvil.tom.press(order, "Order")
    assert scene(anvil) == ["🍺 A guest orders a drink."]


def test_an_item_takes_the_article_that_reads_well():
    items = [
        "Black Mead",
        "ale",
        "Éclair",
        "The Special",
        "An Egg",
        "2 eggs",
        "Медовуха",
        "Anchovy",
    ]
    assert [*map(article, items)] == ["a ", "an ", "an ", "", "", "", "", "an "]
