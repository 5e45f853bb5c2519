import asyncio

import pytest

from bot.engine import confirmations
from bot.engine.matches import crowd, lobby
from bot.engine.matches.conceding import CONCEDING
from bot.engine.matches.refereeing import RULING
from bot.errors import Refusal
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
        await inn.act(backer, crowd.back, 1, seat, stake)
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
