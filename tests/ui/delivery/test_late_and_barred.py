"""Answers that are lost, clocks that are wrong, and places where the bot cannot post."""

from io import BytesIO

import pytest
from PIL import Image

from bot.engine.matches.view import view_match
from bot.ui import button_ids as ids
from bot.ui.card import Card
from bot.ui.cards.help_cards import FIRST_SCREEN
from tests.support.components import text_of

CALLBACK = ("POST", "/interactions/*/*/callback")


async def test_a_lost_preview_or_look_at_a_purse_is_not_said_to_have_gone_through(tavern):
    await tavern.tom.slash("darts", stake=1)
    before = len(tavern.messages())
    tavern.fail(*CALLBACK, 10062, 404, times=None)
    await tavern.gm.actor.slash(tavern.channel, "gm void", match=1, reason="x")
    await tavern.wren.actor.slash(tavern.channel, "balance")
    assert len(tavern.messages()) == before


async def test_a_lost_answer_to_confirm_is_made_up_for_and_gives_nothing_away(tavern):
    await tavern.tom.slash("darts", stake=1)
    preview = await tavern.gm.slash("gm void", match=1, reason="a secret")
    tavern.fail(*CALLBACK, 10062, 404)
    await tavern.gm.actor.click(preview.sent, label="Confirm")
    word = tavern.messages()[-1]
    assert "went through" in word.text and "secret" not in word.text
    assert word.stored.ping_user_ids == [tavern.gm.id]


async def test_a_clock_that_is_set_on_while_running_costs_one_acknowledgement(tavern):
    tavern.bot.replays.clock_lead -= 3600
    assert (await tavern.tom.slash("balance")).confides("100") and tavern.last_was_deferred
    assert (await tavern.tom.slash("balance")).confides("100") and not tavern.last_was_deferred


async def test_a_channel_is_told_once_and_again_if_it_is_mended_and_breaks(tavern):
    cellar = tavern.channel_without(send_messages=False)

    async def is_told(command="leaderboard"):
        return (await tavern.gm.slash(command, where=cellar)).confides("I lack Send Messages here")

    assert not await is_told("balance")
    assert await is_told() and not await is_told()
    await tavern.restart()
    assert not await is_told()
    for allowed in (True, False):
        tavern.allow(cellar, send_messages=allowed)
        assert await is_told() != allowed


async def test_a_card_whose_picture_is_refused_is_sent_without_it(tavern):
    await tavern.tom.slash("craps", stake=5)
    assert (await tavern.gm.slash("gm books")).files == ["books.png"]
    tavern.fail(*CALLBACK, 50035)
    books = await tavern.gm.slash("gm books")
    assert books.files == [] and books.confides("books")


async def test_so_is_a_card_that_a_button_turns_to(tavern):
    Image.new("RGB", (64, 64)).save(portrait := BytesIO(), "PNG")
    await tavern.gm.slash("gm setup", dealer_portrait=("hob.png", portrait.getvalue()))
    card = await tavern.tom.slash("help")
    assert card.files
    await tavern.tom.press(card, next(iter(card.buttons)))
    tavern.fail(*CALLBACK, 50035)
    await tavern.tom.press_stale(card, str(ids.Help(FIRST_SCREEN)))
    assert "Welcome" in card.text and card.files == []


def test_a_card_without_its_pictures_keeps_its_words_and_other_files():
    card = Card().text("Tom", b"face", "Tom").picture("a.png", b"x", "A six").file("b.txt", b"y")
    plain = card.without_pictures()
    words = text_of(plain.as_new()["view"].to_components())
    assert plain.files == {"b.txt": b"y"} and not plain.has_pictures
    assert "Tom" in words and "A six" in words


@pytest.mark.parametrize("at_a_table", [False, True])
async def test_a_hand_behind_a_dead_board_waits_a_day_and_its_result_is_shown(tavern, at_a_table):
    await tavern.set("turn_seconds", 3600)
    tavern.dice.load(10, 6, 10, 7)
    if at_a_table:
        await tavern.gm.slash("gm table open", game="blackjack", dealer=tavern.wren)
    await tavern.brynja.slash("blackjack", stake=10)
    if at_a_table:
        await tavern.wren.press(boards_in(tavern)[-1], "Deal")
    for request in (("PATCH", "/channels/*/messages/*"), ("POST", "/channels/*/messages")):
        tavern.fail(*request, 50001, 403, times=None)
    tavern.allow(tavern.channel, send_messages=False)
    await tavern.wait(86000)
    match = await tavern.bot.engine.read(tavern.server.id, view_match, 1)
    assert match.is_open and match.timed_out == ()
    await tavern.wait(2 * 86400)
    assert "loses" not in boards_in(tavern)[-1].text
    await tavern.gm.slash("balance")
    assert "loses 10" in boards_in(tavern)[-1].text


def boards_in(tavern):
    return [each for each in tavern.messages() if "### 🃏" in each.text]
