"""A table in a scene: its results are told where the talk is, and its board keeps up."""

import pytest

from tests.support.dice import totals


@pytest.fixture
async def board(tavern):
    return await tavern.gm.slash("gm table open", game="craps", stakes="standard")


def scene(tavern, channel=None):
    """Each public message's first line, or for a table's board, that word."""
    texts = [each.text.strip() for each in tavern.messages(channel) if not each.is_private]
    return ["board" if "Craps table" in text else text for text in texts]


def latest_board(tavern, channel=None):
    return next(each for each in reversed(tavern.messages(channel)) if "Bet 5" in each.buttons)


async def play(tavern, total, channel=None):
    tavern.dice.load(*totals(total))
    await tavern.tom.press(board := latest_board(tavern, channel), "Bet 10")
    if not tavern.dice.loaded:
        return
    await tavern.tom.press(board, "Roll")


WON = "🎲 Craps #{}: The dealer rolls 7, a winner. Tom +5"
LOST = "🎲 Craps #{}: The dealer rolls 2, a loser. Tom −10"


async def test_the_scene_reads_in_order_with_every_result_before_the_talk_of_it(tavern, board):
    await tavern.tom.say("Tom blows on his hands.")
    await play(tavern, 7)
    await play(tavern, 2)
    await play(tavern, 2)
    await tavern.brynja.say("Twice running!")
    await play(tavern, 7)
    assert scene(tavern) == [
        "Tom blows on his hands.",
        WON.format(1),
        f"{LOST.format(2)}\n{LOST.format(3)}",
        "Twice running!",
        WON.format(4),
        "board",
    ]
    assert not any(each.stored.ping_user_ids for each in tavern.messages())


async def test_it_moves_only_as_a_round_ends_and_for_three_requests(tavern):
    board = await tavern.gm.slash("gm table open", game="blackjack", stakes="standard")
    tavern.dice.load(2, 3, 10, 8, 4)
    for label in ("Bet 5", "Deal", "Hit"):
        await tavern.wren.say("Go on.")
        await tavern.tom.press(board, label)
    await tavern.wait(100)
    assert latest_board(tavern).id == board.id and tavern.requests("GET", "channels") == []
    before = len(tavern.env.http_requests)
    await tavern.tom.press(board, "Stand")
    made = [each.method for each in tavern.env.http_requests[before:] if "channels" in each.path]
    assert made == ["POST", "POST", "DELETE"]
    assert scene(tavern)[-2] == "🃏 Blackjack #1: The dealer has 18, against 9. Tom −5"


async def test_the_bots_own_pings_and_private_answers_are_not_talk(tavern):
    board = await tavern.gm.slash("gm table open", game="craps", dealer=tavern.wren)
    await tavern.tom.press(board, "Bet 10")
    await tavern.tom.slash("balance")
    await tavern.wait(200)
    assert tavern.messages()[-1].stored.ping_user_ids
    tavern.dice.load(*totals(7))
    await tavern.wren.press(board, "Roll")
    assert [each.id for each in tavern.messages() if not each.is_private] == [board.id]


async def test_two_tables_in_a_quiet_channel_do_not_leapfrog(tavern, board):
    await tavern.gm.slash("gm table open", game="darts")
    for _ in range(3):
        await play(tavern, 7)
    assert scene(tavern)[1:] == [WON.format(1), "board"]


async def test_talk_from_before_a_restart_counts_and_so_does_a_thread(tavern):
    thread = tavern.thread()
    await tavern.gm.slash("gm table open", thread, game="craps", stakes="standard")
    await tavern.tom.say("Well?", thread)
    await tavern.restart()
    await play(tavern, 7, thread)
    assert scene(tavern, thread) == ["Well?", WON.format(1), "board"]


async def test_where_the_bot_cannot_post_the_board_stays_put_and_works(tavern, board):
    await tavern.tom.say("Well?")
    tavern.allow(tavern.channel, send_messages=False)
    tavern.allow_member(tavern.channel, tavern.tom, send_messages=True)
    await tavern.env.settle()
    await play(tavern, 7)
    assert scene(tavern) == ["board", "Well?"] and "Craps #1" in board.text
    assert tavern.requests("POST", "channels") == []


async def test_a_late_line_does_not_move_the_board_from_under_the_next_round(tavern):
    board = await tavern.gm.slash("gm table open", game="blackjack", stakes="standard")
    tavern.dice.load(10, 9, 10, 8, 2, 3, 10, 8)
    for label in ("Bet 5", "Deal"):
        await tavern.tom.press(board, label)
    await tavern.wren.say("Stand, you fool.")
    tavern.fail("POST", "/channels/*/messages", 0, status=503)
    await tavern.tom.press(board, "Stand")
    assert "Blackjack #1" in board.text
    await tavern.tom.press(board, "Bet 5")
    await tavern.wait(11)
    assert "Blackjack #1: " in scene(tavern)[-1] and latest_board(tavern).id == board.id
    await tavern.tom.press(board, "Stand")
    assert latest_board(tavern).id == tavern.messages()[-1].id


async def test_a_voided_round_is_not_left_behind_and_automod_gets_no_names(tavern, board):
    await play(tavern, 7)
    await play(tavern, 2)
    await tavern.gm.press(await tavern.gm.slash("gm void", match=2, reason="cocked"), "Confirm")
    await tavern.tom.say("Fair enough.")
    tavern.fail("PATCH", f"/channels/*/messages/{board.id}", 200000)
    await play(tavern, 7)
    assert scene(tavern)[0] == WON.format(1).replace("Tom", "Player 1")


async def test_a_buried_match_tells_its_result_with_a_link_and_stays_where_it_is(tavern):
    tavern.dice.load(10, 9, 10, 8)
    match = await tavern.tom.slash("blackjack", stake=10)
    await tavern.wren.say("Nineteen!")
    await tavern.tom.press(match, "Stand")
    line = scene(tavern)[-1]
    assert line.startswith("🃏 Blackjack #1: The dealer has 18, against 19. Tom +5 [The board]")
    assert line.endswith(f"{match.id})") and "Play again" in match.buttons
