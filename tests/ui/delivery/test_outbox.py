"""Whatever must be said in a channel outlasts Discord's failures, and is said once, in order."""

import pytest

from tests.support.dice import totals

SEND = ("POST", "/channels/*/messages")
DAY = 86400


def said(tavern, channel=None):
    return [each.text for each in tavern.messages(channel) if not (each.is_private or each.buttons)]


def board_of(tavern):
    return [each for each in tavern.messages() if not each.is_private and each.buttons][-1]


@pytest.fixture
async def darts(tavern):
    """By post, with Tom to throw."""
    tavern.dice.load(20, 1, 17, 4)
    await tavern.wren.press(await tavern.tom.slash("darts", stake=5, seats=2, pace="posts"), "Join")


@pytest.fixture
async def log(tavern):
    log = tavern.server.create_text_channel("log")
    await tavern.gm.slash("gm setup", log_channel=log)
    return log


async def end_a_shift(tavern, **failure):
    board = await tavern.gm.slash("table deal", game="craps")
    tavern.dice.load(*totals(7))
    await tavern.brynja.press(board, "Bet 10")
    await tavern.gm.press(board, "Roll")
    tavern.fail(*SEND, **failure)
    await tavern.gm.slash("table leave", game="craps")


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_line_survives_a_503_with_its_ping_and_the_board_follows(tavern, darts, restarts):
    tavern.fail(*SEND, code=0, status=503)
    await tavern.tom.press(board_of(tavern), "Throw")
    assert len(said(tavern)) == 1 and "Wren to play" in board_of(tavern).text
    await (tavern.restart() if restarts else tavern.wait(10))
    await tavern.wait(600)
    _, line, board = tavern.messages()
    assert "Tom throws 17" in line.text and set(line.stored.ping_user_ids) == {tavern.wren.id}
    assert "Throw" in board.buttons


async def test_late_lines_keep_their_order_and_call_only_whoever_is_awaited_now(tavern, darts):
    tavern.fail(*SEND, code=0, status=503, times=2)
    await tavern.tom.press(board_of(tavern), "Throw")
    await tavern.wren.press(board_of(tavern), "Throw")
    await tavern.wait(10)
    assert said(tavern)[1:] == [
        "Darts #1: Tom throws 17: inner ring, +3, for 3.",
        f"Darts #1: Wren throws 4: outer ring, +1, for 1.\nOver to Tom <@{tavern.tom.id}>.",
    ]


async def test_a_line_that_automod_refuses_goes_without_names_and_still_pings(tavern, darts):
    tavern.fail(*SEND, code=200000)
    await tavern.tom.press(board_of(tavern), "Throw")
    assert said(tavern)[-1] == (
        "Darts #1: Player 1 throws 17: inner ring, +3, for 3.\n"
        f"Over to Player 2 <@{tavern.wren.id}>."
    )


@pytest.mark.parametrize(("failures", "pings"), [(1, 1), (4, 0)])
async def test_a_reminder_is_tried_again_for_as_long_as_it_is_true(tavern, failures, pings):
    tavern.dice.load(10, 8, 10, 7)
    await tavern.brynja.slash("blackjack", stake=10)
    tavern.fail(*SEND, code=0, status=503, times=failures)
    await tavern.wait(299)
    assert len(said(tavern)) == pings
    await tavern.wait(3600)
    assert said(tavern) == [] and await tavern.brynja.balance() == "Brynja has 105 mina"


@pytest.mark.parametrize("failures", [0, 2])
async def test_a_ping_follows_its_board_down_and_links_to_it(tavern, failures):
    await tavern.set("pace", "posts")
    await tavern.gm.slash("table deal", game="craps")
    tavern.dice.load(*totals(4, 4))
    for member, label in ((tavern.brynja, "Bet 10"), (tavern.gm, "Roll"), (tavern.tom, "Bet 10")):
        await member.press(board_of(tavern), label)
        await tavern.wait(1)
    if failures:
        tavern.fail(*SEND, code=0, status=503, times=failures)
    await tavern.gm.press(board_of(tavern), "Roll")
    await tavern.wait(1)
    await tavern.wait(60)
    *_, board, ping = tavern.messages()
    assert "Bet 10" in board.buttons and ping.text.endswith(f"/{board.id}")


async def test_a_message_that_cannot_be_worded_holds_up_nothing(tavern):
    tavern.expects_errors = True
    await end_a_shift(tavern, code=0, status=503)
    await tavern.sql("UPDATE outbox SET detail = replace(detail, 'shift_cut', 'unheard_of')")
    await tavern.gm.slash("table deal", game="darts")
    await tavern.gm.slash("table leave", game="darts")
    assert "shift at the Darts table" in said(tavern)[-1]


async def test_a_summary_survives_a_503(tavern):
    await end_a_shift(tavern, code=0, status=503)
    assert "shift" not in str(said(tavern))
    await tavern.wait(DAY)
    assert str(said(tavern)).count("Biggest winner: Brynja") == 1


async def test_a_summary_that_automod_refuses_goes_without_names(tavern):
    await end_a_shift(tavern, code=200000)
    assert "Biggest winner: A guest, up 5" in said(tavern)[-1] and "Keeper" not in said(tavern)[-1]


async def test_a_summary_that_waits_is_discarded_when_somebody_in_it_is_forgotten(tavern):
    await end_a_shift(tavern, code=0, status=503)
    await tavern.brynja.press(await tavern.brynja.slash("privacy forget"), "Confirm")
    await tavern.wait(DAY)
    assert "shift" not in str(said(tavern))


async def test_what_could_not_be_sent_for_a_day_is_dropped(tavern):
    await end_a_shift(tavern, code=0, status=503)
    await tavern.restart(down_seconds=DAY + 1)
    await tavern.wait(DAY)
    assert "shift" not in str(said(tavern))


async def test_the_log_is_in_order_after_a_503_and_the_gm_is_not_troubled(tavern, log):
    tavern.fail(*SEND, code=0, status=503, times=4)
    for amount in (1, 2):
        assert (
            "Granted" in (await tavern.gm.slash("gm grant", member=tavern.tom, amount=amount)).text
        )
    await tavern.wait(600)
    assert [each[:9] for each in said(tavern, log)[1:]] == ["Granted 1", "Granted 2"]


async def test_an_entry_that_automod_refuses_is_still_pointed_to(tavern, log):
    tavern.fail(*SEND, code=200000)
    await tavern.gm.slash("gm grant", member=tavern.tom, amount=1, reason="a rude word")
    assert "Entry 2" in said(tavern, log)[-1] and "rude" not in said(tavern, log)[-1]


async def test_a_correction_that_waits_is_posted_without_a_name_erased_since(tavern, log):
    await tavern.gm.slash("gm grant", member=tavern.tom, amount=50)
    await tavern.gm.slash("gm take", member=tavern.tom, amount=130)
    asked = await tavern.gm.slash("gm undo", entry=2, reason="a slip")
    tavern.fail(*SEND, code=0, status=503, times=2)
    await tavern.gm.press(asked, "Confirm")
    await tavern.tom.press(await tavern.tom.slash("privacy forget"), "Confirm")
    await tavern.wait(600)
    post = said(tavern, log)[-1]
    assert "A forgotten guest: 30 more is already gone" in post and "Tom" not in post


@pytest.fixture
async def claim_post(tavern, log):
    file = "cast.csv", b"Character,Player,Mina\nHilda,sigrun,5"
    await tavern.gm.press(await tavern.gm.slash("gm import", file=file), "Confirm")
    await tavern.tom.slash("character claim", name="Hilda")
    return tavern.messages(log)[-1]


async def test_a_claims_answer_is_logged_though_its_post_cannot_be_edited(tavern, log, claim_post):
    tavern.fail("POST", "/interactions/*/*/callback", code=10062, status=404)
    await tavern.gm.actor.click(claim_post.sent, custom_id=claim_post.buttons["Approve"])
    assert str(said(tavern, log)).count("Approved a claim") == 1


async def test_a_gm_is_not_told_of_an_earlier_entrys_refusal(tavern, claim_post):
    tavern.fail(*SEND, code=50013, status=403)
    assert (await tavern.gm.slash("gm grant", member=tavern.tom, amount=1)).refuses("log_refused")
    await tavern.gm.press(claim_post, "Approve")
    assert "Approved a claim" in claim_post.text and not tavern.gm.last.followups


async def test_a_damaged_message_holds_up_nothing(tavern, log):
    tavern.expects_errors = True
    tavern.fail(*SEND, code=0, status=503, times=2)
    await tavern.gm.slash("gm grant", member=tavern.tom, amount=1)
    await tavern.sql("UPDATE outbox SET detail = '{}'")
    await tavern.gm.slash("gm grant", member=tavern.tom, amount=2)
    await tavern.wait(600)
    assert [each[:9] for each in said(tavern, log)[1:]] == ["Granted 2"]
