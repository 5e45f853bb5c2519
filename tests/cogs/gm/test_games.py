"""A GM writes a game on a phone, and the server plays it."""

import re

import pytest

from bot.cogs.gm import games
from bot.concurrency import capped_process
from bot.games.own.book import BOOK
from tests.support.cards import card_of

pytestmark = pytest.mark.usefixtures("odds_in_process")

SEVENS = card_of("house", "2d6", "bet Seven: 7 pays 7", "bet Rest: 2-6 or 8+ pays 1.1")


async def preview_of(tavern, text):
    await tavern.gm.slash("gm game add")
    return await tavern.gm.submit(card=text)


async def add(tavern, text):
    await tavern.gm.press(preview := await preview_of(tavern, text), "Confirm")
    assert "is ready" in preview.text


def in_the_form(member):
    return member.last.modal["components"][0]["component"]["value"]


async def test_from_the_book_to_a_first_round_is_a_command_a_form_and_a_press(tavern):
    gm, tom = tavern.gm, tavern.tom
    assert await gm.suggest("gm game add", "from", "over") == ["Over and Under"]
    await gm.slash("gm game add", **{"from": "over and under"})
    preview = await gm.submit(card=in_the_form(gm))
    assert preview.confides("Every bet: −16.67% (−1/6)") and "A sample game" in preview.text
    assert "long run" not in preview.text
    await gm.press(preview, "Confirm")
    assert "Added the game Over and Under" in (await gm.slash("gm log")).text

    assert await tom.suggest("play", "game", "") == ["Over and Under"]
    assert await tom.suggest("play", "bet", "", game="Over and Under") == ["Under", "Seven", "Over"]
    tavern.dice.load(3, 4)
    board = await tom.slash("play", game="over and under", stake=10, bet="seven")
    assert "Tom wins 50 mina" in board.text and board.files
    assert "10 mina on Seven" in (await tom.press(board, "Receipt")).text
    assert "Over and Under #1" in (await tom.slash("history")).text
    assert "Tom +40" in (await tom.slash("leaderboard", by="Over and Under")).text
    assert "Over and Under" in (await tom.slash("recap")).text
    assert "Over and Under took −40" in (await gm.slash("gm books")).text


async def test_a_fault_names_its_line_and_loses_nothing_even_across_a_restart(tavern):
    typed = card_of("contest", "d20", "rownds: 3")
    refusal = await preview_of(tavern, f"```\n{typed}\n```")
    assert refusal.confides("Line 4") and "rounds" in refusal.text
    await tavern.restart(down_seconds=7200)
    await tavern.gm.press(refusal, "Edit")
    assert in_the_form(tavern.gm) == typed
    await tavern.gm.submit(card=typed.replace("rownds", "rounds"))
    await tavern.gm.press(refusal, "Edit")
    assert "rounds: 3" in in_the_form(tavern.gm)
    await tavern.gm.press(refusal, "Confirm")
    assert "Join" in (await tavern.tom.slash("play", game="Bones", stake=0)).buttons


async def test_a_bet_that_players_would_win_at_is_warned_of(tavern):
    preview = await preview_of(tavern, SEVENS)
    assert "Players win in the long run by betting on Seven," in preview.text


async def test_a_card_too_large_to_reckon_is_refused_and_kept(tavern, monkeypatch):
    monkeypatch.setattr(games, "capped_process", capped_process)
    await add(tavern, SEVENS)
    monkeypatch.setattr(games, "LONGEST_ODDS_SECONDS", 0.2)
    text = card_of("house", "10d1000", "bet: 5000+ or full house pays 2")
    await tavern.gm.press(refusal := await preview_of(tavern, text), "Edit")
    assert refusal.confides("fewer dice") and in_the_form(tavern.gm) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_a_file_from_notepad_reads_like_a_clean_one(tavern, encoding):
    text = card_of("contest", "d20", "about: Thráin’s own", name="Café")
    file = "card.txt", text.replace("\n", "\r\n").encode(encoding)
    await tavern.gm.press(await tavern.gm.slash("gm game add", file=file), "Confirm")
    rules = await tavern.tom.slash("rules", game="café")
    await tavern.tom.press(rules, "Card")
    assert f"```\n{text}\n```" in rules.text


async def test_a_file_that_is_no_card_is_refused(tavern):
    for data, kind in (
        (b"x" * 40_000, "card_file_too_large"),
        (b"PK\3\4\0\0", "card_file_unreadable"),
    ):
        assert (await tavern.gm.slash("gm game add", file=("card.docx", data))).refuses(kind)


async def test_a_table_has_a_button_for_each_of_a_few_bets_and_follows_its_card(tavern):
    await add(tavern, SEVENS)
    board = await tavern.gm.slash("gm table open", game="bones", stakes="standard")
    await tavern.tom.press(board, "Rest")
    await tavern.wren.fill(board, "Other stake", stake="8", bet=["0"])
    assert "Tom 5 on Rest · Wren 8 on Seven" in board.text
    tavern.dice.load(3, 4)
    await tavern.tom.press(board, "Roll")
    stale = board.buttons["Seven"]

    await add(tavern, card_of("house", "d6", "bet each face: 1 showing pays 5"))
    assert (await tavern.tom.press_stale(board, stale)).refuses("terms_have_changed")
    await tavern.wren.choose(board, "4")
    assert "Wren 8 on 4" in board.text and "Wren wins 56" in board.text

    removal = await tavern.gm.slash("gm game remove", game="Bones")
    assert removal.confides("1 table will close") and "closed" not in board.text
    await tavern.gm.press(removal, "Confirm")
    assert removal.confides("1 table closed") and "bet each face" in removal.text
    assert "closed" in board.text and await tavern.wren.balance() == "Wren has 148 mina"
    assert "Wren" in (await tavern.tom.press(board, "Receipt")).text


def low_and_high(low, high):
    return card_of("house", "2d6", f"bet Low: 2-{low} pays 2", f"bet High: {high}-12 pays 2")


async def test_a_table_tells_of_a_waiting_round_by_that_rounds_own_card(tavern):
    await add(tavern, low_and_high(3, 11))
    board = await tavern.gm.slash("gm table open", game="Bones")
    await tavern.tom.press(board, "Low")
    await add(tavern, low_and_high(7, 4))
    assert "After it: new rules" in board.text
    for shown in (board, await tavern.wren.press(board, "Rules")):
        assert "11 to 12" in shown.text and "4 to 12" not in shown.text
    await tavern.tom.press(board, "Take back")
    assert "4 to 12" in (await tavern.wren.press(board, "Rules")).text


async def test_a_tables_rules_are_the_round_in_hands_for_those_who_play_it(tavern):
    await add(tavern, card_of("dare", "d6", "limit: 9", "dealer: stands on 5"))
    board = await tavern.gm.slash("gm table open", game="Bones", stakes="standard")
    await tavern.tom.press(board, "Bet 5")
    await tavern.tom.press(board, "Begin")
    await add(tavern, card_of("dare", "d6", "limit: 13", "dealer: stands on 5"))
    assert "nearer to 9" in (await tavern.tom.press(board, "Rules")).text
    assert "nearer to 13" in (await tavern.wren.press(board, "Rules")).text


async def test_a_matchs_rules_are_its_own_whatever_becomes_of_its_card(tavern):
    await add(tavern, card_of("dare", "d6", "limit: 9", "dealer: stands on 5"))
    tom = tavern.tom
    board = await tom.slash("play", game="Bones", stake=5)
    await tom.press(rules := await tom.press(board, "Rules"), "Card")
    assert rules.confides("limit: 9")
    await add(tavern, card_of("contest", "d20"))
    await tom.press(rules, "How to play")
    assert "nearer to 9" in rules.text and "Card" not in rules.buttons
    await tavern.gm.slash("gm game remove", game="Bones")
    await tom.press(rules := await tom.press(board, "Rules"), "Fine print")
    assert rules.confides("If the dealer busts")


async def test_a_matchs_rules_are_its_own_after_the_house_rules_change(tavern):
    tavern.dice.load(2, 3, 4, 5)
    board = await tavern.tom.slash("blackjack", stake=5)
    before = (await tavern.tom.press(board, "Rules")).text
    await tavern.gm.slash("gm set", setting="blackjack.payout", value="3")
    assert "pays 3x" in (await tavern.tom.slash("rules", game="blackjack")).text
    assert (await tavern.tom.press(board, "Rules")).text == before


async def test_a_game_is_known_without_its_punctuation(tavern):
    await add(tavern, card_of("contest", "d20", name="Goblin's Teeth"))
    assert await tavern.tom.suggest("play", "game", "goblins") == ["Goblin's Teeth"]
    board = await tavern.tom.slash("play", game="goblins teeth", stake=0)
    assert "Goblin's Teeth #1" in board.text
    preview = await preview_of(tavern, card_of("contest", "d6", name="goblins teeth"))
    assert "replaces the card of Goblin's Teeth" in preview.text


async def test_a_guest_who_joins_a_lobby_picks_a_bet(tavern):
    await add(tavern, SEVENS)
    board = await tavern.tom.slash("play", game="Bones", stake=10, bet="Rest", seats=2)
    tavern.dice.load(3, 4)
    await tavern.wren.fill(board, "Join", stake="5", bet=["0"])
    assert "Wren wins 35" in board.text


async def test_dice_to_throw_again_are_picked_from_a_menu_and_by_post_each_move_is_told(tavern):
    await add(tavern, card_of("contest", "3d6", "winner: best hand", "rerolls: 1"))
    tom, wren = tavern.tom, tavern.wren
    board = await tom.slash("play", game="Bones", stake=5, opponent=wren, pace="posts")
    tavern.dice.load(1, 6, 1, 2, 6, 6, 4, 4, 1)
    await wren.press(board, "Join")
    await tom.press(tavern.messages()[-1], "Throw")
    board = tavern.messages()[-1]
    assert (await wren.pick(board, 0)).refuses("not_your_move")
    await tom.pick(board, 1, 2)
    assert tavern.messages()[-2].stored.ping_user_ids == [wren.id]
    for label in ("Throw", "Stand"):
        await wren.press(tavern.messages()[-1], label)
    assert "Tom wins 10 mina" in tavern.messages()[-1].text


async def test_rules_and_help_lead_to_the_servers_games(tavern):
    await add(tavern, BOOK["Deathroll"])
    assert "/play" in (await tavern.tom.slash("help")).text
    await tavern.tom.choose(rules := await tavern.tom.slash("rules"), "Deathroll")
    assert "`/play game:Deathroll stake:" in rules.text


async def test_no_word_of_a_card_shows_once_automod_objects(tavern):
    lines = "faces: rudely, crudely", "bet Lewdly: 1 showing rudely pays 2", "bet B: pair pays 1"
    await add(tavern, card_of("house", "2d2", *lines, name="Shrewdly"))
    board = await tavern.gm.slash("gm table open", game="Shrewdly")
    await tavern.tom.press(board, "Lewdly")
    tavern.fail("POST", "/interactions/*/*/callback", 200000)
    await tavern.tom.press(board, "Roll")
    assert "Dice #1" in board.text and "Bet 1" in board.buttons
    assert not re.search("wdly|udely", f"{board.text} {[*board.buttons]}")
    assert "Shrewdly" in (await tavern.tom.press(board, "Rules")).text
