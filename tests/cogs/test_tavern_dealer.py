"""A tavern's dealer has a name, a portrait and lines of its own."""

import io
import json

import pytest
from PIL import Image

from tests.support.dice import totals

LINES = "won: Drinks on {name}!\nlost: Pity, {name}.\nMind the anvil."


@pytest.fixture
async def wren(tavern):
    owner, channel = tavern.wren, tavern.channel
    await tavern.gm.slash("gm tavern open", name="The Anvil", owner=owner, channel=channel)
    await owner.slash("tavern deposit", amount=90)
    return owner


async def write(member, where=None, **fields):
    await member.slash("tavern dealer", where)
    return await member.submit(**{"name": "Orla", "lines": LINES} | fields)


def form_shown(tavern):
    return json.dumps(tavern.requests("POST", "callback")[-1].json, ensure_ascii=False)


async def test_it_speaks_at_its_own_tables_alone_and_they_redraw(tavern, wren):
    gm, cellar = tavern.gm, tavern.channel_without()
    await gm.slash("gm tavern open", name="The Rat", owner=tavern.tom, channel=cellar)
    table = await gm.slash("gm table open", game="craps")
    assert (await write(wren)).confides("Orla deals at The Anvil, with 3 lines")
    assert "Orla: “Mind the anvil.”" in table.text
    await write(wren, lines="welcome: Sit, {name}.")
    assert "Orla: “Sit, friend.”" in table.text
    other = await gm.slash("gm table open", cellar, game="craps")
    assert "The dealer: “" in other.text and "Sit, friend" not in other.text
    await write(wren, name="", lines="")
    assert "The dealer: “" in table.text and "Sit, friend" not in table.text
    assert "Changed the dealer's name and lines at The Anvil" in (await gm.slash("gm log")).text


async def test_its_events_fit_any_game(tavern, wren):
    await write(wren)
    await tavern.restart()
    tavern.dice.load(*totals(7, 2))
    assert "“Drinks on Tom!”" in (await tavern.tom.slash("craps", stake=5)).text
    assert "“Pity, Tom.”" in (await tavern.tom.slash("craps", stake=5)).text
    assert "“Mind the anvil.”" in (await tavern.tom.slash("darts", stake=1)).text


async def test_it_notices_play_a_tie_a_streak_and_a_last_coin(tavern, wren):
    tom, events = tavern.tom, ("playing", "tied", "streak", "broke")
    await write(wren, lines="\n".join(f"{event}: {{name}} is {event}." for event in events))
    tavern.dice.load(10, 8, 10, 8)
    hand = await tom.slash("blackjack", stake=5)
    assert "Tom is playing." in hand.text
    await tom.press(hand, "Stand")
    assert "Tom is tied." in hand.text
    tavern.dice.load(*totals(7, 7, 7, 2))
    boards = [await tom.slash("craps", stake=6) for _ in range(3)]
    assert "Tom is streak." in boards[-1].text
    await tavern.gm.slash("gm take", member=tom, amount=104)
    assert "Tom is broke." in (await tom.slash("craps", stake=5)).text


async def test_lines_stay_text_and_automod_gets_none_of_a_taverns(tavern, wren):
    await write(wren, lines="# **Hi** @everyone [x](https://a.example)")
    board = await tavern.tom.slash("darts", stake=1)
    assert r"“\# \*\*Hi\*\* \@everyone \[x\](https\://a.example)”" in board.text
    for command, options in (("craps", {"stake": 5}), ("gm table open", {"game": "craps"})):
        tavern.fail("POST", "*/callback", 200000)
        board = await tavern.gm.slash(command, **options)
        assert "The tavern" in board.text
        assert not any(word in board.text for word in ("Anvil", "Orla", "everyone"))


async def test_what_is_refused_is_kept_and_what_is_stored_is_shown(tavern, wren):
    refused = await write(wren, lines="Hello.\nwin: Yes!")
    assert refused.confides("Line 2")
    await tavern.restart()
    await wren.press(refused, "Edit")
    assert "Hello.\\nwin: Yes!" in form_shown(tavern) and "Orla" in form_shown(tavern)
    await wren.submit(name="Orla", lines="won: Yes!")
    await wren.slash("tavern dealer")
    assert "won: Yes!" in form_shown(tavern)


async def test_files_set_one_part_each_and_a_portrait_can_be_removed(tavern, wren):
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    await wren.slash("tavern dealer", name="Orla", lines=("lines.txt", LINES.encode("utf-16")))
    card = await wren.slash("tavern dealer", portrait=("orla.png", picture.getvalue()))
    assert card.files and "Orla deals at The Anvil, with 3 lines" in card.text
    assert (await wren.slash("privacy export")).files
    for data, kind in ((picture.getvalue(), "lines_file_unreadable"), (b" ", "lines_file_empty")):
        assert (await wren.slash("tavern dealer", lines=("a.txt", data))).refuses(kind)
    assert (await write(wren)).files
    assert not (await write(wren, portrait=["remove"])).files


async def test_it_takes_a_key_when_the_form_is_sent_too(tavern, wren):
    tom = tavern.tom
    assert (await tom.slash("tavern dealer")).refuses("not_a_keyholder")
    await wren.slash("tavern key", member=tom)
    await tom.slash("tavern dealer")
    await wren.slash("tavern key", member=tom, remove=True)
    assert (await tom.submit(name="Mine", lines="")).refuses("not_a_keyholder")
