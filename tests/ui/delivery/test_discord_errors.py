"""Each way in which Discord can refuse, and what happens to the board and the stake."""

import sqlite3
from contextlib import closing

import pytest

from bot.engine.matches import moves
from bot.store.database import connections
from bot.ui import client
from bot.ui.delivery import reply

CALLBACK = ("POST", "/interactions/*/*/callback")
TOKEN_EDIT = ("PATCH", "/webhooks/*/*/messages/*")
EDIT = ("PATCH", "/channels/*/messages/*")
SEND = ("POST", "/channels/*/messages")


async def hand(scene, **options):
    """Brynja holds 18 against 17, and the next card is a 1."""
    scene.dice.load(10, 8, 10, 7, 1)
    return await scene.brynja.slash("blackjack", stake=10, **options)


async def unanswered_hand(scene):
    scene.dice.load(10, 8, 10, 7)
    await scene.brynja.actor.slash(scene.channel, "blackjack", stake=10)


def boards(scene):
    return [message for message in scene.messages() if "### 🃏" in message.text]


@pytest.mark.parametrize("code", [10062, 40060])
async def test_a_late_or_second_acknowledgement_redraws_through_the_channel(scene, code):
    board = await hand(scene)
    scene.fail(*CALLBACK, code)
    await scene.brynja.actor.click(board.sent, label="Hit")
    assert "10 + 8 + 1 = 19" in board.text


async def test_a_late_first_answer_is_posted_through_the_channel(scene):
    scene.fail(*CALLBACK, 10062, 404, times=2)
    await unanswered_hand(scene)
    await scene.tom.actor.slash(scene.channel, "pay", member=scene.wren.actor, amount=1)
    board, payment = scene.messages()
    assert "Hit" in board.buttons and "Tom pays Wren" in payment.text


@pytest.mark.parametrize("code", [50027, 10015])
async def test_an_expired_token_edits_through_the_channel(scene, code):
    board = await hand(scene)
    scene.fail(*TOKEN_EDIT, code, 401)
    await scene.wait(301)
    assert "wins 15 mina" in board.text and len(scene.requests("PATCH", "/channels/")) == 1


@pytest.mark.parametrize("code", [10008, 30046, 50083])
async def test_a_board_that_cannot_be_edited_is_posted_anew(scene, code):
    await hand(scene)
    scene.fail(*TOKEN_EDIT, code)
    scene.fail(*EDIT, code)
    await scene.wait(301)
    assert "wins 15 mina" in boards(scene)[1].text


async def test_a_deleted_board_comes_back(scene):
    scene.env.backend.delete_message(scene.channel.id, (await hand(scene)).id)
    await scene.wait(301)
    assert "wins 15 mina" in boards(scene)[0].text


@pytest.mark.parametrize("code", [10003, 10004, 160005, 50001, 50013])
async def test_when_the_place_is_gone_or_barred_publishing_stops_and_clocks_finish(scene, code):
    await scene.set("dealer_pace_seconds", 2)
    scene.dice.load(2, 2, 2, 3, 3, 3, 2, 2)
    await scene.brynja.slash("craps", stake=10)
    for request in (TOKEN_EDIT, EDIT, SEND):
        scene.fail(*request, code, 403, times=None)
    await scene.wait(2)
    attempts = len(scene.requests("PATCH"))
    await scene.restart()
    await scene.wait(3600)
    assert len(scene.requests("PATCH")) == attempts and scene.requests("POST", "/channels") == []
    assert await scene.brynja.balance() == "Brynja has 105 mina"


async def test_a_deleted_channel_loses_no_stake(scene):
    yard = scene.server.create_text_channel("yard")
    await scene.set("turn_seconds", 3600)
    await hand(scene, where=yard)
    scene.env.backend.delete_channel(yard.id)
    await scene.wait(3601)
    assert await scene.brynja.balance() == "Brynja has 105 mina"


@pytest.mark.parametrize(
    ("code", "permission"), [(50001, "View Channel"), (50013, "Send Messages")]
)
async def test_a_lost_permission_is_named_and_a_press_mends_the_board(
    scene, code, permission, caplog
):
    log = scene.server.create_text_channel("log")
    await scene.gm.slash("gm setup", log_channel=log)
    board = await hand(scene)
    for request in (TOKEN_EDIT, EDIT):
        scene.fail(*request, code, 403, times=None)
    await scene.wait(301)
    assert permission in caplog.text and f"Give me {permission}" in scene.messages(log)[-1].text
    assert (await scene.brynja.press(board, "Hit")).refuses("is over")
    assert "wins 15 mina" in board.text


async def test_the_board_is_complete_without_attach_files(scene):
    board = await hand(scene, where=scene.channel_without(attach_files=False))
    assert board.files == [] and "Brynja: 10 + 8 = 18" in board.text and "Hit" in board.buttons


async def test_pictures_are_dropped_when_discord_refuses_them(scene):
    board = await hand(scene)
    await scene.restart()
    await scene.wait(20)
    scene.fail(*EDIT, 50013, 403)
    await scene.wait(300)
    assert board.files == [] and "wins 15 mina" in board.text


async def test_automod_gets_the_same_again_without_the_users_text(scene):
    scene.fail(*CALLBACK, 200000)
    board = await hand(scene)
    scene.fail(*CALLBACK, 200000)
    payment = await scene.tom.slash("pay", member=scene.wren, amount=2, note="rude")
    assert "Player 1: 10 + 8" in board.text and "Brynja" not in board.text
    assert "2 mina" in payment.text and "rude" not in payment.text


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (503, 0)])
async def test_a_stake_whose_board_never_appears_is_refunded(scene, status, code):
    scene.fail(*CALLBACK, 10062, 404, times=2 if code else 1)
    scene.fail(*SEND, code, status, times=None)
    await unanswered_hand(scene)
    await scene.wait(200)
    assert await scene.brynja.balance() == "Brynja has 100 mina"


@pytest.mark.parametrize("failures", [2, None])
async def test_server_errors_are_retried_a_few_times_and_no_more(scene, failures):
    board = await hand(scene)
    scene.fail(*TOKEN_EDIT, 0, 503)
    scene.fail(*EDIT, 0, 503, times=failures)
    await scene.wait(86000)
    assert len(scene.requests("PATCH", "/channels/")) == (3 if failures else 4)
    assert ("wins 15 mina" in board.text) == bool(failures)


async def test_a_start_catches_up_a_board_that_missed_a_move(scene):
    board = await hand(scene)
    scene.fail(*CALLBACK, 0, 503)
    scene.fail(*EDIT, 0, 503)
    await scene.brynja.actor.click(board.sent, label="Stand")
    assert "wins 15" not in board.text
    await scene.restart()
    assert "wins 15 mina" in board.text


async def test_slow_work_is_acknowledged_first_and_keeps_its_privacy(scene, monkeypatch):
    monkeypatch.setattr(client, "CROWDED", 0)
    board = await hand(scene)
    assert scene.last_was_deferred and not board.is_private
    await scene.brynja.press(board, "Hit")
    assert scene.last_was_deferred and "= 19" in board.text
    assert (await scene.tom.slash("craps", stake=1)).refuses("5–10")
    challenge = await scene.tom.slash("splendarr", stake=1, opponent=scene.wren)
    assert challenge.stored.ping_user_ids == [scene.wren.id]
    assert [m.id for m in scene.messages() if not m.is_private] == [board.id, challenge.id]


async def test_a_large_upload_is_acknowledged_before_it_is_sent(scene, monkeypatch):
    await scene.brynja.slash("craps", stake=5)
    await scene.brynja.slash("verify", match=1)
    assert not scene.last_was_deferred
    monkeypatch.setattr(reply, "SLOW_UPLOAD_BYTES", 100)
    receipt = await scene.brynja.slash("verify", match=1)
    assert scene.last_was_deferred and receipt.is_private and receipt.files == ["receipt-1.json"]


async def test_a_locked_database_brings_an_apology_and_then_recovers(scene, monkeypatch, caplog):
    scene.expects_errors = True
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.3)
    await scene.restart()
    board = await hand(scene)
    with closing(sqlite3.connect(scene.config.database_address)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert (await scene.brynja.press(board, "Hit")).refuses("No mina is lost")
        await scene.wait(165)
        assert await scene.brynja.balance() == "Brynja has 90 mina"
    assert "database is locked" in caplog.text
    await scene.wait(200)  # past the old deadline: the clock was made fresh
    await scene.brynja.press(board, "Hit")
    assert "10 + 8 + 1 = 19" in board.text


async def test_a_full_disk_brings_an_apology_and_then_recovers(scene, caplog):
    scene.expects_errors = True

    async def allow_pages(count):
        pragma = f"PRAGMA max_page_count = {count}"
        await scene.bot.tavern.database.write(0, lambda c: c.exec_driver_sql(pragma).all())

    await allow_pages(1)
    paid = 0
    payment = {"member": scene.wren, "amount": 1, "note": "x" * 200}
    while not (answer := await scene.tom.slash("pay", **payment)).is_private:
        paid += 1
    assert "disk is full" in caplog.text and answer.refuses("cannot reach the ledger")
    await allow_pages(10**6)
    await scene.tom.slash("pay", member=scene.wren, amount=1)
    assert await scene.tom.balance() == f"Tom has {99 - paid} mina"


async def test_a_bug_behind_a_button_is_answered_logged_and_changes_nothing(scene, monkeypatch):
    scene.expects_errors = True
    board = await hand(scene)
    with monkeypatch.context() as patch:
        patch.setattr(moves, "saved", lambda match: 1 / 0)
        assert (await scene.brynja.press(board, "Stand")).refuses("something went wrong")
    assert await scene.brynja.balance() == "Brynja has 90 mina"


async def test_a_damaged_match_is_refunded_and_its_board_says_so(scene):
    scene.expects_errors = True
    board = await hand(scene)
    await scene.bot.tavern.database.write(
        0, lambda c: c.exec_driver_sql("UPDATE matches SET state = ''")
    )
    assert (await scene.brynja.press(board, "Hit")).refuses("is damaged")
    await scene.wait(301)
    assert "gets 10 mina back" in board.text
