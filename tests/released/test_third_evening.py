"""The buttons, menus and forms that release 3 added, each pressed as it was recorded."""

import re
from decimal import Decimal

import pytest
import pytest_asyncio

from bot.cli import main
from tests.released.evening import ANVIL, guests
from tests.released.replay import (
    BRYNJA,
    KEEPER,
    RELEASE_3,
    THIRD_EVENING,
    THRAIN,
    TOM,
    guest,
    mentions,
    posted,
    replaying,
)
from tests.support.cards import card_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

POSTED, OPTIONS = posted(RELEASE_3), posted(RELEASE_3, "options")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def replay(tmp_path_factory):
    async with replaying(THIRD_EVENING, tmp_path_factory.mktemp("evening")) as replay:
        yield replay


async def choose(replay, user, name):
    message = replay.message_with(POSTED[name])
    return await replay.member(user).choose_stale(message, POSTED[name], OPTIONS[name]) or message


async def answer_both(replay, name, confirmer, canceller):
    """An old preview may be answered with a fresh one, as for `Replay.confirm`."""
    await replay.press(canceller, POSTED[f"{name}: no"])
    assert replay.message_with(POSTED[f"{name}: no"]).buttons == {}
    await replay.confirm(confirmer, POSTED[f"{name}: yes"])


async def purses(replay, users):
    return [await replay.mina(user) for user in users]


async def till(replay):
    screen = await replay.slash(BRYNJA, "tavern show", tavern=ANVIL)
    return Decimal(re.search(r"([\d,.]+) mina", screen.text)[1].replace(",", ""))


@pytest.mark.parametrize("name", ["draw", "own-game"])
async def test_a_receipt_verifies(name):
    assert main(["verify", str(RELEASE_3 / f"receipt-{name}.json")]) == 0


@pytest.mark.parametrize(
    ("name", "user", "shown"),
    [
        ("Card", TOM, "bust: 1"),
        ("Statement", BRYNJA, "Candles"),
        ("back to the tavern", BRYNJA, ANVIL),
        ("Wages", KEEPER, "Wages from the mint"),
        ("The draw", TOM, "The draw for The Open"),
    ],
)
async def test_a_button_that_only_looks_shows_its_own_page(replay, name, user, shown):
    assert shown in (await replay.press(user, POSTED[name])).text


async def test_the_menu_of_own_games_gives_the_rules(replay):
    assert mentions(await choose(replay, TOM, "rules menu"), "Pig")


async def test_a_bet_is_picked_by_a_button_or_a_menu(replay):
    await replay.press(guest(100), POSTED["bet on"])
    await choose(replay, guest(101), "bet menu")
    wagers = [(await replay.data(user))["wagers"] for user in guests(100, 2)]
    assert [(it["bet"], it["stake"]) for (it,) in wagers] == [("Seven", 1000), ("Heart", 1000)]


async def test_a_move_of_an_own_game_is_played(replay):
    await replay.press(guest(12), POSTED["own move"], dice=[1])
    assert await purses(replay, guests(12, 2)) == [90, 110]


async def test_a_die_that_is_picked_is_thrown_again(replay):
    replay.tavern.dice.load(5)
    await choose(replay, guest(10), "pick")
    ((match, *_),) = await replay.places(guest(10))
    assert await replay.faces(match) == [1, 1, 2, 3, 4, 6, 5]


async def test_a_card_is_confirmed_or_cancelled(replay):
    await answer_both(replay, "game", KEEPER, KEEPER)
    games = await replay.member(TOM).suggest("play", "game", "")
    assert "Bones" in games and "Round the Well" not in games


async def test_a_card_is_edited_in_a_new_form_or_one_that_was_left_open(replay):
    await replay.press(KEEPER, POSTED["edit card"])
    assert "name: Arm Wrestling" in str(replay.tavern.requests("POST", "callback")[-1].json)
    form, card = POSTED["card form"], card_of("contest", "2d6", name="Knuckles")
    await replay.submit(KEEPER, form, form, card=card)
    assert (
        mentions(preview := replay.message_with(form), "Knuckles") and "Confirm" in preview.buttons
    )


async def test_a_dealer_holds_their_clock_or_comes_back(replay):
    assert not (await replay.press(KEEPER, POSTED["Hold"])).is_private
    assert (await replay.press(KEEPER, POSTED["Hold"])).refuses("held_already")
    board = replay.message_with(POSTED["I'm back"])
    assert not (await replay.press(KEEPER, POSTED["I'm back"])).is_private
    assert mentions(board, "Keeper deals") and "I'm back" not in board.buttons


async def test_an_opening_is_cancelled(replay):
    assert mentions(await replay.slash(KEEPER, "gm table list"), "Darts")
    await replay.press(KEEPER, POSTED["opening"])
    assert not mentions(await replay.slash(KEEPER, "gm table list"), "Darts")


async def test_a_taverns_button_opens_its_form(replay):
    before = await till(replay)
    await replay.press(BRYNJA, POSTED["Pay in"])
    await replay.member(BRYNJA).submit(amount="4")
    assert await till(replay) == before + 4
    await replay.press(BRYNJA, POSTED["edit dealer"])
    assert mentions(await replay.member(BRYNJA).submit(name="Ysolde"), "Ysolde")


async def test_a_taverns_forms_that_were_left_open_are_read(replay):
    await replay.submit(BRYNJA, *[POSTED["menu form"]] * 2, item="Eel pie", price="3.5")
    assert "Eel pie" in await replay.member(TOM).suggest("menu", "item", "")
    await replay.submit(BRYNJA, *[POSTED["dealer form"]] * 2, name="Orla")
    assert mentions(await replay.slash(guest(103), "darts", stake=0), "Orla")


async def test_an_order_is_picked_and_served_or_cancelled(replay):
    await replay.member(guest(30)).press(await choose(replay, guest(30), "menu"), "Order")
    await answer_both(replay, "order", guest(31), guest(32))
    assert await purses(replay, guests(30, 3)) == [98, 98, 100]


async def test_a_taverns_closing_is_confirmed_or_cancelled(replay):
    await answer_both(replay, "closing", KEEPER, KEEPER)
    assert await purses(replay, guests(33, 2)) == [100, 60]


async def test_a_wage_is_collected_once_in_its_days(replay):
    before = await replay.mina(THRAIN)
    await replay.press(guest(40), POSTED["Collect"])
    await replay.slash(THRAIN, "stipend")
    assert await purses(replay, [guest(40), THRAIN]) == [103, before]


async def test_a_wage_is_ended_from_its_menu(replay):
    first, second = (replay.member(user, roles=[replay.gm_role]) for user in guests(104, 2))
    await first.slash("stipend")
    await choose(replay, KEEPER, "wage menu")
    await second.slash("stipend")
    assert await purses(replay, guests(104, 2)) == [108, 103]


async def test_a_tournament_is_entered_and_left(replay):
    await replay.press(guest(106), POSTED["Enter"])
    await replay.press(guest(50), POSTED["Withdraw"])
    assert await purses(replay, [guest(106), guest(50)]) == [90, 100]


async def test_a_draw_is_made(replay):
    await replay.press(KEEPER, POSTED["Start"])
    assert sum([len(await replay.places(user)) for user in guests(53, 3)]) == 2  # one has a bye


async def test_bouts_are_watched_and_begun(replay):
    assert mentions(await choose(replay, TOM, "bout menu"), "That bout is here")
    for user in guests(57, 3):
        await replay.press(user, POSTED["Ready"])
    assert "Throw" in replay.message_with(POSTED["Ready"]).buttons
    for user in guests(57, 3):
        await replay.press(user, POSTED["my bout"])
    bouts = [each for each in replay.tavern.messages() if mentions(each, "The Plate")]
    assert sum("Throw" in each.buttons for each in bouts) == 2


@pytest.mark.parametrize("name", ["call off", "entrant menu"])
async def test_a_gm_is_asked_before_a_tournament_is_upset(replay, name):
    asked = await (
        choose(replay, KEEPER, name) if name in OPTIONS else replay.press(KEEPER, POSTED[name])
    )
    assert mentions(asked, "The Plate") and "Confirm" in asked.buttons


async def test_a_forfeit_is_confirmed_or_cancelled(replay):
    await answer_both(replay, "forfeit", KEEPER, KEEPER)
    entrants = [(await replay.data(user))["entrants"] for user in guests(60, 2)]
    assert [it["withdrew"] is not None for (it,) in entrants] == [True, False]


async def test_calling_off_is_confirmed_or_cancelled(replay):
    await answer_both(replay, "calling off", KEEPER, KEEPER)
    assert await purses(replay, [guest(64), guest(67)]) == [100, 90]


async def test_matching_claims_are_approved(replay):
    await replay.press(KEEPER, POSTED["Approve all matching"])
    assert mentions(await replay.slash(guest(70), "help"), "Hilda is yours")


async def test_an_imports_questions_are_answered_for_all_or_for_one(replay):
    keeper = replay.member(KEEPER)
    await keeper.press(await replay.press(KEEPER, POSTED["import answer"]), "Confirm")
    preview = await choose(replay, KEEPER, "import focus")
    for label in ("Set to the sheet", "Leave them", "Confirm"):
        await keeper.press(preview, label)
    assert await purses(replay, guests(80, 4)) == [70, 70, 99, 70]


async def test_a_season_is_closed_or_not(replay):
    await answer_both(replay, "season", KEEPER, KEEPER)
    assert mentions(await replay.slash(guest(84), "profile"), "May")
    assert mentions(await replay.slash(TOM, "leaderboard", season="Spring"), "Spring")
