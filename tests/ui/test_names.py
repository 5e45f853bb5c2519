"""Namesakes are shown with their members, and right-to-left names keep to their own place."""

import re

import pytest

from bot.engine.honours.leaderboards import leaderboard
from bot.engine.matches import lobby
from bot.engine.matches.refereeing import RULING
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import Currency
from bot.text import plain
from bot.ui.boards import frame, table
from bot.ui.cards.correction_cards import correction_text
from bot.ui.cards.leaderboard_cards import leaderboard_card
from bot.ui.narration import Narrator
from bot.ui.pictures.canvas import label
from bot.ui.stories.story_card import pages
from bot.wording import say
from tests.support.boards import seated, words_on
from tests.support.components import buttons_of, read_aloud
from tests.support.inn import TOM, WREN, guest
from tests.support.tables import Standing

OTHER, THIRD = (guest(number)._replace(name="Wren") for number in range(2))
SARAH, LAYLA = guest(2)._replace(name="שרה"), guest(3)._replace(name="ليلى" * 9)


def parts_of(card):
    return card.as_new()["view"].to_components()


def words_of(card):
    return read_aloud(parts_of(card)).replace("**", "")


def labels_on(match):
    return [*buttons_of(parts_of(frame.render(match, Narrator())))]


def has_bare_wren(text):
    return re.search(r"Wren(?!( [A-C])? \(<@\d+>\))", text.replace("**", ""))


async def wager(inn, players, **options):
    match = await inn.open(players[0], "wager", 5, seats=len(players), caption="A race", **options)
    for user in players[1:]:
        match = await inn.act(user, lobby.join, match.number)
    return match


async def test_a_referee_can_tell_whose_each_is_from_the_lobby_to_the_story(inn):
    match = await wager(inn, [WREN, OTHER], referee=TOM)
    backed = await inn.back(THIRD, match.number, 1, 2)
    begun = await inn.act(TOM, lobby.start, match.number)
    assert f"Wren A (<@{WREN.id}>) against Wren B (<@{OTHER.id}>)" in words_on(begun)
    assert "Back Wren B" in labels_on(backed)
    assert labels_on(begun)[:2] == ["Wren A wins", "Wren B wins"]
    over = await inn.agree(TOM, RULING, match.number, "1")
    told = pages(await inn.proof(match.number))
    assert not any(map(has_bare_wren, [*map(words_on, (backed, begun, over)), *told]))


async def test_at_a_table_they_keep_their_names_whoever_bets_first(inn):
    standing = await Standing(inn).open()
    for order in ([WREN, OTHER], [OTHER, WREN], [OTHER]):
        for user in order:
            await standing.bet(user, 5)
        text = words_of(table.render(await standing.shown(), Narrator(), pictures=False))
        assert f"Wren B (<@{OTHER.id}>)" in text and not has_bare_wren(text)
        if (await standing.shown()).upcoming:
            await standing.run_out()


async def test_a_dealer_a_bank_and_a_guest_of_one_name(inn):
    standing = await Standing(inn).deal(WREN)
    await standing.bank(OTHER)
    await standing.bet(THIRD, 5)
    text = words_of(table.render(await standing.shown(), Narrator()))
    assert f"(<@{WREN.id}>) deals" in text and not has_bare_wren(text)


async def test_a_picture_keeps_the_letter_and_the_text_says_whose_it_is(inn):
    inn.dice.load(20, 1)
    text = words_on(await seated(inn, "darts", [WREN, OTHER]), pictures=True)
    assert f"Wren A (<@{WREN.id}>) · Wren B (<@{OTHER.id}>)" in text
    assert label("Wren of the Long Marsh B", "", 30, 160).endswith("…B")


async def test_a_letter_never_makes_a_name_that_another_has(inn):
    match = await wager(inn, [WREN, OTHER, THIRD._replace(name="Wren A")])
    assert labels_on(match)[-3:] == ["Back Wren B", "Back Wren C", "Back Wren A"]


async def test_a_leaderboard_gives_the_members_of_namesakes_alone(inn):
    for user in (WREN, OTHER, TOM):
        await inn.give(user, 1)
    leaders = await inn.read(leaderboard, "richest")
    text = words_of(leaderboard_card(leaders, Currency()))
    assert not has_bare_wren(text) and "Tom 101" in text


async def test_a_refusal_and_a_void_say_which_is_meant(inn):
    inn.dice.load(20, 1)
    match = await seated(inn, "darts", [WREN, OTHER])
    with pytest.raises(Refusal) as refusal:
        await inn.move(OTHER, match, "throw")
    assert f"waiting for Wren (<@{WREN.id}>)" in say(refusal.value.fact, Currency())
    text = correction_text(await inn.void(match), Currency(), done=True)
    assert text.count("Wren") == 2 and not has_bare_wren(text)


async def test_a_shifts_summary_says_which_won(inn):
    standing = await Standing(inn).deal(TOM)
    for user, stake in ((WREN, 5), (OTHER, 10)):
        await standing.bet(user, stake)
    inn.dice.load(3, 4)
    await standing.call(TOM)
    await standing.leave(TOM)
    (notice,) = await inn.next_messages()
    assert f"winner: **Wren (<@{OTHER.id}>)**" in say(notice["lines"][-1], Currency())


async def test_right_to_left_names_are_isolated_in_text_and_on_buttons(inn):
    await inn.set(currency="שקל")
    match = await wager(inn, [SARAH, LAYLA], referee=TOM)
    begun = await inn.act(TOM, lobby.start, match.number)
    refusal = Fact("not_your_move", names=[SARAH.name, LAYLA.name])
    texts = [words_on(await seated(inn, "blackjack", [SARAH, LAYLA])), say(refusal, Currency())]
    for text in (*texts, words_on(match), " ".join(labels_on(match)), " ".join(labels_on(begun))):
        outside, count = re.subn("\u2068[^\u2068\u2069]+\u2069", "", text)
        assert count >= 2 and not re.search("[\u0590-\u06ff\u2068]", outside), text
    assert labels_on(begun)[1].endswith(" wins")


@pytest.mark.parametrize("name", ["Wren", "Thráin", "Ярослав", "千尋", "🐉"])
def test_other_names_are_left_as_they_are(name):
    assert plain(name) == name
