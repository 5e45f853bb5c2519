"""Tournaments, as a channel sees them."""

import json

import pytest

from bot.games.own.book import BOOK
from bot.host.verify import verify


async def hold(tavern, entrants, *, where=None, start=True, **options):
    """They are drawn in the order given."""
    options = {"game": "splendarr", "name": "The Cup"} | options
    await tavern.gm.slash("tournament", where=where, **options)
    board = [each for each in tavern.messages(where) if "Enter" in each.buttons][-1]
    for each in entrants:
        await each.press(board, "Enter")
    if start:
        tavern.dice.load(*[1] * (len(entrants) - 1))
        await tavern.gm.press(board, "Start")
    return board


def guests(tavern):
    return tavern.brynja, tavern.thrain, tavern.tom, tavern.wren


def crowd(tavern, count):
    return [tavern.add(f"Guest {number} of the Windward Hills") for number in range(count)]


def latest(tavern, words, where=None):
    return [each for each in tavern.messages(where) if words in each.text][-1]


def pinged_by(tavern, words):
    (post,) = [
        each.json
        for each in tavern.requests("POST", "/messages")
        if words in ((each.json or {}).get("content") or "")
    ]
    return {int(user) for user in post["allowed_mentions"]["users"]}


async def beat(tavern, winner, loser, title):
    board = latest(tavern, title)
    for each in (winner, loser):
        await each.press(board, "Ready")
    await loser.press(await loser.press(board, "Concede"), "Confirm")
    return board


async def test_one_command_and_one_press_run_it_through_a_restart(tavern):
    brynja, thrain, tom, wren = guests(tavern)
    await hold(tavern, guests(tavern), fee=10, prize=20, split="60/30/10")
    assert pinged_by(tavern, "semi-finals") == {each.id for each in guests(tavern)}
    await beat(tavern, brynja, wren, "Splendarr #1")
    await tavern.restart()
    await beat(tavern, tom, thrain, "Splendarr #2")
    assert pinged_by(tavern, ", final") == {brynja.id, tom.id}
    final = await beat(tavern, tom, brynja, "Splendarr #3")
    assert "The Cup · final" in final.text and "friendly" not in final.text
    assert "friendly" not in (await wren.slash("verify", match=3)).text

    *_, flourish, bracket = tavern.messages()
    assert "Tom is champion of The Cup" in flourish.text
    assert f"Tom <@{tom.id}> takes 36 mina" in flourish.text
    assert list(bracket.buttons) == ["The draw"]
    assert "Tom won The Cup from a field of 4, and took 36 mina" in (await tom.slash("recap")).text
    assert "🏆 The Cup\n-# Champion" in (await tom.slash("profile")).text
    assert "+36 Prize from The Cup" in (await tom.slash("history")).text


@pytest.mark.slow
async def test_a_keyholder_holds_one_at_the_servers_own_game_by_post_before_a_crowd(tavern):
    gm, (brynja, thrain, tom, wren) = tavern.gm, guests(tavern)
    await gm.slash("gm game add")
    await gm.press(await gm.submit(card=BOOK["Arm Wrestling"] + "\nrake: 10%"), "Confirm")
    await gm.slash("gm tavern open", name="The Anvil", owner=wren, channel=tavern.channel)
    await gm.slash("gm set", setting="pace", value="posts", tavern="The Anvil")
    await wren.slash("tavern dealer", name="Orla")
    await wren.slash(
        "tournament", game="Arm Wrestling", name="The Cup", fee=10, prize=20, split="70/30"
    )
    for each in (brynja, thrain, tom):
        await each.press(latest(tavern, "The Cup"), "Enter")
    tavern.dice.load(1, 1)
    await wren.press(latest(tavern, "The Cup"), "Start")

    bout, (fan, foe) = latest(tavern, "Arm Wrestling #1"), crowd(tavern, 2)
    await fan.fill(bout, "Back Thráin", stake="5")
    await foe.fill(bout, "Back Tom", stake="7")
    assert (await wren.press(bout, "Back Tom")).refuses("officials_cannot_back")
    for each in (thrain, tom):
        await each.press(bout, "Ready")
    await tavern.restart(down_seconds=3600)
    await tavern.wait(3600)  # a live clock would have run out
    tavern.dice.load(20, 1, 20, 1)
    for each in (thrain, tom) * 2:
        await each.press(latest(tavern, "Orla: "), "Throw")
        await each.say("*strains*")
    assert pinged_by(tavern, "Round 1 goes to") == {thrain.id}
    assert "staked 5 and wins 12 mina" in latest(tavern, "Thráin wins\n").text

    # The final outlasts its card, its tavern and a finalist's time on the server.
    await gm.slash("gm game add")
    assert "1 open tournament will keep" in (await gm.submit(card=BOOK["Arm Wrestling"])).text
    removal = await gm.slash("gm game remove", game="Arm Wrestling")
    assert "Removed" in removal.text and "1 open tournament will keep" in removal.text
    await gm.press(await gm.slash("gm tavern close", name="The Anvil"), "Confirm")
    tavern.leave(brynja)
    tavern.dice.load(1, 20, 1, 20)
    for _ in range(4):
        await tavern.wait(86400)
    assert "Thráin is champion of The Cup" in latest(tavern, "is champion").text
    purses = [await each.balance() for each in (thrain, tom, wren, fan, foe)]
    assert [each.split()[-2] for each in purses] == ["125", "90", "80", "107", "93"]
    assert "Arm Wrestling 2 won · 0 lost" in (await thrain.slash("profile")).text


async def test_refusals_are_private(tavern):
    assert (await tavern.tom.slash("tournament", game="darts", name="Mine")).refuses(
        "no_staff_role"
    )
    board = await hold(tavern, guests(tavern)[:3], seats=3, start=False)
    enter, start = (board.disabled_buttons | board.buttons)["Enter"], board.buttons["Start"]
    assert (await tavern.wren.press_stale(board, enter)).refuses("tournament_is_full")
    assert (await tavern.tom.press_stale(board, enter)).refuses("entered_already")
    assert (await tavern.tom.press(board, "Start")).refuses("only_organiser_starts")
    await tavern.gm.press(board, "Start")
    assert (await tavern.gm.press_stale(board, start)).refuses("tournament_has_started")


async def test_a_forfeit_is_asked_about_and_a_gm_picks_whom_to_withdraw(tavern):
    gm, board = tavern.gm, await hold(tavern, guests(tavern))
    asked = await tavern.wren.press(board, "Withdraw")
    assert asked.confides("forfeit")
    await tavern.wren.press(asked, "Confirm")
    assert "goes through" in latest(tavern, "Splendarr #1").text
    picker = await gm.press(board, "Withdraw")
    assert list(picker.options) == ["Brynja", "Thráin", "Tom"]
    await gm.press(await gm.choose(picker, "Tom"), "Confirm")
    assert pinged_by(tavern, ", final") == {tavern.brynja.id, tavern.thrain.id}


async def test_namesakes_are_told_apart_wherever_one_is_picked(tavern):
    board = await hold(tavern, (*guests(tavern), tavern.add("Wren")))
    assert list((await tavern.gm.press(board, "Withdraw")).options)[-2:] == ["Wren A", "Wren B"]


async def test_entrants_hear_that_it_was_never_started(tavern):
    await tavern.set("wager_seconds", 600)
    await hold(tavern, guests(tavern), fee=10, start=False)
    await tavern.wait(300)
    assert pinged_by(tavern, "Press Start on The Cup") == {tavern.gm.id}
    await tavern.wait(300)
    assert pinged_by(tavern, "is off") == {each.id for each in guests(tavern)}
    assert await tavern.tom.balance() == "Tom has 100 mina"


async def test_a_referee_is_called_and_reminded(tavern):
    await tavern.set("wager_seconds", 600)
    await hold(tavern, guests(tavern)[:3], game="wager", referee=tavern.wren)
    assert tavern.wren.id in pinged_by(tavern, "referees")
    bout = latest(tavern, "Wager #1")
    assert "Ready" not in bout.buttons and "the tournament is called off" in bout.text
    await tavern.wait(300)
    assert pinged_by(tavern, "press Begin on") == {tavern.wren.id}


async def test_a_round_of_many_bouts_is_one_message_and_a_board_comes_when_asked_for(tavern):
    entrants = crowd(tavern, 10)
    await hold(tavern, entrants[:8])
    assert len(tavern.messages()) == 6, "the bracket, the call and four boards"
    other = tavern.server.create_text_channel("fair")
    board = await hold(tavern, entrants + crowd(tavern, 3), where=other)
    assert len(tavern.messages(other)) == 2
    bout = await entrants[3].press(board, "Ready")
    assert not bout.is_private and "round of 16" in bout.text
    labels = list(board.options)
    await tavern.tom.choose(board, labels[-1])
    assert (await tavern.wren.choose(board, labels[-1])).confides("That bout is here")
    assert len(tavern.messages(other)) == 4
    await tavern.restart()
    assert len(tavern.messages(other)) == 4


@pytest.mark.slow
async def test_sixty_four_who_never_come_do_not_flood_the_channel(tavern):
    entrants = crowd(tavern, 64)
    await hold(tavern, entrants, game="darts", seats=64, fee=1)
    assert pinged_by(tavern, "round of 64") == {each.id for each in entrants}
    for _ in range(400):
        await tavern.wait(60)
    assert "is champion" in tavern.messages()[-2].text
    assert len(tavern.messages()) < 63, "fewer messages than bouts"


async def test_where_the_bot_cannot_post_players_fetch_their_own_bouts(tavern):
    cellar = tavern.channel_without(send_messages=False)
    for each in (tavern.gm, *guests(tavern)):
        tavern.allow_member(cellar, each, send_messages=True)
    board = await hold(tavern, guests(tavern)[:3], where=cellar, fee=10)
    await tavern.wait(200)
    await tavern.thrain.press(board, "Ready")
    assert "Concede" in (await tavern.tom.press(board, "Ready")).buttons


@pytest.mark.parametrize("unseen", [False, True])
async def test_deleting_its_channel_returns_every_fee(tavern, unseen):
    fair = tavern.server.create_text_channel("fair")
    await hold(tavern, guests(tavern), where=fair, fee=10)
    await tavern.delete(fair, unseen=unseen)
    assert await tavern.tom.balance() == "Tom has 100 mina"


async def test_a_void_that_reopens_it_in_a_deleted_channel_calls_it_off(tavern):
    fair = tavern.server.create_text_channel("fair")
    await hold(tavern, guests(tavern)[:3], where=fair, game="darts", fee=10)
    while not any("is champion" in each.text for each in tavern.messages(fair)):
        await tavern.wait(900)
    await tavern.delete(fair)
    await tavern.gm.press(await tavern.gm.slash("gm void", match=2, reason="a slip"), "Confirm")
    assert all("has 100 mina" in it for it in [await each.balance() for each in guests(tavern)])


async def test_its_name_stays_text_and_automod_does_not_stop_it(tavern):
    await hold(tavern, guests(tavern), name="@everyone [x](y)")
    assert all("[x](y)" not in each.text for each in tavern.messages())
    other = tavern.server.create_text_channel("fair")
    board = await hold(tavern, crowd(tavern, 16), name="Grog", where=other, start=False)
    tavern.fail("POST", "*/messages", 200000)
    await tavern.gm.press(board, "Start")
    assert "Grog" not in latest(tavern, "round of 16:", other).text


async def test_the_draw_can_be_checked_without_the_bot(tavern, tmp_path, capsys):
    tavern.bot.engine.roll = None
    board = await hold(tavern, guests(tavern), start=False)
    sealed = await tavern.tom.press(board, "The draw")
    await tavern.gm.press(board, "Start")
    draw = await tavern.tom.press(board, "The draw")
    receipt = await draw.download(draw.files[0])
    assert draw.confides("✅") and json.loads(receipt)["commitment"] in sealed.text
    (path := tmp_path / "receipt.json").write_bytes(receipt)
    verify(path)
    assert "all 3 dice of this draw" in capsys.readouterr().out


async def test_the_channel_hears_when_a_champion_is_uncrowned(tavern):
    board = await tavern.gm.slash("tournament", game="darts", name="The Cup")
    for guest in (tavern.tom, tavern.wren, tavern.brynja):
        await guest.press(board, "Enter")
    await tavern.gm.press(board, "Start")
    for _ in range(8):
        await tavern.wait(900)
    assert any("is champion" in each.text for each in tavern.messages())
    await tavern.gm.press(await tavern.gm.slash("gm void", match=2, reason="Bent dart"), "Confirm")
    assert any("its title are taken back" in each.text for each in tavern.messages())
