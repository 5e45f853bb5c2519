import asyncio

import pytest

from bot.engine.core import confirmations
from bot.engine.matches import lobby, rematch
from bot.engine.matches.conceding import CONCEDING
from bot.engine.matches.refereeing import RULING
from bot.engine.moving_in import cast
from bot.engine.people import characters
from bot.errors import Refusal
from bot.store.queries.upkeep import DAY_SECONDS
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, WREN, guest
from tests.support.refusals import refused


async def lobby_of(inn, players):
    match = await inn.open(
        players[0], "wager", 10, seats=len(players), caption="A race", referee=WREN
    )
    for player in players[1:]:
        match = await inn.act(player, lobby.join, match.number)
    return match


@pytest.mark.parametrize("first", range(3))
async def test_two_rulings_and_a_concession_at_once_settle_once(inn, first):
    await lobby_of(inn, [BRYNJA, THRAIN])
    await inn.act(WREN, lobby.start, 1)
    presses = [
        (WREN, RULING, await inn.ask(WREN, RULING, 1, "0")),
        (GM, RULING, await inn.ask(GM, RULING, 1, "1")),
        (THRAIN, CONCEDING, await inn.ask(THRAIN, CONCEDING, 1)),
    ]
    at_once = [inn.confirm(*press) for press in (presses[first:] + presses[:first]) * 2]
    results = await asyncio.gather(*at_once, return_exceptions=True)
    (settled,) = [each for each in results if not isinstance(each, Refusal)]
    assert not isinstance(settled, confirmations.Asked)
    assert await inn.mina(BRYNJA, THRAIN) == [90 + each.returned / 100 for each in settled.players]
    assert sorted(await inn.mina(BRYNJA, THRAIN)) == [90, 110]


async def test_eight_play_and_the_crowd_shares_by_stake(inn):
    players = [guest(number) for number in range(8)]
    await lobby_of(inn, players)
    for backer, seat, stake in ((BRYNJA, 7, 1), (THRAIN, 7, 2), (TOM, 3, 7)):
        await inn.back(backer, 1, seat, stake)
    with refused("match_not_started"):
        await inn.ask(WREN, RULING, 1, "7")
    await inn.act(WREN, lobby.start, 1)
    with refused("not_a_legal_move"):
        await inn.ask(WREN, RULING, 1, "8")
    await inn.agree(WREN, RULING, 1, "7")
    assert await inn.mina(*players) == [90] * 7 + [170]
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [102.33, 104.67, 93]
    assert await inn.house() == 0


async def test_a_ruling_that_a_void_overtakes_does_nothing(inn):
    await lobby_of(inn, [BRYNJA, THRAIN])
    match = await inn.act(WREN, lobby.start, 1)
    asked = await inn.ask(WREN, RULING, 1, "0")
    await inn.void(match)
    with refused("match_void"):
        await inn.confirm(WREN, RULING, asked)
    assert await inn.mina(BRYNJA, THRAIN) == [100, 100]


async def test_no_gm_rules_on_a_game_that_the_bot_plays(inn):
    await inn.act(BRYNJA, lobby.start, (await inn.duel(start=False)).number)
    with refused("not_a_legal_move"):
        await inn.ask(GM, RULING, 1, "0")


async def test_one_clock_runs_from_the_opening_to_the_ruling(inn):
    opened = await inn.open(BRYNJA, "wager", 10, caption="A race", referee=WREN)
    assert opened.deadline == inn.now + 7 * DAY_SECONDS
    for user, press in ((THRAIN, lobby.join), (WREN, lobby.start)):
        inn.now += 3 * DAY_SECONDS
        match = await inn.act(user, press, opened.number)
        assert match.deadline == opened.deadline
    assert (await inn.run_out(match)).status == "cancelled"
    assert await inn.mina(BRYNJA, THRAIN) == [100, 100]


async def test_a_referees_name_does_not_outlive_a_character_who_was_given_away(inn):
    await inn.act(WREN, characters.create, "Hilda", None)
    match = await lobby_of(inn, [BRYNJA, THRAIN])
    await inn.act(WREN, characters.rename, "Old Hilda", None)
    await inn.act(WREN, characters.create, "Ylva", None)
    kept = await lobby_of(inn, [BRYNJA, THRAIN])
    await inn.act(GM, cast.give, "Old Hilda", TOM, WREN)
    await inn.forget(TOM)
    assert "Hilda" not in await inn.everything()
    assert (await inn.view_match(kept)).dealer.name == "Ylva"
    assert (await inn.act(WREN, lobby.start, match.number)).dealer.name == "Wren"


@pytest.mark.parametrize("forgotten", [BRYNJA, TOM])
async def test_a_title_is_erased_from_rematches_that_its_parties_were_not_in(inn, forgotten):
    match = await lobby_of(inn, [BRYNJA, THRAIN])
    await inn.back(TOM, match.number, 0, 1)
    await inn.act(BRYNJA, lobby.cancel, match.number)
    await inn.act(THRAIN, rematch.play_again, match.number)
    await inn.forget(forgotten)
    assert "A race" not in await inn.everything()


async def test_a_wager_that_fills_late_has_its_reminder_before_its_end(inn):
    opened = await inn.open(BRYNJA, "wager", 10, caption="A race")
    inn.now += 6 * DAY_SECONDS
    match = await inn.act(THRAIN, lobby.join, opened.number)
    assert (await inn.run_out(match)).status == "cancelled"


async def test_a_challenge_to_a_member_who_is_forgotten_is_declined(inn):
    match = await inn.open(BRYNJA, "wager", 10, caption="A race", seats=3, opponent=TOM)
    await inn.act(THRAIN, lobby.join, match.number)
    await inn.back(WREN, match.number, 0, 5)
    await inn.forget(TOM)
    assert await inn.mina(BRYNJA, THRAIN, WREN) == [100, 100, 100]


async def test_a_referee_who_is_given_the_rival_does_not_referee_the_rematch(inn):
    match = await inn.open(BRYNJA, "wager", 10, caption="A race", opponent=TOM, referee=WREN)
    await inn.act(TOM, lobby.decline, match.number)
    await inn.act(GM, cast.give, "Tom", WREN, TOM)
    again = await inn.act(BRYNJA, rematch.play_again, match.number)
    assert (await inn.act(WREN, lobby.join, again.number)).is_full
