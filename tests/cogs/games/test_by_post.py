import pytest

from tests.support.dice import reds, totals

DAY = 86400


def scene(tavern):
    """What the channel holds: each line with whom it pinged, and "board" for a card."""
    return [
        (each.text, set(each.stored.ping_user_ids)) if each.stored.content else "board"
        for each in tavern.messages()
        if not each.is_private
    ]


def board_of(tavern):
    return [each for each in tavern.messages() if not each.is_private and each.buttons][-1]


async def test_each_throw_leaves_a_line_that_pings_the_next_with_the_board_beneath(tavern):
    tom, wren = tavern.tom, tavern.wren
    tavern.dice.load(20, 1, 17, 4)
    await wren.press(await tom.slash("darts", stake=5, seats=2, pace="posts"), "Join")
    await tom.press(board_of(tavern), "Throw")
    await tavern.restart(down_seconds=3600)
    await tavern.wait(3600)
    await wren.press(board_of(tavern), "Throw")
    assert scene(tavern) == [
        (
            f"Darts #1: The dealer rolls for order: Tom 20, Wren 1.\nOver to Tom <@{tom.id}>.",
            {tom.id},
        ),
        (
            f"Darts #1: Tom throws 17: inner ring, +3, for 3.\nOver to Wren <@{wren.id}>.",
            {wren.id},
        ),
        (f"Darts #1: Wren throws 4: outer ring, +1, for 1.\nOver to Tom <@{tom.id}>.", {tom.id}),
        "board",
    ]
    await tavern.wait(DAY - 60)
    assert "your move" in scene(tavern)[-1][0]
    await tavern.wait(61)
    assert "Tom (by the clock) throws" in scene(tavern)[-2][0]
    assert "your move" not in str(scene(tavern))


async def test_a_secret_move_says_only_that_the_side_is_ready(tavern):
    await tavern.set("pace", "posts")
    board = await tavern.tom.slash("splendarr", stake=5, reveal="one_by_one")
    await tavern.wren.press(board, "Join")
    await tavern.wait(1)
    assert "Press Start" in scene(tavern)[-1][0]
    await tavern.tom.press(board, "Start")
    await tavern.tom.press(board_of(tavern), "3 swords")
    assert scene(tavern)[-2][0].splitlines()[0] == "Splendarr #1: Tom is ready."
    tavern.dice.load(*reds(3))
    await tavern.wren.press(board_of(tavern), "5 swords")
    begun, _, (drawn, pinged), _ = scene(tavern)
    assert begun[1] == {tavern.wren.id} and pinged == {tavern.tom.id}
    assert "Tom laid 3 swords, and Wren 5." in drawn and "Tom takes round 1" in drawn


async def test_a_dealers_whole_turn_is_one_line_at_a_slow_table_beside_a_live_one(tavern):
    gm, fair = tavern.gm, tavern.server.create_text_channel("fair")
    live = await gm.slash("gm table open", where=fair, game="craps")
    board = await gm.slash("gm table open", game="craps", pace="posts", dealer=tavern.wren)
    tavern.dice.load(*totals(7, 4, 11, 4))
    await tavern.tom.press(live, "Bet 10")
    await tavern.tom.press(board, "Bet 10")
    await tavern.wait(16)
    assert "Tom wins 15" in live.text and len(tavern.messages(fair)) == 1
    assert scene(tavern)[-1][1] == {tavern.wren.id}
    for _ in range(3):
        await tavern.wren.press(board, "Roll")
    ((line, pinged), _) = scene(tavern)
    assert line == (
        "Craps #2: Wren rolls 2+2 = 4 for the point, then 5+6 = 11, then 2+2 = 4. "
        "The point is made: that wins.\nTom +5"
    )
    assert not pinged


async def test_a_lobby_and_a_tables_bets_have_a_day_and_play_again_keeps_the_pace(tavern):
    lobby = await tavern.tom.slash("darts", stake=5, pace="posts")
    table = await tavern.gm.slash("gm table open", game="craps", pace="posts")
    await tavern.wren.press(table, "Bet 10")
    await tavern.wait(DAY - 60)
    assert "Join" in lobby.buttons and "Next bets" in table.text
    await tavern.wait(61)
    assert "Called off" in lobby.text and "Craps #2: " in scene(tavern)[-2][0]
    tavern.dice.load(10, 11, 5, 5, 10, 11, 5, 5)
    hand = await tavern.thrain.slash("blackjack", stake=5, pace="posts")
    await tavern.thrain.press(hand, "Play again")
    assert scene(tavern)[-2][0].startswith("Blackjack #4: Thráin is dealt 10 and 11")
    assert "by post" in (await tavern.tom.slash("rules", game="craps")).text
    await tavern.set("pace", "posts")
    assert "You have 1 day" in (await tavern.tom.slash("rules", game="darts")).text


@pytest.mark.parametrize("has_token", [True, False])
async def test_a_line_that_the_channel_refuses_goes_by_token_or_is_lost(tavern, has_token):
    tavern.dice.load(2, 3, 10, 8, 4)
    board = await tavern.tom.slash("blackjack", stake=5, pace="posts")
    tavern.fail("POST", "/channels/*/messages", 50013, status=403)
    if not has_token:
        tavern.fail("POST", "/webhooks/*", 50027, status=401)
    await tavern.tom.press(board, "Hit")
    await tavern.tom.press(board_of(tavern), "Stand")
    assert ("hits" in str(scene(tavern))) == has_token and "Tom stands on 9" in str(scene(tavern))


async def test_a_challenge_is_pinged_in_plain_words_until_it_is_answered(tavern):
    board = await tavern.tom.slash("splendarr", stake=5, opponent=tavern.wren)
    await tavern.wait(1)
    _, (words, pinged) = scene(tavern)
    assert "You are challenged to Splendarr #1" in words and pinged == {tavern.wren.id}
    assert not board.stored.ping_user_ids
    await tavern.wren.press(board, "Join")
    assert scene(tavern) == ["board"]


async def test_a_thread_takes_its_tables_pace_and_the_character_kept_there(tavern):
    gm, tom, thread = tavern.gm, tavern.tom, tavern.thread()
    table = await gm.slash("gm table open", game="craps", threads=True, pace="posts")
    assert "by posts · in threads too" in table.text
    await tom.slash("character create", name="Hob")
    await tom.slash("character create", name="Ylva")
    await tom.slash("character use", thread, name="Hob", here=True)
    tavern.dice.load(*totals(7))
    await tom.slash("craps", thread, stake=10)
    line, _ = [each.text for each in tavern.messages(thread) if not each.is_private]
    assert line == "Craps #1: The dealer rolls 3+4 = 7. That wins.\nHob +5"
    assert "by posts" in (await gm.slash("table deal", thread, game="craps")).text
    assert "Hob" in (await gm.slash("recap", thread)).text
    await gm.press(await gm.slash("gm void", match=1, reason="a dream"), "Confirm")
    assert "Voided" in (await tom.slash("match", match=1)).text


async def test_a_line_names_everybody_who_is_next_but_does_not_ping_its_author(tavern):
    board = await tavern.tom.slash("splendarr", stake=5, pace="posts")
    await tavern.wren.press(board, "Join")
    await tavern.tom.press(board, "Start")
    (line, pinged), _ = scene(tavern)
    assert line.endswith(f"Over to Tom and Wren <@{tavern.wren.id}>.")
    assert pinged == {tavern.wren.id}


async def test_a_void_leaves_a_line_which_calls_the_player_if_the_match_was_open(tavern):
    tavern.dice.load(10, 11, 10, 8, 2, 3, 10, 8)
    for number in (1, 2):
        await tavern.tom.slash("blackjack", stake=5, pace="posts")
        void = await tavern.gm.slash("gm void", match=number, reason="a dream")
        await tavern.gm.press(void, "Confirm")
    _, finished, *_, (line, pinged) = scene(tavern)
    assert finished == ("Blackjack #1: Voided by a GM. Its wins and losses were reversed.", set())
    assert "#2: Voided by a GM. Every stake went back." in line and pinged == {tavern.tom.id}


async def test_a_wager_that_nobody_rules_on_leaves_a_line(tavern):
    await tavern.set("pace", "posts")
    board = await tavern.tom.slash("wager", title="A race", stake=5)
    await tavern.wren.press(board, "Join")
    await tavern.wren.press(board, "Begin")
    await tavern.wait(7 * DAY + 1)
    assert "Wager #1 “A race”: Called off. Nobody ruled in time" in scene(tavern)[-1][0]
