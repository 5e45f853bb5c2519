"""The buttons that the evening left in its channel, each pressed on the message that had it."""

import pytest
import pytest_asyncio

from tests.released.replay import (
    EVENING,
    KEEPER,
    TOM,
    WREN,
    confirm_label,
    downloaded_json,
    guest,
    mentions,
    recorded,
    replaying,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

LAST_MATCH = 34


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def replay(tmp_path_factory):
    async with replaying(EVENING, tmp_path_factory.mktemp("evening")) as replay:
        yield replay


async def test_double_draws_two_cards_and_redraws_the_posted_board(replay):
    await replay.press(guest(3), "ale:move:17:2:double", dice=[1, 7])
    assert mentions(replay.message_with("ale:move:17:2:double"), "27")
    assert await replay.faces(17) == [10, 9, 10, 8, 1, 7]


async def test_stand_wins_with_the_hand_as_dealt(replay):
    await replay.press(guest(4), "ale:move:18:2:stand")
    assert await replay.mina(guest(4)) == 105


@pytest.mark.parametrize(
    ("custom_id", "match", "rolled"),
    [
        ("ale:move:28:3:draw", 28, [6]),
        ("ale:move:29:3:stone", 29, [4]),
        ("ale:move:30:3:toss", 30, [2] * 9 + [1] * 5),
    ],
)
async def test_a_dealers_move_rolls_its_dice_in_its_match(replay, custom_id, match, rolled):
    await replay.press(WREN, custom_id, dice=rolled)
    assert (await replay.faces(match))[-len(rolled) :] == rolled


@pytest.mark.parametrize(
    ("custom_id", "secret", "player", "laid"),
    [
        ("ale:move:31:1:0", "ale:secret:31", 25, "0 swords"),
        ("ale:move:32:1:1", "ale:secret:32", 27, "1 sword"),
        ("ale:move:33:1:2", "ale:secret:33", 29, "2 swords"),
        ("ale:move:34:1:3", "ale:secret:34", 31, "3 swords"),
        ("ale:move:31:1:4", "ale:secret:31", 26, "4 swords"),
        ("ale:move:32:1:5", "ale:secret:32", 28, "5 swords"),
        ("ale:move:33:1:6", "ale:secret:33", 30, "6 swords"),
        ("ale:move:34:1:7", "ale:secret:34", 32, "7 swords"),
    ],
)
async def test_a_number_lays_that_many_swords(replay, custom_id, secret, player, laid):
    await replay.press(guest(player), custom_id)
    answer = await replay.press(guest(player), secret)
    assert answer.is_private and mentions(answer, laid)


async def test_leave_gives_up_the_seat_and_the_lobby_stays(replay):
    await replay.press(guest(6), "ale:leave:19")
    assert [await replay.mina(guest(each)) for each in (5, 6)] == [90, 100]


async def test_start_begins_the_match(replay):
    await replay.press(guest(7), "ale:start:20", dice=[4, 15])
    assert await replay.faces(20) == [4, 15]


async def test_cancel_refunds_the_lobby(replay):
    await replay.press(guest(9), "ale:cancel:21")
    assert await replay.mina(guest(9)) == 100


async def test_house_begins_a_match_against_the_dealer(replay):
    await replay.press(guest(10), "ale:house:22", dice=[18, 2])
    assert await replay.faces(22) == [18, 2]


async def test_decline_refunds_the_challenger(replay):
    await replay.press(guest(12), "ale:decline:23")
    assert await replay.mina(guest(11)) == 100


@pytest.mark.parametrize(("custom_id", "side"), [("ale:join:27:0", 0), ("ale:join:27:1", 1)])
async def test_join_takes_a_seat_on_its_side(replay, custom_id, side):
    await replay.press(guest(100 + side), custom_id)
    assert await replay.places(guest(100 + side)) == [(27, "seat", side, 10)]


async def test_concede_asks_first(replay):
    question = await replay.press(guest(13), "ale:concede:24")
    assert await replay.mina(guest(14)) == 90
    await replay.member(guest(13)).press(question, confirm_label(question))
    assert await replay.mina(guest(14)) == 110


async def test_a_question_about_conceding_has_expired(replay):
    assert (await replay.press(guest(15), "ale:concede-yes:25")).refuses("unknown_button")
    assert await replay.mina(guest(16)) == 90


async def test_again_plays_the_same_game_for_the_same_stake(replay):
    await replay.press(guest(0), "ale:again:14", dice=[5, 6])
    _, (match, *place) = sorted(await replay.places(guest(0)))
    assert match > LAST_MATCH and place == ["seat", 0, 10]
    assert await replay.mina(guest(0)) == 110


@pytest.mark.parametrize(
    ("custom_id", "name"),
    [
        ("ale:receipt:1", "receipt-1.json"),
        ("ale:receipt:2", "receipt-2.json"),
        ("ale:receipt:3", "receipt-3.json"),
        ("ale:receipt:4", "receipt-4.json"),
    ],
)
async def test_receipt_gives_the_same_file(replay, custom_id, name):
    assert await downloaded_json(await replay.press(TOM, custom_id)) == recorded(name)


async def test_cancelled_and_voided_matches_keep_their_receipts(replay):
    for custom_id, match, game in [
        ("ale:receipt:5", 5, "craps"),
        ("ale:receipt:6", 6, "blackjack"),
        ("ale:receipt:7", 7, "darts"),
        ("ale:receipt:8", 8, "splendarr"),
        ("ale:receipt:9", 9, "craps"),
        ("ale:receipt:10", 10, "blackjack"),
        ("ale:receipt:11", 11, "darts"),
        ("ale:receipt:12", 12, "splendarr"),
    ]:
        receipt = await downloaded_json(await replay.press(TOM, custom_id))
        assert (receipt["match"], receipt["game"]) == (match, game)


async def test_a_forgotten_members_match_is_shown_without_them(replay):
    answer = await replay.press(TOM, "ale:receipt:13")
    assert mentions(answer, "13") and not mentions(answer, "Guest 43")
    assert await replay.data(guest(43)) is None


async def test_play_on_a_tables_card_asks_for_a_stake_within_its_high_limits(replay):
    await replay.press(guest(102), "ale:table:craps:43")
    replay.tavern.dice.load(3, 4)
    await replay.member(guest(102)).submit(stake="20")
    assert await replay.mina(guest(102)) == 110


@pytest.mark.parametrize(("player", "luck"), [(103, ""), (104, "a red moon")])
async def test_a_table_form_that_was_left_open_plays(replay, player, luck):
    replay.tavern.dice.loaded.clear()
    replay.tavern.dice.load(3, 4)
    await replay.submit(
        guest(player), "ale:table-form:craps:43", "ale:table:craps:43", stake="16", luck=luck
    )
    assert await replay.mina(guest(player)) == 108


@pytest.mark.parametrize(
    ("custom_id", "game"),
    [
        ("ale:rules:craps", "craps"),
        ("ale:rules:blackjack", "blackjack"),
        ("ale:rules:darts", "darts"),
        ("ale:rules:splendarr", "splendarr"),
    ],
)
async def test_rules_shows_that_games_rules(replay, custom_id, game):
    answer = await replay.press(TOM, custom_id)
    assert answer.text == (await replay.slash(TOM, "rules", game=game)).text


@pytest.mark.parametrize(
    ("custom_id", "user", "shown", "left_behind"),
    [
        ("ale:history:10:70:older", guest(33), "errand 12", "errand 13"),
        ("ale:history:10:69:newer", guest(33), "errand 13", "errand 12"),
        ("ale:gm-history:10:70:older", KEEPER, "errand 12", "errand 13"),
        ("ale:gm-history:10:69:newer", KEEPER, "errand 13", "errand 12"),
        ("ale:gm-log:37", KEEPER, "errand 20", "errand 21"),
    ],
)
async def test_a_page_turns_from_where_it_was(replay, custom_id, user, shown, left_behind):
    page = await replay.press(user, custom_id)
    assert mentions(page, shown) and not mentions(page, left_behind)


async def test_a_question_about_a_break_has_expired(replay):
    assert (await replay.press(guest(34), "ale:break-yes:1000")).refuses("unknown_button")
    await replay.slash(guest(34), "darts", stake=5)
    assert await replay.mina(guest(34)) == 95


@pytest.mark.parametrize(
    ("custom_id", "player", "before", "after"),
    [
        ("ale:gm-void-yes:1593540995973120231", 1, 105, 100),
        ("ale:gm-undo-yes:1593540995973120237", 36, 130, 100),
        ("ale:gm-import-yes:1593540995973120244", 38, 100, 250.5),
    ],
)
async def test_confirming_a_gms_preview_moves_the_mina(replay, custom_id, player, before, after):
    assert await replay.mina(guest(player)) == before
    await replay.confirm(KEEPER, custom_id)
    assert await replay.mina(guest(player)) == after


@pytest.mark.parametrize(
    ("cancel", "confirm", "user", "player", "mina"),
    [
        (
            "ale:gm-void-no:1593540995973120233",
            "ale:gm-void-yes:1593540995973120233",
            KEEPER,
            2,
            105,
        ),
        (
            "ale:gm-undo-no:1593540995973120241",
            "ale:gm-undo-yes:1593540995973120241",
            KEEPER,
            37,
            130,
        ),
        (
            "ale:gm-import-no:1593540995973120247",
            "ale:gm-import-yes:1593540995973120247",
            KEEPER,
            39,
            100,
        ),
        (
            "ale:forget-no:1593540995973120251",
            "ale:forget-yes:1593540995973120251",
            guest(41),
            41,
            100,
        ),
    ],
)
async def test_a_cancelled_preview_cannot_be_confirmed(replay, cancel, confirm, user, player, mina):
    await replay.press(user, cancel)
    assert confirm_label(replay.message_with(cancel)) is None
    await replay.press(user, confirm)
    assert await replay.mina(guest(player)) == mina
