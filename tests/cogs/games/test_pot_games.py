import re

import pytest

from bot.config import read_toml
from bot.ui.narration import BUILT_IN
from tests.support.dice import reds, stones, toss

SWORDS = ["0 swords", "1 sword", *(f"{count} swords" for count in range(2, 8))]


async def duel(tavern, **options):
    board = await tavern.brynja.slash("splendarr", stake=10, **options)
    await tavern.thrain.press(board, "Join")
    await tavern.brynja.press(board, "Start")
    return board


async def lay(tavern, board, first, second, faces):
    tavern.dice.load(*faces)
    await tavern.brynja.press(board, SWORDS[first])
    await tavern.thrain.press(board, SWORDS[second])


async def test_darts_from_lobby_to_tie_break(tavern):
    board = await tavern.brynja.slash("darts", stake=5)
    assert list(board.buttons) == ["Join", "Cancel", "Play the dealer"]
    await tavern.thrain.press(board, "Join")
    tavern.dice.load(9, 9, 3, 17, *(20, 16, 1, 11, 2, 5), 10, 15)
    await tavern.brynja.press(board, "Start")
    assert "Thráin throws first" in board.text and "9 then 17 · 9 then 3" in board.text
    assert (await tavern.brynja.press(board, "Throw")).refuses(
        "not_your_move", "waiting for Thráin"
    )
    for player in [tavern.thrain, tavern.brynja] * 3:
        await player.press(board, "Throw")
    assert "Thráin: 6 · rolled 20, 1, 2" in board.text and "Tie-break" in board.text
    for player in (tavern.thrain, tavern.brynja):
        await player.press(board, "Throw")
    assert "Brynja wins 10 mina" in board.text and "Thráin loses 5 mina" in board.text


async def test_darts_against_the_dealer(tavern):
    board = await tavern.brynja.slash("darts", stake=10)
    tavern.dice.load(1, 20, *(20, 2) * 3)
    await tavern.brynja.press(board, "Play the dealer")
    for _ in range(3):
        await tavern.brynja.press(board, "Throw")
    assert "The dealer wins" in board.text and await tavern.brynja.balance() == "Brynja has 90 mina"


async def test_a_named_opponent_alone_can_accept(tavern):
    board = await tavern.brynja.slash("splendarr", stake=10, opponent=tavern.thrain)
    assert (await tavern.tom.press(board, "Join")).refuses("seat_kept", "kept for Thráin")
    await tavern.thrain.press(board, "Join")
    assert list(board.buttons) == ["Leave", "Start", "Cancel", "Back Brynja", "Back Thráin"]


async def test_the_board_says_why_each_draw_went_as_it_did(tavern):
    await tavern.set("splendarr.black_stones", "caves")
    board = await duel(tavern)
    assert list(board.buttons)[:11] == [*SWORDS, "Rules", "My bars", "Concede"]
    for first, second, faces, sentence in [
        (
            3,
            5,
            reds(3),
            "Both survived 3 enemies, and 4 hammers beat 2, so Brynja takes round 1.",
        ),
        (3, 5, reds(4), "Brynja fell, with 3 swords against 4 enemies, so Thráin takes round 2."),
        (3, 5, reds(6), "Neither side had the swords for 6 enemies, so round 3 is replayed."),
        (4, 4, reds(2), "Both survived 2 enemies, with 3 hammers each, so round 3 is replayed."),
        (
            0,
            7,
            stones("wrrbbbb") + toss(3, 3, 5, 2),
            "fell 3–3, then 5–2 in swords, so Brynja takes",
        ),
    ]:
        await lay(tavern, board, first, second, faces)
        assert sentence in board.text
    assert "2 enemies, 4 caves, the white stone" in board.text
    assert "2–1 · 2 replays" in board.text and "Round 4 of 7" in board.text


async def test_stones_can_fall_one_by_one(tavern):
    await tavern.set("dealer_pace_seconds", 2)
    board = await duel(tavern, reveal="one_by_one")
    await lay(tavern, board, 3, 5, reds(3))
    for to_come in range(6, 0, -1):
        assert f"{to_come} stone" in board.text and "3 swords" not in board.buttons
        await tavern.wait(2)
    assert "Brynja takes round 1" in board.text


async def test_teams_backers_an_idle_side_and_a_restart_between_the_two_choices(tavern):
    backers = [tavern.add(name) for name in ("Ash", "Birch", "Cedar")]
    board = await tavern.brynja.slash("splendarr", stake=10, team_size=2)
    for player, side in ((tavern.tom, "Amber"), (tavern.thrain, "Jade"), (tavern.wren, "Jade")):
        await player.press(board, f"Join {side}")
    for backer, side, stake in zip(backers, ("Amber", "Amber", "Jade"), (10, 20, 10), strict=True):
        await backer.fill(board, f"Back {side}", stake=str(stake))
    assert "Amber: 30 mina from Ash and Birch\n-# A bet of 10 would return 12.5" in board.text
    assert (await tavern.tom.press(board, "Back Amber")).refuses("player_cannot_back")
    await tavern.brynja.press(board, "Start")
    await tavern.tom.press(board, "3 swords")
    await tavern.restart()
    assert "Amber is ready" in board.text and "4 hammers" not in board.text
    assert (await tavern.brynja.press(board, "My bars")).confides("3 swords, 4 hammers")
    assert (await tavern.brynja.press(board, "5 swords")).refuses(
        "not_your_move", "waiting for Thráin and Wren"
    )
    assert (await tavern.wren.press(board, "My bars")).confides("not laid its bars yet")
    assert (await tavern.gm.press(board, "My bars")).refuses("no_seat")
    tavern.dice.load(*reds(3) * 7)
    await tavern.wren.press(board, "5 swords")
    for _ in range(2):
        await tavern.brynja.press(board, "3 swords")
        await tavern.wait(301)
    assert "Away: Jade" in board.text and "I'm back" in board.buttons
    for _ in range(4):
        await tavern.brynja.press(board, "3 swords")
    for line in (
        "Tom wins 20",
        "Wren loses 10",
        "Ash wins 13.33",
        "Birch wins 26.67",
        "Cedar loses 10",
    ):
        assert line in board.text


async def test_a_player_who_leaves_the_server_in_round_4_is_played_to_the_end(tavern):
    board = await duel(tavern)
    await tavern.tom.fill(board, "Back Brynja", stake="5")
    await tavern.wren.fill(board, "Back Thráin", stake="5")
    for _ in range(3):
        await lay(tavern, board, 3, 5, reds(4))
    tavern.server.remove_member(tavern.thrain.actor)
    tavern.dice.load(*reds(4) * 4)
    await tavern.wait(601)
    assert "Thráin wins 20" in board.text and "Wren wins 10" in board.text


@pytest.mark.parametrize("label", ["I'm back", "My bars", "Concede", "2 swords"])
async def test_an_away_player_can_come_back_with_any_button(tavern, label):
    board = await duel(tavern)
    tavern.dice.load(*reds(3) * 2)
    for _ in range(2):
        await tavern.brynja.press(board, "3 swords")
        await tavern.wait(301)
    assert "Away: Thráin" in board.text
    await tavern.thrain.press(board, label)
    assert "Away" not in board.text


async def test_concede_asks_first(tavern):
    board = await duel(tavern)
    question = await tavern.thrain.press(board, "Concede")
    assert question.confides("Concede Splendarr #1?")
    await tavern.thrain.press(question, "Cancel")
    assert "Concede" in board.buttons
    await tavern.thrain.press(await tavern.thrain.press(board, "Concede"), "Confirm")
    assert "Thráin concedes" in board.text and "Brynja wins 20 mina" in board.text
    await tavern.thrain.press(board, "Play again")
    rematch = await tavern.brynja.press(board, "Play again")
    assert "Splendarr #2" in rematch.text and "Waiting for Thráin to start" in rematch.text


def pings(tavern):
    return [each.stored.ping_user_ids for each in tavern.messages() if "Press Start" in each.text]


async def test_an_opener_is_pinged_once_when_guests_wait_for_start(tavern):
    board = await tavern.brynja.slash("darts", stake=5)
    await tavern.wait(500)
    await tavern.thrain.press(board, "Join")
    await tavern.wait(149)
    await tavern.tom.press(board, "Join")
    assert pings(tavern) == []
    await tavern.wait(2)
    assert pings(tavern) == [[tavern.brynja.id]]
    await tavern.wait(300)
    assert "It did not start in time" in board.text and pings(tavern) == []


async def test_an_opener_left_alone_again_is_not_pinged(tavern):
    board = await tavern.brynja.slash("splendarr", stake=5)
    await tavern.thrain.press(board, "Join")
    await tavern.thrain.press(board, "Leave")
    await tavern.wait(901)
    assert "It did not start in time" in board.text and pings(tavern) == []


async def test_only_the_challenged_member_can_decline(tavern):
    board = await tavern.brynja.slash("splendarr", stake=10, opponent=tavern.thrain)
    decline = board.buttons["Decline"]
    assert (await tavern.tom.press(board, "Decline")).refuses("not_challenged")
    await tavern.thrain.press(board, "Join")
    assert "Decline" not in board.buttons
    assert (await tavern.thrain.press_stale(board, decline)).refuses("accepted_already")
    await tavern.thrain.press(board, "Leave")
    assert (await tavern.thrain.press_stale(board, "ale:leave:1")).refuses("no_seat_to_leave")
    await tavern.thrain.press(board, "Decline")
    assert "The challenge was declined by Thráin." in board.text
    assert await tavern.brynja.balance() == "Brynja has 100 mina"


async def test_the_dealer_is_offered_only_for_a_stake_that_the_house_matches(tavern):
    for stake, kind in ((10, "alone_in_lobby"), (11, "too_few_players")):
        board = await tavern.brynja.slash("darts", stake=stake)
        assert ("Play the dealer" in board.buttons) == (stake == 10)
        early = await tavern.brynja.press_stale(board, board.disabled_buttons["Start"])
        assert early.refuses(kind)


async def test_a_board_says_who_timed_out_until_they_move_again(tavern):
    board = await duel(tavern)
    await tavern.brynja.press(board, "3 swords")
    assert (await tavern.brynja.press(board, "4 swords")).refuses("not_your_move")
    tavern.dice.load(*reds(3))
    await tavern.wait(301)
    assert "Time ran out for Thráin, so the bot moved" in board.text
    await tavern.thrain.press(board, "3 swords")
    assert "Time ran out" not in board.text


async def test_a_toss_is_told_apart_from_the_bars_laid_and_a_decided_match_says_so(tavern):
    board = await duel(tavern)
    await lay(tavern, board, 3, 5, stones("wrrbbbb") + toss(6, 2))
    assert "Thráin laid 5 swords, tossed 2" in board.text
    for _ in range(3):
        assert "cannot be caught" not in board.text
        await lay(tavern, board, 3, 5, reds(3))
    assert "Brynja cannot be caught" in board.text


async def test_the_dealer_does_not_congratulate_itself(tavern):
    await tavern.gm.slash("gm setup", dealer_name="Orla")
    board = await tavern.brynja.slash("darts", stake=10)
    tavern.dice.load(1, 20, *(20, 2) * 3)
    await tavern.brynja.press(board, "Play the dealer")
    for _ in range(3):
        await tavern.brynja.press(board, "Throw")
    assert re.search("Orla: “(.*)”", board.text)[1] in read_toml(BUILT_IN)["table"]["house_won"]


async def test_a_lobby_says_who_is_awaited_and_for_what(tavern):
    challenge = await tavern.brynja.slash("splendarr", stake=1, opponent=tavern.thrain)
    assert "Waiting for Thráin to join or decline." in challenge.text
    assert "Splendarr #1" in (await tavern.thrain.slash("resume")).text
    assert (
        "Waiting for 3 more guests."
        in (await tavern.tom.slash("splendarr", stake=1, team_size=2)).text
    )
    darts = await tavern.brynja.slash("darts", stake=1)
    assert "Waiting for 1 more guest." in darts.text
    await tavern.tom.press(darts, "Join")
    assert "Waiting for Brynja to start, or for more guests." in darts.text


async def test_a_bet_chosen_before_a_seat_changed_hands_is_refused(tavern):
    board = await tavern.brynja.slash("splendarr", stake=1)
    await tavern.thrain.press(board, "Join")
    await tavern.tom.press(board, "Back Thráin")
    await tavern.thrain.press(board, "Leave")
    await tavern.wren.press(board, "Join")
    assert (await tavern.tom.submit(stake="5")).refuses("lineup_changed")
    assert await tavern.tom.balance() == "Tom has 100 mina"


async def test_a_lobbys_ping_goes_when_its_guest_does(tavern):
    board = await tavern.brynja.slash("splendarr", stake=5)
    await tavern.thrain.press(board, "Join")
    await tavern.wait(151)
    assert pings(tavern) == [[tavern.brynja.id]]
    await tavern.thrain.press(board, "Leave")
    assert pings(tavern) == []


async def test_only_the_side_that_trails_can_concede_and_an_old_question_is_not_honoured(tavern):
    board = await duel(tavern)
    early = await tavern.brynja.press(board, "Concede")
    for _ in range(4):
        await lay(tavern, board, 3, 5, reds(3))
    for message, label in ((board, "Concede"), (early, "Confirm")):
        assert (await tavern.brynja.press(message, label)).refuses("cannot_concede", "four wins")
    assert (await tavern.thrain.press(board, "Concede")).confides("You lose the match, and the 10")


async def test_a_timed_tables_card_gives_its_hours_and_closes_by_its_clock(tavern):
    card = await tavern.gm.slash("gm table open", game="darts", minutes=60)
    play = card.buttons["Play"]
    assert "Closes <t:" in card.text
    await tavern.wait(3601)
    assert "this table has closed" in card.text and card.buttons == {}
    assert (await tavern.brynja.press_stale(card, play)).refuses("card_of_closed_table")


async def test_a_player_who_is_away_is_asked_at_the_first_press_of_concede(tavern):
    board = await tavern.brynja.slash("splendarr", stake=10)
    await tavern.thrain.press(board, "Join")
    await tavern.brynja.press(board, "Start")
    for _ in range(2):
        await tavern.brynja.press(board, "3 swords")
        await tavern.wait(301)
    assert "Away: Thráin" in board.text
    preview = await tavern.thrain.press(board, "Concede")
    assert preview.confides("Concede Splendarr #1?") and "Away" not in board.text
    await tavern.thrain.press(preview, "Confirm")
    assert "Thráin concedes" in board.text


async def test_a_lobby_that_never_began_has_no_dice_to_vouch_for(tavern):
    board = await tavern.brynja.slash("darts", stake=10)
    await tavern.brynja.press(board, "Cancel")
    story = await tavern.brynja.press(board, "Receipt")
    assert "Called off" in story.text and "No dice were rolled" in story.text


async def test_a_player_on_the_wrong_side_is_told_how_to_change(tavern):
    board = await tavern.tom.slash("splendarr", stake=5, team_size=2)
    await tavern.wren.press(board, "Join Amber")
    assert (await tavern.wren.press(board, "Join Jade")).refuses("on_another_side")
    await tavern.wren.press(board, "Leave")
    await tavern.wren.press(board, "Join Jade")
    assert "Jade (1 of 2): Wren" in board.text


async def test_darts_can_be_a_challenge_that_the_crowd_backs_until_the_first_dart(tavern):
    board = await tavern.brynja.slash("darts", stake=10, opponent=tavern.thrain)
    assert (await tavern.tom.press(board, "Join")).refuses("seat_kept")
    assert "Back Brynja" not in board.buttons
    tavern.dice.load(20, 1, *[20, 1] * 3)
    await tavern.thrain.press(board, "Join")
    await tavern.tom.fill(board, "Back Brynja", stake="4")
    await tavern.wren.fill(board, "Back Thráin", stake="6")
    await tavern.gm.press(board, "Back Brynja")
    await tavern.brynja.press(board, "Throw")
    assert (await tavern.gm.submit(stake="5")).refuses("bets_closed", "first dart")
    for each in [tavern.thrain, *[tavern.brynja, tavern.thrain] * 2]:
        await each.press(board, "Throw")
    assert await tavern.tom.balance() == "Tom has 106 mina"
    assert await tavern.wren.balance() == "Wren has 94 mina"


async def test_the_crowd_can_back_darts_from_when_two_are_in(tavern):
    board = await tavern.brynja.slash("darts", stake=10, seats=3)
    await tavern.thrain.press(board, "Join")
    await tavern.tom.fill(board, "Back Thráin", stake="4")
    assert (await tavern.tom.press(board, "Join")).refuses("backer_cannot_play")
    await tavern.wren.press(board, "Join")
    assert {"Throw", "Back Wren"} <= board.buttons.keys()


@pytest.mark.parametrize("presser", ["brynja", "thrain"])
async def test_either_side_can_have_a_decided_splendarr_played_out(tavern, presser):
    board = await tavern.brynja.slash("splendarr", stake=10)
    await tavern.thrain.press(board, "Join")
    await tavern.brynja.press(board, "Start")
    tavern.dice.load(*reds(3) * 4, *reds(4) * 3)
    for _ in range(4):
        assert "Play it out" not in board.buttons
        await tavern.brynja.press(board, "3 swords")
        await tavern.thrain.press(board, "5 swords")
    assert (await tavern.tom.press(board, "Play it out")).refuses("no_seat")
    await getattr(tavern, presser).press(board, "Play it out")
    assert "4–3" in board.text and await tavern.brynja.balance() == "Brynja has 110 mina"
    story = await tavern.tom.press(board, "Receipt")
    assert "has it played out: Thráin takes round 5" in story.text


async def test_one_of_a_team_cannot_concede_the_others_stake(tavern):
    brynja, tom = tavern.brynja, tavern.tom
    board = await brynja.slash("splendarr", stake=50, team_size=2)
    for guest, side in ((tom, "Amber"), (tavern.wren, "Jade"), (tavern.thrain, "Jade")):
        await guest.press(board, f"Join {side}")
    await brynja.press(board, "Start")
    early = await brynja.press(board, "Concede")
    assert early.confides("Once all on your side agree")
    for _ in range(2):
        asked = await tom.press(board, "Concede")
        await tom.press(asked, "Confirm")
        assert asked.confides("once each of you") and "Concede" in board.buttons
    assert (await brynja.press(board, "Concede")).confides("You lose the match")
    await brynja.press(early, "Confirm")
    assert await tavern.wren.balance() == "Wren has 150 mina"
