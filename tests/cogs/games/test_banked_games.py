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
    assert "Brynja wins 15 mina" in board.text and "staked 10 · purse 105 mina" in board.text
    assert list(board.buttons) == ["Play again", "Receipt"]
    assert len(tavern.messages()) == 1
    assert await tavern.brynja.balance() == "Brynja has 105 mina"


async def test_a_hand_of_blackjack_goes_on_across_a_restart(tavern):
    tavern.dice.load(2, 3, 10, 7, 4, 5, 6)
    board = await tavern.brynja.slash("blackjack", stake=10)
    assert list(board.buttons) == ["Hit", "Double", "Stand", "Rules"]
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
    assert (await tavern.thrain.slash("craps", stake=11)).confides("A stake here is 5–10 mina.")
    assert (await tavern.tom.slash("craps", stake=5)).refuses(
        "not_covered", "Tom has 3 mina, which does not cover 5"
    )
    assert (await tavern.tom.press_stale(board, "ale:novel:1")).refuses("unknown_button")
    assert (board.text, await tavern.thrain.balance()) == (shown, "Thráin has 100 mina")


async def test_a_lobby_takes_each_guests_own_stake_even_from_a_form_opened_before_a_restart(tavern):
    board = await tavern.brynja.slash("craps", stake=5, seats=4)
    assert list(board.buttons) == ["Join", "Start", "Cancel"]
    assert (await tavern.thrain.fill(board, "Join", stake="lots")).refuses("not_a_stake")
    assert (await tavern.thrain.fill(board, "Join", stake="11")).confides("is 5–10 mina")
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
    assert list(first.buttons) == ["Receipt"] and not first.disabled_buttons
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
    assert "wins 15 mina" in board.text and len(tavern.messages()) == 1


async def test_an_outage_gives_the_time_back_and_no_edit_at_the_start(tavern):
    tavern.dice.load(10, 9, 10, 8)
    board = await tavern.brynja.slash("blackjack", stake=10)
    await tavern.wait(100)
    await tavern.restart(down_seconds=5000)
    assert tavern.requests("PATCH") == []
    await tavern.wait(199)
    assert f"<t:{round(tavern.env.now().timestamp()) + 1}:R>" in board.text
    await tavern.wait(2)
    assert "wins 15 mina" in board.text


async def test_a_gm_opens_a_high_stakes_table_which_outlasts_a_restart(tavern):
    table = await tavern.gm.slash("gm table open", game="craps")
    await tavern.restart()
    assert "High stakes · 10–20 mina" in table.text and not table.is_private
    assert "high stakes, 10–20 mina" in (await tavern.gm.slash("gm table list")).text
    tavern.dice.load(*totals(11))
    board = await tavern.brynja.slash("craps", stake=20)
    assert "High stakes" in board.text and "wins 30 mina" in board.text
    assert (await tavern.tom.press(table, "Rules")).confides("High stakes")
    bet = table.buttons["Bet 20"]
    await tavern.gm.slash("gm table close", game="craps")
    assert "has closed" in table.text
    assert (await tavern.brynja.press_stale(table, bet)).refuses("table_has_closed")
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
    assert (await tavern.brynja.press(board, "Deal")).refuses("only_dealer_begins", "Old Hob")
    await tavern.tom.press(board, "Deal")
    assert "Old Hob: 10 and one face down" in board.text
    await tavern.brynja.press(board, "Stand")
    await tavern.tom.press(board, "Reveal")
    await tavern.tom.press(board, "Draw")
    assert "Old Hob: 10 + 6 + 2 = 18" in board.text and "wins 15 mina" in board.text


async def test_resume_brings_boards_down_and_links_those_elsewhere(tavern):
    assert (await tavern.brynja.slash("resume")).refuses("nothing_to_resume")
    tavern.dice.load(10, 9, 10, 8)
    old = await tavern.brynja.slash("blackjack", stake=10)
    away = await tavern.brynja.slash(
        "darts", stake=1, where=tavern.server.create_text_channel("yard")
    )
    links = await tavern.brynja.slash("resume")
    new = next(message for message in tavern.messages() if "Stand" in message.buttons)
    assert links.confides(f"/{away.id}") and new.id != old.id
    assert [each.id for each in tavern.messages() if not each.is_private] == [new.id]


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
    assert (await tavern.brynja.slash("craps", stake=6)).confides("A stake here is 5 mina.")


async def test_an_old_board_that_cannot_be_deleted_points_to_the_new_one(tavern):
    old = await tavern.brynja.slash("darts", stake=1)
    cancel = old.buttons["Cancel"]
    tavern.fail("DELETE", "/channels/*/messages/*", 0, 403)
    new = await tavern.brynja.slash("resume")
    assert old.buttons == {} and f"/{new.id}" in old.text
    await tavern.brynja.press_stale(old, cancel)
    assert "Called off" in new.text and [each.id for each in tavern.messages()] == [new.id]


async def test_daily_restarts_keep_no_idle_match_open(tavern):
    await tavern.set("turn_seconds", "3 days")
    tavern.dice.load(10, 9, 10, 8)
    board = await tavern.brynja.slash("blackjack", stake=10)
    for _ in range(3):
        assert "Stand" in board.buttons
        await tavern.wait(86401)
        await tavern.restart(down_seconds=30)
    assert "wins 15 mina" in board.text


async def test_a_ping_is_plain_content_and_goes_with_the_move_even_across_a_restart(tavern):
    tavern.dice.load(2, 2, 10, 8, 2)
    board = await tavern.brynja.slash("blackjack", stake=10)
    await tavern.wait(151)
    _, ping = tavern.messages()
    assert "It is your move in Blackjack #1" in ping.stored.content and not ping.stored.components
    await tavern.restart()
    await tavern.brynja.press(board, "Hit")
    assert [each.id for each in tavern.messages()] == [board.id]


async def test_play_again_keeps_the_boards_character_unless_the_member_has_switched(tavern):
    me = tavern.brynja
    for name in ("Ylva", "Hob", "Sigrún"):
        await me.slash("character create", name=name)
        await tavern.gm.slash("gm grant", member=me, amount=50)
    board = await me.press(await me.slash("craps", stake=5, character="Ylva"), "Play again")
    assert "Ylva" in board.text
    await me.slash("character use", name="Hob")
    assert "Hob" in (await me.press(board, "Play again")).text


async def test_four_who_play_again_share_one_board_with_the_same_seats(tavern):
    players = (tavern.brynja, tavern.thrain, tavern.tom, tavern.wren)
    board = await tavern.brynja.slash("craps", stake=5, seats=6)
    for player in players[1:]:
        await player.fill(board, "Join", stake="5")
    await tavern.brynja.press(board, "Start")
    for player in players:
        rematch = await player.press(board, "Play again")
    assert [each.id for each in tavern.messages()] == [board.id, rematch.id]
    assert "2 seats free" in rematch.text and "Play again" not in board.buttons


async def test_a_guest_called_the_dealer_and_two_of_one_name_are_told_apart(tavern):
    await tavern.brynja.slash("character create", name="The Dealer")
    await tavern.wren.slash("character create", name="Tom")
    board = await tavern.brynja.slash("blackjack", stake=5, seats=3)
    for player in (tavern.tom, tavern.wren):
        await player.fill(board, "Join", stake="5")
    names = {"The Dealer (guest)": tavern.brynja, "Tom A": tavern.wren, "Tom B": tavern.tom}
    assert all(f"{name} (<@{member.id}>)" in board.text for name, member in names.items())


async def test_a_setting_or_game_from_another_version_stops_nothing(tavern, caplog):
    boards = [await tavern.brynja.slash("darts", stake=5) for _ in range(2)]
    rules = '{"poker.blind": "2", "novel": "1", "turn_seconds": "0", "craps.payout": "2.5"}'
    await tavern.sql(f"UPDATE servers SET rules = '{rules}'")
    await tavern.sql("UPDATE matches SET game = 'poker'")
    assert "pays 2.5x" in (await tavern.tom.slash("craps", stake=5)).text
    assert "Ignoring the stored setting poker.blind" in caplog.text
    assert "Poker #1: 5 mina" in (await tavern.brynja.slash("balance")).text
    await tavern.set("lobby_seconds", 60)
    await tavern.gm.press(await tavern.gm.slash("gm void", match=1, reason="gone"), "Confirm")
    tavern.expects_errors = True
    await tavern.wait(901)
    assert "Voided" in boards[0].text and "gets 5 mina back" in boards[1].text
    assert "Poker #2, refund" in (await tavern.brynja.slash("history")).text
    assert "books balance" in (await tavern.gm.slash("gm books")).text
