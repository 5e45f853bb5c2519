"""`/wager`, as its players, crowd and referee see it."""

import json
import re
from pathlib import Path

import discord
import pytest

import bot

DAY = 24 * 3600


async def opened(tavern, **options):
    """Brynja against Thráin, for 10 each."""
    board = await tavern.brynja.slash("wager", title="Arm wrestling", stake=10, **options)
    await tavern.thrain.press(board, "Join")
    return board


async def begun(tavern):
    """With Wren as its referee, and Tom's 6 on Brynja."""
    board = await opened(tavern, referee=tavern.wren)
    await tavern.tom.fill(board, "Back Brynja", stake="6")
    await tavern.add("Pip").fill(board, "Back Thráin", stake="4")
    await tavern.wren.press(board, "Begin")
    return board


async def rule(referee, board, label):
    return await referee.press(await referee.press(board, label), "Confirm")


async def purses(*members):
    return [(await each.balance()).split(" has ")[1].removesuffix(" mina") for each in members]


def pings_of(tavern, member):
    return [each.text for each in tavern.messages() if member.id in each.stored.ping_user_ids]


async def test_a_referee_settles_it_for_players_and_crowd_across_restarts(tavern):
    board = await begun(tavern)
    assert "Arm wrestling" in board.text and "Waiting for Wren to rule" in board.text
    assert list(board.buttons) == ["Brynja wins", "Thráin wins", "Draw", "Rules", "Concede"]
    await tavern.restart()
    preview = await tavern.wren.press(board, "Brynja wins")
    assert preview.confides("Declare Brynja the winner? They take the pot of 20 mina.")
    assert await purses(tavern.brynja) == ["90"]
    await tavern.restart()
    await tavern.wren.press(preview, "Confirm")
    assert "Brynja wins 20 mina" in board.text and "Wren is the referee" in board.text
    assert await purses(tavern.brynja, tavern.thrain, tavern.tom) == ["110", "90", "104"]
    story = await tavern.thrain.press(board, "Receipt")
    assert "Arm wrestling" in story.text and "Wren rules that Brynja wins." in story.text
    assert "dice" not in story.text and story.files == []
    assert "Wager #1, winnings: Arm wrestling" in (await tavern.tom.slash("history")).text
    recap = (await tavern.tom.slash("recap")).text
    assert "1 wager." in recap and "Wager #1, “Arm wrestling”" in recap and "Dealt" not in recap
    await tavern.gm.press(await tavern.gm.slash("gm void", match=1, reason="a dream"), "Confirm")
    assert await purses(tavern.brynja, tavern.thrain, tavern.tom) == ["100"] * 3


async def test_a_draw_refunds_everybody(tavern):
    board = await begun(tavern)
    await rule(tavern.wren, board, "Draw")
    assert "A draw" in board.text and "refunded, as nobody won" in board.text
    assert await purses(tavern.brynja, tavern.thrain, tavern.tom) == ["100"] * 3
    assert "Wren declares a draw." in (await tavern.tom.slash("match", match=1)).text


async def test_one_of_two_players_concedes_and_the_crowd_is_paid(tavern):
    board = await begun(tavern)
    assert (await tavern.wren.press(board, "Concede")).confides("As the referee")
    assert (await tavern.tom.press(board, "Concede")).refuses("no_seat")
    await rule(tavern.thrain, board, "Concede")
    assert "Thráin conceded." in board.text and "Brynja wins 20 mina" in board.text
    assert await purses(tavern.brynja, tavern.thrain, tavern.tom) == ["110", "90", "104"]


async def test_only_the_referee_or_a_gm_begins_or_rules_where_one_is_named(tavern):
    board = await opened(tavern, referee=tavern.wren)
    assert "press Begin on Wager #1" in pings_of(tavern, tavern.wren)[0]
    assert "Arm wrestling" in (await tavern.wren.slash("resume")).text
    board = tavern.messages()[-1]
    for member in (tavern.brynja, tavern.tom):
        assert (await member.press(board, "Begin")).refuses("not_the_referee", "Wren")
    await tavern.gm.press(board, "Begin")
    assert pings_of(tavern, tavern.wren) == []
    for member in (tavern.brynja, tavern.tom):
        assert (await member.press(board, "Brynja wins")).refuses("not_the_referee")
    await rule(tavern.gm, board, "Thráin wins")
    story = (await tavern.tom.press(board, "Receipt")).text
    assert f"A GM (<@{tavern.gm.id}>) rules that Thráin wins." in story
    richest = (await tavern.brynja.slash("leaderboard")).text
    assert "Keeper" not in richest and "Wren" not in richest


@pytest.mark.parametrize("is_named", [True, False])
async def test_a_gm_who_rules_does_not_become_the_referee(tavern, is_named):
    board = await opened(tavern, **({"referee": tavern.wren} if is_named else {}))
    await tavern.gm.press(board, "Begin")
    await rule(tavern.gm, board, "Draw")
    assert "A draw" in board.text and f"Ruled by a GM (<@{tavern.gm.id}>)" in board.text
    assert ("Wren is the referee" in board.text) == is_named and "Keeper" not in board.text
    again = await tavern.brynja.press(board, "Play again")
    await tavern.thrain.press(again, "Join")
    await (tavern.wren if is_named else tavern.brynja).press(again, "Begin")
    assert "Draw" in again.buttons


async def test_with_no_referee_any_player_begins_and_a_gm_rules(tavern):
    board = await opened(tavern)
    await tavern.tom.fill(board, "Back Brynja", stake="6")
    assert (await tavern.tom.press(board, "Begin")).refuses("only_players_begin")
    back = board.buttons["Back Thráin"]
    await tavern.thrain.press(board, "Begin")
    assert (await tavern.wren.press_stale(board, back)).confides("until the wager begins")
    assert (await tavern.thrain.press(board, "Thráin wins")).refuses("only_gms_rule")
    await rule(tavern.gm, board, "Brynja wins")
    assert await purses(tavern.brynja, tavern.tom) == ["110", "100"]


@pytest.mark.parametrize("place", ["Join", "Back Brynja"])
async def test_a_gm_with_a_stake_through_any_character_cannot_rule(tavern, place):
    gm, board = tavern.gm, await opened(tavern, seats=3)
    await gm.slash("balance")
    await (gm.press(board, place) if place == "Join" else gm.fill(board, place, stake="1"))
    await gm.slash("character create", name="The judge")
    await gm.slash("character use", name="The judge")
    await tavern.brynja.press(board, "Begin")
    assert (await gm.press(board, "Brynja wins")).refuses("gm_has_a_stake")


async def test_the_referee_can_take_no_stake(tavern):
    brynja, wren = tavern.brynja, tavern.wren
    for options in ({"referee": brynja}, {"referee": wren, "opponent": wren}):
        refusal = await brynja.slash("wager", title="A race", stake=1, **options)
        assert refusal.refuses("referee_would_play")
    board = await opened(tavern, referee=wren, seats=3)
    await wren.slash("character create", name="Hob")
    for label in ("Join", "Back Brynja"):
        assert (await wren.press(board, label)).confides("You are the referee")


async def test_a_gm_who_loses_the_role_cannot_confirm(tavern):
    role = tavern.server.create_role("Storytellers", permissions=discord.Permissions.none())
    other = tavern.server.create_role("Others", permissions=discord.Permissions.none())
    teller = tavern.add("Teller", roles=[role])
    await tavern.gm.slash("gm setup", role=role)
    board = await begun(tavern)
    preview = await teller.press(board, "Draw")
    await tavern.gm.slash("gm setup", role=other)
    assert (await teller.press(preview, "Confirm")).refuses("not_the_referee")
    assert "Waiting for Wren" in board.text


@pytest.mark.parametrize("has_begun", [False, True])
async def test_a_clock_refunds_everybody_and_never_picks_a_winner(tavern, has_begun):
    await tavern.set("wager_seconds", "2 days")
    board = await opened(tavern, referee=tavern.wren)
    await tavern.tom.fill(board, "Back Brynja", stake="6")
    if has_begun:
        await tavern.wren.press(board, "Begin")
    await tavern.set("wager_seconds", 60)
    await tavern.wait(2 * DAY - 60)
    assert await purses(tavern.brynja, tavern.tom) == ["90", "94"]
    assert ("Your ruling is awaited" in pings_of(tavern, tavern.wren)[0]) == has_begun
    await tavern.wait(120)
    assert "Called off" in board.text and pings_of(tavern, tavern.wren) == []
    assert await purses(tavern.brynja, tavern.thrain, tavern.tom) == ["100"] * 3


async def test_a_challenge_among_several_keeps_a_seat_and_waits_for_its_answer(tavern):
    board = await opened(tavern, seats=3, opponent=tavern.wren)
    assert (await tavern.tom.press(board, "Join")).refuses("seat_kept")
    assert "Begin" in board.disabled_buttons
    early = await tavern.thrain.press_stale(board, board.disabled_buttons["Begin"])
    assert early.refuses("challenge_not_answered", "Wren")
    assert (await tavern.wren.press(board, "Back Thráin")).refuses("challenged_cannot_back")
    await tavern.tom.fill(board, "Back Thráin", stake="6")
    await tavern.wren.press(board, "Join")
    await tavern.add("Pip").fill(board, "Back Wren", stake="4")
    await tavern.wren.press(board, "Begin")
    assert "Concede" not in board.buttons
    await rule(tavern.gm, board, "Thráin wins")
    assert await purses(tavern.thrain, tavern.wren, tavern.tom) == ["120", "90", "104"]
    again = await tavern.wren.press(board, "Play again")
    assert "Arm wrestling" in again.text and "A seat is kept for Brynja" in again.text


async def test_breaks_and_caps_hold_for_players_and_backers_but_not_the_referee(tavern):
    await tavern.wren.slash("limit break", hours=1)
    await tavern.tom.slash("limit loss", mina=5)
    board = await opened(tavern, referee=tavern.wren, seats=3)
    assert (await tavern.tom.press(board, "Join")).refuses("past_loss_cap")
    assert (await tavern.tom.fill(board, "Back Brynja", stake="6")).refuses("past_loss_cap")
    assert (await tavern.wren.slash("wager", title="A race", stake=1)).refuses("on_a_break")
    await tavern.wren.press(board, "Begin")
    await rule(tavern.wren, board, "Brynja wins")
    assert await purses(tavern.brynja) == ["110"]


async def test_a_forgotten_referee_leaves_the_wager_to_its_players_and_gms(tavern):
    board = await opened(tavern, referee=tavern.wren)
    export = await tavern.wren.slash("privacy export")
    (match,) = json.loads(await export.download(export.files[0]))["matches"]
    assert (match["caption"], match["referee_name"]) == ("Arm wrestling", "Wren")
    await tavern.wren.press(await tavern.wren.slash("privacy forget"), "Confirm")
    assert "Wren" not in board.text and "Arm wrestling" not in board.text
    await tavern.thrain.press(board, "Begin")
    await rule(tavern.gm, board, "Brynja wins")
    await tavern.thrain.press(await tavern.thrain.slash("privacy forget"), "Confirm")
    assert f"<@{tavern.gm.id}>) rules" in (await tavern.tom.slash("match", match=1)).text
    await tavern.gm.press(await tavern.gm.slash("privacy forget"), "Confirm")
    assert "The referee rules that Brynja" in (await tavern.tom.slash("match", match=1)).text


async def test_by_post_the_scene_has_its_beginning_and_its_ruling(tavern):
    await tavern.set("pace", "posts")
    board = await opened(tavern, referee=tavern.wren)
    await tavern.wren.press(board, "Begin")
    await tavern.wait(2 * DAY)
    await rule(tavern.wren, tavern.messages()[-1], "Thráin wins")
    begins, _, ruling = (each.text for each in tavern.messages())
    assert begins == "Wager #1: the match begins."
    assert "Wren rules that Thráin wins. Brynja <@" in ruling


async def test_where_play_needs_a_table_any_will_do(tavern):
    await tavern.set("tables_only", "true")
    assert (await tavern.tom.slash("wager", title="A race", stake=1)).confides("Ask a GM")
    await tavern.gm.slash("gm table open", game="darts", dealer=tavern.tom)
    assert "Wager #1" in (await tavern.tom.slash("wager", title="A race", stake=1)).text


async def test_a_luck_phrase_waits_for_a_game_with_dice(tavern):
    await tavern.brynja.slash("verify", luck="four leaves")
    await opened(tavern)
    assert "four leaves" in (await tavern.brynja.slash("verify")).text


@pytest.mark.parametrize(("title", "kind"), [("\u3164", "blank_caption"), ("x" * 101, "too_long")])
async def test_a_title_must_say_something_briefly(tavern, title, kind):
    assert (await tavern.tom.slash("wager", title=title, stake=1)).refuses(kind)


def test_the_engine_and_the_store_never_name_it():
    package, naming = Path(bot.__file__).parent, re.compile(r"""["']wager["']|games\.wager""")
    shared = [file for part in ("engine", "store") for file in (package / part).rglob("*.py")]
    assert shared and [file for file in shared if naming.search(file.read_text("utf-8"))] == []


async def test_a_backer_who_presses_join_is_told_that_their_bet_is_why_not(tavern):
    board = await tavern.tom.slash("wager", title="A race", stake=5, seats=3)
    await tavern.thrain.press(board, "Join")
    await tavern.wren.fill(board, "Back Tom", stake="1")
    assert (await tavern.wren.press(board, "Join")).refuses("backer_cannot_play")
