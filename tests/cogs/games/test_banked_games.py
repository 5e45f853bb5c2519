import discord

from tests.support.dice import totals


async def test_craps_is_paced_on_one_board_and_the_last_roll_counts(tavern):
    await tavern.set("dealer_pace_seconds", 2)
    tavern.dice.load(*totals(4, 11, 2, 4))
    board = await tavern.brynja.slash("craps", stake=10)
    assert (
        not board.is_private and "Craps #1" in board.text and "Staked: Brynja 10 mina" in board.text
    )
    for left in ("3 rolls left", "2 rolls left", "1 roll left"):
        assert left in board.text
        await tavern.wait(2)
    assert "2+2 = 4 → 5+6 = 11 → 1+1 = 2 → 2+2 = 4" in board.text
    assert "Brynja staked 10 and wins 15 mina · purse 105 mina" in board.text
    assert list(board.buttons) == ["Play again", "Receipt"]
    assert len(tavern.messages()) == 1
    assert await tavern.brynja.balance() == "Brynja has 105 mina"


async def test_a_hand_of_blackjack_goes_on_across_a_restart(tavern):
    tavern.dice.load(2, 3, 10, 7, 4, 5, 6)
    board = await tavern.brynja.slash("blackjack", stake=10)
    assert list(board.buttons) == ["Hit", "Double", "Stand"]
    assert "Brynja to play. Time runs out <t:" in board.text
    await tavern.brynja.press(board, "Double")
    assert "Blackjack #1: 10 mina" in (await tavern.brynja.slash("balance")).text
    await tavern.restart()
    await tavern.brynja.press(board, "Hit")
    await tavern.brynja.press(board, "Stand")
    assert "Brynja: 2 + 3 + 4 + 5 + 6 = 20" in board.text and "wins 15 mina" in board.text


async def test_an_uncontended_click_costs_one_request(tavern):
    tavern.dice.load(2, 3, 10, 7, 4)
    before = len(tavern.env.http_requests)
    await tavern.brynja.press(await tavern.brynja.slash("blackjack", stake=10), "Hit")
    assert len(tavern.env.http_requests) - before == 2


async def test_refusals_are_private_and_specific_and_change_nothing(tavern):
    tavern.dice.load(2, 3, 10, 7, 4)
    board = await tavern.brynja.slash("blackjack", stake=10)
    old_hit = board.buttons["Hit"]
    await tavern.brynja.press(board, "Hit")
    await tavern.gm.slash("gm take", amount=97, member=tavern.tom)
    shown = board.text
    assert (await tavern.brynja.press_stale(board, old_hit)).refuses("stale_press")
    assert (await tavern.thrain.press(board, "Hit")).refuses("no_seat")
    assert (await tavern.thrain.slash("craps", stake=11)).confides("This table takes 5–10 mina.")
    assert (await tavern.tom.slash("craps", stake=5)).refuses(
        "not_covered", "Tom has 3 mina, which does not cover 5"
    )
    assert (await tavern.tom.press_stale(board, "ale:novel:1")).refuses("unknown_button")
    assert (board.text, await tavern.thrain.balance()) == (shown, "Thráin has 100 mina")


async def test_a_lobby_takes_each_guests_own_stake_even_from_a_form_opened_before_a_restart(tavern):
    board = await tavern.brynja.slash("craps", stake=5, seats=4)
    assert list(board.buttons) == ["Join", "Start", "Cancel"]
    assert (await tavern.thrain.fill(board, "Join", stake="lots")).refuses("not_a_stake")
    assert (await tavern.thrain.fill(board, "Join", stake="11")).confides("takes 5–10 mina")
    await tavern.thrain.press(board, "Join")
    await tavern.restart()
    await tavern.thrain.submit(stake=" 8 mina ")
    await tavern.tom.fill(board, "Join", stake="10")
    await tavern.tom.press(board, "Leave")
    assert "Thráin stakes 8 mina" in board.text and "Tom" not in board.text
    assert (await tavern.thrain.press(board, "Start")).refuses("only_opener_starts", "Only Brynja")
    assert (await tavern.brynja.press(board, "Leave")).refuses("opener_cannot_leave")
    tavern.dice.load(*totals(7))
    await tavern.brynja.press(board, "Start")
    assert "wins 7.5 mina" in board.text and "wins 12 mina" in board.text


async def test_a_lobby_can_be_cancelled_or_run_out(tavern):
    boards = [await tavern.brynja.slash("blackjack", stake=10, seats=2) for _ in range(2)]
    await tavern.brynja.press(boards[0], "Cancel")
    await tavern.wait(901)
    assert all("Called off" in board.text and "gets 10 mina back" in board.text for board in boards)
    assert await tavern.brynja.balance() == "Brynja has 100 mina"


async def test_play_again_posts_a_new_board(tavern):
    first = await tavern.brynja.slash("craps", stake=6)
    second = await tavern.brynja.press(first, "Play again")
    assert "Craps #1" in first.text and "Craps #2" in second.text and not second.is_private


async def test_a_player_is_pinged_once_at_half_time_and_then_stands(tavern):
    tavern.dice.load(10, 9, 10, 8)
    board = await tavern.brynja.slash("blackjack", stake=10)
    await tavern.wait(149)
    assert len(tavern.messages()) == 1
    await tavern.wait(150)
    assert [message.stored.ping_user_ids for message in tavern.messages()] == [
        [],
        [tavern.brynja.id],
    ]
    await tavern.wait(2)
    assert "wins 15 mina" in board.text


async def test_an_outage_gives_a_fresh_clock_and_no_edit_at_the_start(tavern):
    tavern.dice.load(10, 9, 10, 8)
    board = await tavern.brynja.slash("blackjack", stake=10)
    await tavern.restart(down_seconds=5000)
    assert tavern.requests("PATCH") == []
    await tavern.wait(299)
    assert f"<t:{round(tavern.env.now().timestamp()) + 1}:R>" in board.text
    await tavern.wait(2)
    assert "wins 15 mina" in board.text


async def test_a_gm_opens_a_high_stakes_table_which_outlasts_a_restart(tavern):
    card = await tavern.gm.slash("gm table open", game="craps")
    await tavern.restart()
    assert "High stakes: 10–20 mina" in card.text and not card.is_private
    assert "high stakes, 10–20 mina" in (await tavern.gm.slash("gm table list")).text
    tavern.dice.load(*totals(11))
    board = await tavern.brynja.fill(card, "Play", stake="20")
    assert "High stakes" in board.text and "wins 30 mina" in board.text
    assert (await tavern.tom.press(card, "Rules")).confides("High stakes")
    play = card.buttons["Play"]
    await tavern.gm.slash("gm table close", game="craps")
    assert "has closed" in card.text
    assert (await tavern.brynja.press_stale(card, play)).refuses("card_of_closed_table")
    assert (await tavern.brynja.slash("craps", stake=20)).confides("5–10")
    assert (await tavern.gm.slash("gm table open", game="darts", stakes="high")).refuses(
        "no_limits_to_raise"
    )


async def test_a_human_dealer_presses_for_each_card_as_their_character(tavern):
    await tavern.set("blackjack.dealer_shows", "one")
    await tavern.tom.slash("character create", name="Old Hob")
    await tavern.gm.slash("gm table open", game="blackjack", stakes="standard", dealer=tavern.tom)
    tavern.dice.load(10, 9, 10, 6, 2)
    board = await tavern.brynja.slash("blackjack", stake=10)
    assert "Old Hob deals" in board.text
    assert (await tavern.brynja.press(board, "Deal")).refuses(
        "not_your_move", "waiting for Old Hob"
    )
    await tavern.tom.press(board, "Deal")
    assert "Old Hob: 10 and one face down" in board.text
    await tavern.brynja.press(board, "Stand")
    await tavern.tom.press(board, "Turn the card")
    await tavern.tom.press(board, "Draw")
    assert "Old Hob: 10 + 6 + 2 = 18" in board.text and "wins 15 mina" in board.text


async def test_resume_brings_boards_down_and_links_those_elsewhere(tavern):
    assert (await tavern.brynja.slash("resume")).refuses("nothing_to_resume")
    tavern.dice.load(10, 9, 10, 8)
    old = await tavern.brynja.slash("blackjack", stake=10)
    stand = old.buttons["Stand"]
    away = await tavern.brynja.slash(
        "darts", stake=1, where=tavern.server.create_text_channel("yard")
    )
    links = await tavern.brynja.slash("resume")
    new = next(message for message in tavern.messages() if "Stand" in message.buttons)
    assert links.confides(f"/{away.id}") and new.id != old.id
    assert old.buttons == {} and f"/{new.id}" in old.text
    await tavern.brynja.press_stale(old, stand)
    assert "wins 15 mina" in new.text and "has moved" in old.text


async def test_games_work_in_threads(tavern):
    parent = tavern.bot.get_channel(tavern.channel.id)
    with tavern.env.time_context():
        await parent.create_thread(name="back room", type=discord.ChannelType.public_thread)
    tavern.dice.load(10, 9, 10, 8)
    await tavern.set("turn_seconds", 3600)
    board = await tavern.brynja.slash("blackjack", stake=10, where=tavern.channel.threads[0])
    await tavern.wait(3601)
    assert "wins 15 mina" in board.text


async def test_a_table_with_one_stake_shows_no_range(tavern):
    await tavern.set("craps.max_stake", 5)
    assert "-# 5 mina · a win pays 1.5x" in (await tavern.brynja.slash("craps", stake=5)).text
    assert (await tavern.brynja.slash("craps", stake=6)).confides("This table takes 5 mina.")
