import pytest

from bot.engine.core import confirmations, outbox
from bot.engine.honours import standings
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.honours.seasons import CLOSING
from bot.engine.moving_in import cast
from bot.errors import Refusal
from tests.support.honours import profile_of, record_of, throw, titles_of
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN

WINS, WINNINGS = ("most wins", "Winter"), ("most winnings", "Winter")


async def ranked(inn, by, season=None):
    board = await inn.read(leaderboard, by, season)
    return {person.name: figure for person, figure in board.leaders}


async def hide(inn, user):
    await inn.act(GM, cast.set_hidden, user, None, True, None)


async def test_closing_gives_titles_that_ties_share_and_starts_afresh(inn):
    for user in (BRYNJA, BRYNJA, THRAIN, THRAIN):
        await throw(inn, user)
    for user in (BRYNJA, THRAIN):
        await throw(inn, user, wins=False)
    await throw(inn, TOM, 10)
    purses = await ranked(inn, "richest")
    await inn.agree(GM, CLOSING, "Winter")
    held = [await titles_of(inn, each) for each in (BRYNJA, THRAIN, TOM)]
    assert held == [[WINS], [WINS], [WINNINGS]]
    assert [await ranked(inn, by) for by in ("wins", "winnings", "craps")] == [{}, {}, {}]
    assert await ranked(inn, "richest") == purses
    await throw(inn, TOM)
    assert await ranked(inn, "wins") == {"Tom": 1}
    assert await ranked(inn, "wins", "WINTER") == {"Brynja": 2, "Thráin": 2, "Tom": 1}
    assert await record_of(inn, TOM) == {"craps": (2, 0)}
    await inn.agree(GM, CLOSING, "Spring")
    assert await ranked(inn, "titles") == {"Tom": 3, "Brynja": 1, "Thráin": 1}
    assert await ranked(inn, "titles", "Spring") == {"Tom": 2}


async def test_the_hidden_and_forgotten_are_passed_over_and_a_loss_earns_nothing(inn):
    for user in (WREN, WREN, TOM, TOM, BRYNJA):
        await throw(inn, user)
    await throw(inn, BRYNJA, wins=False)
    await hide(inn, WREN)
    await inn.forget(TOM)
    await inn.agree(GM, CLOSING, "Winter")
    assert await titles_of(inn, BRYNJA) == [WINS]
    assert len(await inn.sql("SELECT * FROM titles")) == 1


async def test_the_post_names_nobody_who_is_hidden_or_forgotten_before_it_leaves(inn):
    for user in (WREN, TOM, BRYNJA):
        await throw(inn, user)
    await inn.agree(GM, CLOSING, "Winter")
    await hide(inn, WREN)
    await inn.forget(TOM)
    (post,) = await inn.empty_outbox(outbox.SEASON)
    assert [[person.name for person in each.named] for each in post.leaders] == [["Brynja"]] * 2


async def test_a_void_corrects_its_own_season_whose_titles_follow(inn):
    cheat = await throw(inn, TOM, 10)
    await throw(inn, BRYNJA)
    await inn.agree(GM, CLOSING, "Winter")
    closed_at = inn.now
    await throw(inn, TOM)  # in the same instant
    inn.now += 60
    correction = await inn.void(cheat)
    assert [each.kind for each in correction.advice] == ["void_reaches_season"]
    assert await ranked(inn, "winnings", "Winter") == {"Brynja": 250}
    assert await ranked(inn, "winnings") == {"Tom": 250}
    assert await titles_of(inn, TOM) == [] and await titles_of(inn, BRYNJA) == [WINS, WINNINGS]
    assert {each.at for each in (await profile_of(inn, BRYNJA)).titles} == {closed_at}


async def test_a_holder_who_is_hidden_loses_no_title_to_anothers_void(inn):
    await throw(inn, BRYNJA)
    other = await throw(inn, TOM, wins=False)
    await inn.agree(GM, CLOSING, "Winter")
    await hide(inn, BRYNJA)
    await inn.void(other)
    assert await titles_of(inn, BRYNJA) == [WINS, WINNINGS]


async def test_gains_go_to_the_season_of_their_time_and_are_no_wins(inn):
    await throw(inn, BRYNJA)
    number, began = (await profile_of(inn, BRYNJA)).character.id, inn.now
    await inn.agree(GM, CLOSING, "Winter")
    inn.now += 60
    await inn.engine.write(SERVER, standings.add_gains, "darts", [(number, 7)], began)
    await inn.engine.write(SERVER, standings.add_gains, "darts", [(number, -9)], inn.now)
    assert await ranked(inn, "darts", "Winter") == {"Brynja": 7}
    assert await ranked(inn, "darts") == {"Brynja": -9}
    assert await record_of(inn, BRYNJA) == {"craps": (1, 0)}


async def test_play_holds_up_a_confirm_only_if_it_changes_who_leads(inn):
    await throw(inn, BRYNJA)
    asked = await inn.ask(GM, CLOSING, "Winter")
    await throw(inn, TOM, 10)
    await throw(inn, TOM, 10)
    asked = await inn.confirm(GM, CLOSING, asked)
    await throw(inn, TOM, 10)
    assert not isinstance(await inn.confirm(GM, CLOSING, asked), confirmations.Asked)


async def test_a_double_tap_or_a_second_preview_closes_one_season(inn):
    await throw(inn, BRYNJA)
    first, second = [await inn.ask(GM, CLOSING, name) for name in ("Winter", "Spring")]
    await inn.confirm(GM, CLOSING, first)
    for asked, why in ((first, "preview_gone"), (second, "season_is_empty")):
        with pytest.raises(Refusal, match=why):
            await inn.confirm(GM, CLOSING, asked)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("wіnter ", "season_name_taken"),
        ("\u200d", "name_invisible"),
        ("x" * 33, "too_long"),
        ("Spring", "season_is_empty"),
    ],
)
async def test_a_season_needs_a_name_of_its_own_and_a_result_that_stands(inn, name, why):
    await throw(inn, BRYNJA)
    await inn.agree(GM, CLOSING, "Winter")
    await inn.void(await throw(inn, BRYNJA))
    with pytest.raises(Refusal, match=why):
        await inn.ask(GM, CLOSING, name)
