"""Each way in which Discord can refuse, and what happens to the board and the stake."""

import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest

from bot.engine.core import subjects
from bot.engine.matches import moves
from bot.errors import StorageError
from bot.store.database import connections
from bot.ui.delivery import reply, rush
from tests.support.databases import needs_sqlite

CALLBACK = ("POST", "/interactions/*/*/callback")
TOKEN_EDIT = ("PATCH", "/webhooks/*/*/messages/*")
EDIT = ("PATCH", "/channels/*/messages/*")
SEND = ("POST", "/channels/*/messages")


async def hand(tavern, **options):
    """Brynja holds 18 against 17, and the next card is a 1."""
    tavern.dice.load(10, 8, 10, 7, 1)
    return await tavern.brynja.slash("blackjack", stake=10, **options)


async def unanswered_hand(tavern):
    tavern.dice.load(10, 8, 10, 7)
    await tavern.brynja.actor.slash(tavern.channel, "blackjack", stake=10)


def boards(tavern):
    return [message for message in tavern.messages() if "### 🃏" in message.text]


@pytest.mark.parametrize("code", [10062, 40060])
async def test_a_late_or_second_acknowledgement_redraws_through_the_channel(tavern, code):
    board = await hand(tavern)
    tavern.fail(*CALLBACK, code)
    await tavern.brynja.actor.click(board.sent, label="Hit")
    assert "10 + 8 + 1 = 19" in board.text


async def test_a_late_first_answer_is_posted_through_the_channel(tavern):
    tavern.fail(*CALLBACK, 10062, 404, times=2)
    await unanswered_hand(tavern)
    await tavern.tom.actor.slash(tavern.channel, "pay", member=tavern.wren.actor, amount=1)
    board, payment = tavern.messages()
    assert "Hit" in board.buttons and "Tom pays Wren" in payment.text


@pytest.mark.parametrize("code", [50027, 10015])
async def test_an_expired_token_edits_through_the_channel(tavern, code):
    board = await hand(tavern)
    tavern.fail(*TOKEN_EDIT, code, 401)
    await tavern.wait(301)
    assert "wins 15 mina" in board.text and len(tavern.requests("PATCH", "/channels/")) == 1


@pytest.mark.parametrize("code", [10008, 30046, 50083])
async def test_a_board_that_cannot_be_edited_is_posted_anew(tavern, code):
    await hand(tavern)
    tavern.fail(*TOKEN_EDIT, code)
    tavern.fail(*EDIT, code)
    await tavern.wait(301)
    assert "wins 15 mina" in boards(tavern)[1].text


async def test_a_deleted_board_comes_back(tavern):
    tavern.env.backend.delete_message(tavern.channel.id, (await hand(tavern)).id)
    await tavern.wait(301)
    assert "wins 15 mina" in boards(tavern)[0].text


@pytest.mark.parametrize("code", [10003, 10004, 160005, 50001, 50013])
async def test_when_the_place_is_gone_or_barred_publishing_stops_and_clocks_finish(tavern, code):
    await tavern.set("dealer_pace_seconds", 2)
    tavern.dice.load(2, 2, 2, 3, 3, 3, 2, 2)
    await tavern.brynja.slash("craps", stake=10)
    for request in (TOKEN_EDIT, EDIT, SEND):
        tavern.fail(*request, code, 403, times=None)
    await tavern.wait(2)
    attempts = len(tavern.requests("PATCH"))
    await tavern.restart()
    await tavern.wait(3600)
    assert len(tavern.requests("PATCH")) == attempts and tavern.requests("POST", "/channels") == []
    assert await tavern.brynja.balance() == "Brynja has 105 mina"


async def test_a_deleted_channel_loses_no_stake(tavern):
    yard = tavern.server.create_text_channel("yard")
    await tavern.set("turn_seconds", 3600)
    await hand(tavern, where=yard)
    tavern.env.backend.delete_channel(yard.id)
    await tavern.wait(3601)
    assert await tavern.brynja.balance() == "Brynja has 105 mina"


@pytest.mark.parametrize(
    ("code", "permission"), [(50001, "View Channel"), (50013, "Send Messages")]
)
async def test_a_lost_permission_is_named_and_a_press_mends_the_board(
    tavern, code, permission, caplog
):
    log = tavern.server.create_text_channel("log")
    await tavern.gm.slash("gm setup", log_channel=log)
    board = await hand(tavern)
    for request in (TOKEN_EDIT, EDIT):
        tavern.fail(*request, code, 403, times=None)
    await tavern.wait(301)
    assert permission in caplog.text and f"Give me {permission}" in tavern.messages(log)[-1].text
    assert (await tavern.brynja.press(board, "Hit")).refuses("match_finished")
    assert "wins 15 mina" in board.text


async def test_the_board_is_complete_without_attach_files(tavern):
    board = await hand(tavern, where=tavern.channel_without(attach_files=False))
    assert board.files == [] and "Brynja: 10 + 8 = 18" in board.text and "Hit" in board.buttons


async def test_pictures_are_dropped_when_discord_refuses_them(tavern):
    board = await hand(tavern)
    await tavern.restart()
    await tavern.wait(20)
    tavern.fail(*EDIT, 50013, 403)
    await tavern.wait(300)
    assert board.files == [] and "wins 15 mina" in board.text


async def test_automod_gets_the_same_again_without_the_users_text(tavern):
    tavern.fail(*CALLBACK, 200000)
    board = await hand(tavern)
    tavern.fail(*CALLBACK, 200000)
    payment = await tavern.tom.slash("pay", member=tavern.wren, amount=2, note="rude")
    assert "Player 1: 10 + 8" in board.text and "Brynja" not in board.text
    assert "2 mina" in payment.text and "rude" not in payment.text


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (503, 0)])
async def test_a_stake_whose_board_never_appears_is_refunded(tavern, status, code):
    tavern.fail(*CALLBACK, 10062, 404, times=2 if code else 1)
    tavern.fail(*SEND, code, status, times=None)
    await unanswered_hand(tavern)
    await tavern.wait(200)
    assert await tavern.brynja.balance() == "Brynja has 100 mina"


@pytest.mark.parametrize("failures", [2, None])
async def test_server_errors_are_retried_a_few_times_and_no_more(tavern, failures):
    board = await hand(tavern)
    tavern.fail(*TOKEN_EDIT, 0, 503)
    tavern.fail(*EDIT, 0, 503, times=failures)
    await tavern.wait(86000)
    assert len(tavern.requests("PATCH", "/channels/")) == (3 if failures else 4)
    assert ("wins 15 mina" in board.text) == bool(failures)


async def test_a_start_catches_up_a_board_that_missed_a_move(tavern):
    board = await hand(tavern)
    tavern.fail(*CALLBACK, 0, 503)
    tavern.fail(*EDIT, 0, 503)
    await tavern.brynja.actor.click(board.sent, label="Stand")
    assert "wins 15" not in board.text
    await tavern.restart()
    assert "wins 15 mina" in board.text


async def test_slow_work_is_acknowledged_first_and_keeps_its_privacy(tavern, monkeypatch):
    monkeypatch.setattr(rush, "MOST_UNACKNOWLEDGED", 0)
    board = await hand(tavern)
    assert tavern.last_was_deferred and not board.is_private
    await tavern.brynja.press(board, "Hit")
    assert tavern.last_was_deferred and "= 19" in board.text
    assert (await tavern.tom.slash("craps", stake=1)).confides("5–10")
    challenge = await tavern.tom.slash("splendarr", stake=1, opponent=tavern.wren)
    await tavern.wait(1)
    *cards, ping = [each for each in tavern.messages() if not each.is_private]
    assert [each.id for each in cards] == [board.id, challenge.id]
    assert ping.stored.ping_user_ids == [tavern.wren.id]


async def test_a_large_upload_is_acknowledged_before_it_is_sent(tavern, monkeypatch):
    await tavern.brynja.slash("craps", stake=5)
    await tavern.brynja.slash("verify", match=1)
    assert not tavern.last_was_deferred
    monkeypatch.setattr(reply, "SLOW_UPLOAD_BYTES", 100)
    receipt = await tavern.brynja.slash("verify", match=1)
    assert tavern.last_was_deferred and receipt.is_private and receipt.files == ["receipt-1.json"]


@needs_sqlite
async def test_a_locked_database_brings_an_apology_and_then_recovers(tavern, monkeypatch, caplog):
    tavern.expects_errors = True
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.3)
    await tavern.restart()
    board = await hand(tavern)
    with closing(sqlite3.connect(tavern.config.database_address)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert (await tavern.brynja.press(board, "Hit")).refuses("ledger_unreachable")
        await tavern.wait(165)
        assert await tavern.brynja.balance() == "Brynja has 90 mina"
    assert "database is locked" in caplog.text
    await tavern.wait(160)  # past the old deadline: the clock got its time back
    await tavern.brynja.press(board, "Hit")
    assert "10 + 8 + 1 = 19" in board.text


@needs_sqlite
async def test_a_full_disk_brings_an_apology_and_then_recovers(tavern, caplog):
    tavern.expects_errors = True

    async def allow_pages(count):
        pragma = f"PRAGMA max_page_count = {count}"
        await tavern.bot.engine.database.write(
            0, lambda scope: scope.connection.exec_driver_sql(pragma).all()
        )

    await allow_pages(1)
    paid = 0
    payment = {"member": tavern.wren, "amount": 1, "note": "x" * 200}
    while not (answer := await tavern.tom.slash("pay", **payment)).is_private:
        paid += 1
    assert "disk is full" in caplog.text and answer.refuses("ledger_unreachable")
    await allow_pages(10**6)
    await tavern.tom.slash("pay", member=tavern.wren, amount=1)
    assert await tavern.tom.balance() == f"Tom has {99 - paid} mina"


async def test_a_failure_after_the_commit_does_not_say_to_try_again(tavern, monkeypatch):
    tavern.expects_errors = True
    engine = tavern.bot.engine

    async def fail(*_):
        raise StorageError("the connection dropped")

    engine.listeners.append(lambda _: monkeypatch.setattr(engine.database, "read", fail))
    answer = await tavern.gm.slash("gm grant", member=tavern.wren, amount=1)
    assert answer.refuses("ledger_in_doubt")


async def test_a_board_is_recorded_once_the_database_is_back(tavern, monkeypatch):
    tavern.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(subjects, "mark_shown", Mock(side_effect=StorageError("read-only")))
        board = await hand(tavern)
    await tavern.wait(10)
    await tavern.restart()
    assert [each.id for each in tavern.messages()] == [board.id]


async def test_a_bug_behind_a_button_is_answered_logged_and_changes_nothing(tavern, monkeypatch):
    tavern.expects_errors = True
    board = await hand(tavern)
    with monkeypatch.context() as patch:
        patch.setattr(moves, "saved", lambda match: 1 / 0)
        assert (await tavern.brynja.press(board, "Stand")).refuses("went_wrong")
    assert await tavern.brynja.balance() == "Brynja has 90 mina"


async def test_a_damaged_match_is_refunded_and_its_board_says_so(tavern):
    tavern.expects_errors = True
    board = await hand(tavern)
    await tavern.bot.engine.database.write(
        0, lambda scope: scope.connection.exec_driver_sql("UPDATE matches SET state = ''")
    )
    assert (await tavern.brynja.press(board, "Hit")).refuses("match_damaged")
    await tavern.wait(301)
    assert "gets 10 mina back" in board.text
