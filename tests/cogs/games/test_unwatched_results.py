"""A result that nobody is watching for calls its players, and a wager calls its GMs."""

from bot.engine.core import outbox
from bot.engine.matches import lobby
from bot.engine.matches.refereeing import RULING
from bot.money import Currency
from bot.ui.card import length
from bot.ui.cards.letters import letter_for
from tests.support.inn import GM, guest

DAY = 86400


async def wager(tavern, **options):
    board = await tavern.brynja.slash("wager", title="Arm *wrestling*", stake=10, **options)
    await tavern.thrain.press(board, "Join")
    await tavern.tom.fill(board, "Back Thráin", stake="3")
    await options.get("referee", tavern.brynja).press(board, "Begin")
    return board


def last_line(tavern, channel=None):
    line = [each for each in tavern.messages(channel) if not each.is_private][-1]
    return line.text, set(line.stored.ping_user_ids)


async def test_a_ruling_two_days_later_pings_everybody_with_a_stake(tavern):
    board = await wager(tavern, referee=tavern.wren)
    await tavern.wait(2 * DAY)
    await tavern.wren.press(await tavern.wren.press(board, "Thráin wins"), "Confirm")
    text, pinged = last_line(tavern)
    assert text.startswith("🤝 Wager #1 “Arm \\*wrestling\\*”: Wren rules that Thráin wins.")
    assert f"Thráin <@{tavern.thrain.id}> +10" in text and text.endswith(f"{board.id})")
    assert pinged == {tavern.brynja.id, tavern.thrain.id, tavern.tom.id}


async def test_whoever_concedes_is_not_pinged_for_it(tavern):
    board = await wager(tavern, referee=tavern.wren)
    await tavern.brynja.press(await tavern.brynja.press(board, "Concede"), "Confirm")
    assert last_line(tavern)[1] == {tavern.thrain.id, tavern.tom.id}


async def test_a_decline_pings_the_challenger(tavern):
    board = await tavern.brynja.slash("darts", stake=10, opponent=tavern.thrain)
    await tavern.thrain.press(board, "Decline")
    text, pinged = last_line(tavern)
    assert "declined by Thráin. Stakes back to Brynja" in text and pinged == {tavern.brynja.id}


async def test_a_refund_by_the_clock_pings_even_after_an_outage_and_a_failed_send(tavern):
    await wager(tavern, referee=tavern.wren)
    await tavern.wait(4 * DAY)
    await tavern.restart(down_seconds=DAY)
    tavern.fail("POST", "/channels/*/messages", 0, status=503)
    await tavern.wait(3 * DAY + 60)
    text, pinged = last_line(tavern)
    assert "Nobody ruled in time" in text and len(pinged) == 3


async def test_cancelling_ones_own_empty_lobby_tells_nobody(tavern):
    board = await tavern.brynja.slash("darts", stake=10)
    await tavern.tom.say("Not tonight.")
    await tavern.brynja.press(board, "Cancel")
    assert last_line(tavern)[0] == "Not tonight."


async def test_bets_that_a_closing_table_hands_back_are_told_of(tavern):
    board = await tavern.gm.slash("gm table open", game="craps", dealer=tavern.wren, minutes=1)
    await tavern.tom.press(board, "Bet 10")
    await tavern.wait(61)
    (line,) = [each for each in tavern.messages() if each.stored.ping_user_ids]
    assert "The table closed before it began. Stakes back to Tom" in line.text


async def test_a_large_crowd_is_pinged_whole_in_messages_that_fit(inn):
    users = [guest(number)._replace(name=f"{number}{'*' * 40}") for number in range(130)]
    match = await inn.open(users[0], "wager", 10, seats=8, caption="_" * 100)
    await inn.mark_shown(match)
    for user in users[1:8]:
        await inn.act(user, lobby.join, match.number)
    for number, user in enumerate(users[8:]):
        await inn.back(user, match.number, number % 2, 1)
    await inn.act(users[0], lobby.start, match.number)
    await inn.agree(GM, RULING, match.number, "0")
    letters = [
        letter_for(outbox.RESULT, each, Currency(), names=True)
        for each in await inn.empty_outbox(outbox.RESULT)
    ]
    assert [user for each in letters for user in each.pings] == [each.id for each in users]
    assert all(length(each.content) <= 2000 and len(each.pings) <= 100 for each in letters)
    assert all(f"<@{user}>" in each.content for each in letters for user in each.pings)


async def test_a_wager_with_no_referee_tells_the_gms_and_is_in_their_resume(tavern):
    role, log = tavern.server.create_role("GM"), tavern.server.create_text_channel("log")
    await tavern.gm.slash("gm setup", role=role, log_channel=log)
    await wager(tavern, referee=tavern.wren)
    board = await wager(tavern)
    asked = [each for each in tavern.messages(log) if "waits for a GM" in each.text]
    assert [each.text.split(" has")[0] for each in asked] == [f"<@&{role.id}> Wager #2"]
    assert asked[0].text.endswith(str(board.id))
    assert tavern.requests("POST", str(log.id))[-1].json["allowed_mentions"]["roles"] == [role.id]

    elsewhere = await tavern.gm.slash("resume", log)
    assert elsewhere.confides("Wager #2") and "#1" not in elsewhere.text
    assert (await tavern.add("Pip").slash("resume")).refuses("nothing_to_resume")
    await tavern.wait(3.6 * DAY)
    assert sum("waits for a GM" in each.text for each in tavern.messages(log)) == 2


async def test_with_no_log_the_gms_are_told_beneath_the_board(tavern):
    await wager(tavern)
    assert last_line(tavern)[0].startswith("GMs: Wager #1 has begun, and waits for a GM to rule.")


async def test_two_members_cannot_ping_the_gms_with_wager_after_wager(tavern):
    role, log = tavern.server.create_role("GM"), tavern.server.create_text_channel("log")
    await tavern.gm.slash("gm setup", role=role, log_channel=log)
    for pause in (0, 0, 0, 601):
        await tavern.wait(pause)
        board = await tavern.tom.slash("wager", title="Staring", stake=0)
        await tavern.wren.press(board, "Join")
        await tavern.wren.press(board, "Begin")
        await tavern.wren.press(await tavern.wren.press(board, "Concede"), "Confirm")
    asked = [each.text for each in tavern.messages(log) if "waits for a GM" in each.text]
    assert [f"<@&{role.id}>" in each for each in asked] == [True, False, False, True]
