"""The buttons, menus and forms that release 2 added, each pressed as it was recorded."""

import re
from pathlib import Path

import pytest
import pytest_asyncio

from bot.ui import button_ids
from tests.released.replay import (
    KEEPER,
    RELEASE_2,
    RELEASE_3,
    SECOND_EVENING,
    START,
    TOM,
    WREN,
    confirm_label,
    guest,
    mentions,
    posted,
    recorded,
    replaying,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

MESSAGES = recorded("messages.json", RELEASE_2)
POSTED = posted(RELEASE_2)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def replay(tmp_path_factory):
    async with replaying(SECOND_EVENING, tmp_path_factory.mktemp("evening")) as replay:
        yield replay


async def test_every_kind_of_id_is_pinned():
    """By a recording, or as a literal in one of these tests."""
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    in_recordings = [*POSTED.values(), *posted(RELEASE_3).values()]
    pinned = [*in_recordings, *re.findall(r'"(ale:[\w:-]+)"', tests)]
    kinds = {type(pressed) for each in pinned if (pressed := button_ids.parse(each))}
    assert kinds == set(button_ids.KINDS), "press each new kind in a test here"
    assert all(map(button_ids.parse, in_recordings))


async def test_a_profiles_buttons_are_answered(replay):
    keeper, message = replay.member(KEEPER), replay.tavern.plant({"Press": "ale:titles:3:0"})
    assert "Titles of" in (await keeper.press_stale(message, "ale:titles:3:0")).text
    assert "Craps" in (await keeper.press_stale(message, "ale:games-played:3:0")).text


async def test_each_help_button_opens_a_page_of_its_own(replay):
    topics = [each for name, each in POSTED.items() if name.startswith("help")]
    assert len({(await replay.press(TOM, each)).text for each in topics}) == len(topics) > 3


@pytest.mark.parametrize(
    ("name", "command", "options", "label"),
    [
        ("fine print", "rules", {"game": "craps"}, "Fine print"),
        ("explain", "gm rules", {}, "Explain each"),
    ],
)
async def test_a_button_for_more_detail_shows_what_todays_does(
    replay, name, command, options, label
):
    card = await replay.slash(KEEPER, command, **options)
    await replay.member(KEEPER).press(card, label)
    assert (await replay.press(KEEPER, POSTED[name])).text == card.text


@pytest.mark.parametrize(
    ("name", "user", "shown", "left_behind"),
    [
        ("story page", TOM, "2 of", "stakes"),
        ("characters page", guest(30), "Extra 29", "Extra 1"),
        ("unclaimed page", KEEPER, "Page 2", "Stranger 6"),
    ],
)
async def test_a_page_turns(replay, name, user, shown, left_behind):
    page = await replay.press(user, POSTED[name])
    assert mentions(page, shown) and not mentions(page, left_behind)


async def test_a_secret_move_is_played(replay):
    """No game of release 2 posts one, so this one is written by hand."""
    await replay.member(guest(16)).press_stale(
        replay.message_with(POSTED["secret"]), "ale:secret-move:3:1:6"
    )
    assert mentions(await replay.press(guest(16), POSTED["secret"]), "6 swords")


async def test_a_back_form_that_was_left_open_places_the_bet(replay):
    await replay.submit(guest(3), POSTED["back form"], POSTED["back form"], stake="9")
    assert [place[1:] for place in await replay.places(guest(3))] == [("crowd", 1, 9)]


@pytest.mark.parametrize(
    ("name", "first", "mina"), [("winner", 4, [90, 110]), ("draw", 6, [100, 100])]
)
async def test_a_referees_button_asks_first_and_then_settles(replay, name, first, mina):
    question = await replay.press(WREN, POSTED[name])
    assert await replay.mina(guest(first)) == 90
    await replay.member(WREN).press(question, confirm_label(question))
    assert [await replay.mina(guest(each)) for each in (first, first + 1)] == mina


async def test_a_tables_buttons_and_form_place_and_take_back_bets(replay):
    await replay.press(guest(20), POSTED["Take back"])
    await replay.press(guest(21), POSTED["Bet 20"])
    await replay.press(guest(22), POSTED["Other bet"])
    await replay.member(guest(22)).submit(stake="12")
    await replay.submit(guest(23), POSTED["bet form"], POSTED["bet form"], stake="13")
    assert [await replay.mina(guest(each)) for each in range(20, 24)] == [100, 80, 88, 87]


async def test_a_dealer_begins_the_round(replay):
    await replay.press(KEEPER, POSTED["Deal"], dice=[10, 11, 10, 8])
    assert [await replay.mina(each) for each in (guest(24), KEEPER)] == [105, 95]


async def test_claim_asks_a_gm_for_the_character_listed_under_that_username(replay):
    assert mentions(await replay.press(guest(31), POSTED["claim"]), "Hilda waits for a GM")


async def press_on_a_list(replay, custom_id):
    listing = await replay.slash(KEEPER, "gm character unclaimed")
    return await replay.member(KEEPER).press_stale(listing, custom_id) or listing


async def test_later_buttons_that_only_look_are_understood(replay):
    assert mentions(await press_on_a_list(replay, "ale:gm-tables:0"), "Open tables")
    assert mentions(await press_on_a_list(replay, "ale:look-back"), "Biggest win")


async def test_a_later_menu_of_an_imports_questions_is_understood(replay):
    listing = await replay.slash(KEEPER, "gm table list")
    answer = await replay.member(KEEPER).choose_stale(listing, "ale:gm-import-focus:1", "1")
    assert answer.refuses("preview_gone")


@pytest.mark.parametrize(
    ("custom_id", "refusal"),
    [
        ("ale:gm-import-answer:1:same:0", "preview_gone"),
        ("ale:gm-claims-matching:1", "no_matching_claims"),
        ("ale:gm-rows-left:1", "none_left_to_remove"),
        ("ale:gm-remove-rows-yes:1", "preview_gone"),
    ],
)
async def test_later_buttons_about_rosters_are_understood(replay, custom_id, refusal):
    assert (await press_on_a_list(replay, custom_id)).refuses(refusal)


@pytest.mark.parametrize(("place", "number"), [("", 1), ("call: ", 7)])
async def test_claims_are_approved_and_refused_from_the_list_or_the_log(replay, place, number):
    for answer in ("Approve", "Refuse"):
        await replay.press(KEEPER, POSTED[place + answer])
    told = [await replay.slash(guest(50 + each), "help") for each in (number, number + 1)]
    assert mentions(told[0], f"Stranger {number} is yours")
    assert mentions(told[1], f"did not get Stranger {number + 1}")


async def test_a_claimant_who_was_still_to_be_told_is_told(replay):
    assert mentions(await replay.slash(guest(59), "help"), "Stranger 9 is yours")


async def answer_both(replay, name, confirmer, canceller):
    await replay.confirm(confirmer, POSTED[f"{name}: Confirm"])
    await replay.press(canceller, POSTED[f"{name}: Cancel"])
    assert replay.message_with(POSTED[f"{name}: Cancel"]).buttons == {}


async def test_a_ruling_and_a_concession_are_confirmed_or_cancelled(replay):
    await answer_both(replay, "ruling", WREN, WREN)
    await answer_both(replay, "concession", guest(12), guest(14))
    assert [await replay.mina(guest(each)) for each in (8, 10, 13, 15)] == [110, 90, 110, 90]


async def test_a_retirement_is_confirmed_or_cancelled(replay):
    await answer_both(replay, "retirement", guest(40), guest(41))
    assert ["Sif" in await replay.cast(guest(each)) for each in (40, 41)] == [False, True]


async def test_a_break_is_confirmed_or_cancelled(replay):
    await answer_both(replay, "break", guest(42), guest(43))
    assert round(((await replay.data(guest(42)))["break_until"] - START) / 3600) == 1000
    await replay.slash(guest(43), "darts", stake=5)
    assert await replay.mina(guest(43)) == 95


async def test_a_rows_removal_is_confirmed_or_cancelled(replay):
    await answer_both(replay, "removal", KEEPER, KEEPER)
    listing = await replay.slash(KEEPER, "gm character unclaimed")
    assert [mentions(listing, f"Stranger {each}") for each in (3, 4)] == [False, True]


async def test_an_imports_preview_is_confirmed_as_shown_or_with_another_column(replay):
    await replay.confirm(KEEPER, POSTED["import: Confirm"])
    menu, keeper = POSTED["import menu"], replay.member(KEEPER)
    (option,) = [each["option"] for each in MESSAGES if "option" in each]
    preview = replay.message_with(menu)
    await keeper.choose_stale(preview, menu, option)
    await keeper.press(preview, confirm_label(preview))
    assert [await replay.mina(guest(each)) for each in (44, 45)] == [2, 70]


# A new kind of button has a line here until a recording has it.
BY_HAND = (
    "ale:gm-tills:0",
    "ale:rename-instead:1:2",
    "ale:match-rules:1:play",
    "ale:table-rules:1",
    "ale:gm-remove-game-yes:1",
)


async def test_buttons_that_no_recording_has_are_known(replay):
    for pressed in BY_HAND:
        answer = await replay.member(TOM).press_stale(
            replay.message_with(POSTED["secret"]), pressed
        )
        assert answer.is_private and not answer.refuses("unknown_button")
