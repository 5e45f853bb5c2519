"""From the draw to the prizes."""

import asyncio

import pytest

from bot.engine.core import outbox
from bot.engine.matches import lobby, recap, refereeing, rematch
from bot.engine.tournaments import bouts, entering, organising
from bot.games.bracket import FINAL
from bot.games.game import DRAW
from bot.store.records.matches import Status
from tests.support.inn import BRYNJA, CHANNEL, GM, TOM, WREN, guest
from tests.support.refusals import refused
from tests.support.tournaments import Cup

SEMI_FINALS = (2, 3)


async def test_five_enter_at_ten_and_the_organiser_adds_twenty_five(inn):
    cup = await Cup.started(inn, 5, fee=10, prize=2500, split="60/30/10")
    shown = await cup.play_out()
    assert len(shown.matches) == 4
    assert list(shown.prizes.values()) == [4500, 2250, 375, 375]
    assert await cup.purses() == [135, 112.5, 93.75, 93.75, 90]
    assert await inn.sql("SELECT name FROM titles") == [("The Autumn Cup",)]
    (crowning,) = (await inn.read(recap.recap_of, CHANNEL, 1)).crownings
    assert (crowning.tournament, crowning.entrants, crowning.prize) == ("The Autumn Cup", 5, 4500)


@pytest.mark.parametrize(
    ("split", "prizes"), [("100", [3001]), ("70/30", [2101, 900]), ("60/30/10", [1801, 900, 300])]
)
async def test_three_share_the_whole_pot(inn, split, prizes):
    cup = await Cup.started(inn, 3, fee=10, prize=1, split=split)
    assert list((await cup.play_out()).prizes.values()) == prizes


async def test_a_bout_begins_when_both_are_ready(inn):
    cup = await Cup.started(inn, 4)
    match = await cup.match(2)
    assert match.awaited == (guest(0).id, guest(3).id)
    assert (await inn.act(guest(0), lobby.ready, match.number)).awaited == (guest(3).id,)
    for user, kind in [(guest(0), "ready_already"), (guest(1), "ready_is_for_players")]:
        with refused(kind):
            await inn.act(user, lobby.ready, match.number)
    await inn.act(guest(3), entering.come_to_bout, cup.number)
    assert (await cup.match(2)).status == Status.PLAYING


@pytest.mark.parametrize("press", [lobby.leave, lobby.cancel, lobby.start, lobby.play_dealer])
async def test_a_bouts_seats_are_fixed(inn, press):
    cup = await Cup.started(inn, 4)
    with refused("seats_are_fixed"):
        await inn.act(guest(0), press, (await cup.match(2)).number)


async def test_a_bout_is_not_played_again_for_fun(inn):
    match = await (await Cup.started(inn, 4)).play(2)
    with refused("rematch_not_yours"):
        await inn.act(guest(0), rematch.play_again, match.number)


@pytest.mark.parametrize("game", ["darts", "splendarr"])
async def test_the_clock_plays_it_all_if_nobody_comes(inn, game):
    cup = await Cup.started(inn, 3, game, fee=10)
    while (shown := await cup.shown()).is_open:
        await inn.idle_to_the_end(await cup.match(shown.bracket.to_play[0]))
    assert sorted(await cup.purses()) == [90, 90, 120]


async def test_two_bouts_that_finish_at_once_open_the_next_once(inn):
    cup = await Cup.started(inn, 4)
    one, other = [await cup.begin(bout) for bout in SEMI_FINALS]
    await asyncio.gather(inn.move(guest(3), one, "concede"), inn.move(guest(2), other, "concede"))
    assert await inn.sql("SELECT count(*) FROM matches") == [(3,)]
    assert [news.bouts for news in await inn.empty_outbox(outbox.BOUTS_CALLED) if news] == [[FINAL]]


async def test_bouts_do_not_count_against_a_members_five_matches(inn):
    for _ in range(5):
        await inn.open(guest(0), "darts", 0)
    await Cup.started(inn, 4)
    for _ in range(5):
        await inn.open(guest(1), "darts", 0)
    with refused("too_many_matches"):
        await inn.open(guest(1), "darts", 0)


async def test_a_forfeit_refunds_the_crowd_and_keeps_the_place_reached(inn):
    cup = await Cup.started(inn, 4, fee=10, split="60/30/10")
    await inn.back(BRYNJA, (await cup.match(2)).number, 0, 7)
    await cup.withdraw(guest(0))
    assert await inn.mina(BRYNJA) == 100
    assert (await cup.match(2)).remark.kind == "bout_forfeited"
    await cup.withdraw(guest(3))
    await cup.play(3)
    assert await cup.purses() == [92, 114, 92, 102]
    with refused("tournament_is_over"):
        await cup.withdraw(guest(1))


async def test_a_loser_cannot_withdraw_to_save_a_backer_but_a_gm_can_do_it(inn):
    cup = await Cup.started(inn, 4, "wager")
    number = (await cup.match(2)).number
    await inn.back(BRYNJA, number, 0, 7)
    await inn.back(TOM, number, 1, 7)
    await cup.begin(2)
    for leave in (cup.withdraw, inn.forget):
        with refused("crowd_awaits_bout"):
            await leave(guest(0))
    await inn.agree(GM, entering.WITHDRAWING, cup.number, 0)
    assert await inn.mina(BRYNJA, TOM) == [100, 100]


async def test_somebody_who_is_out_has_nothing_to_come_to_or_withdraw_from(inn):
    cup = await Cup.started(inn, 4)
    await cup.play(2)
    for press in (entering.come_to_bout, entering.withdraw):
        with refused("out_of_tournament"):
            await inn.act(guest(3), press, cup.number)
    with refused("bout_not_called"):
        await inn.act(guest(0), entering.come_to_bout, cup.number)


async def test_a_gm_calls_it_off_in_the_middle_and_everything_goes_back(inn):
    cup = await Cup.started(inn, 4, fee=10, prize=500)
    await cup.play(2)
    await inn.back(BRYNJA, (await cup.match(3)).number, 0, 7)
    await cup.cancel()
    assert [*await inn.mina(GM, BRYNJA), *await cup.purses()] == [100] * 6


async def test_officials_back_no_bout_and_an_entrant_rules_on_none(inn):
    cup = await Cup.open(inn, 3, "wager", organiser=WREN, referee=BRYNJA)
    await cup.enter(GM)
    inn.dice.load(1, 1, 1)
    await inn.act(WREN, organising.start, cup.number)
    match = await cup.match(3)
    for official in (WREN, BRYNJA):
        with refused("officials_cannot_back"):
            await inn.back(official, match.number, 0, 5)
    await inn.act(BRYNJA, lobby.start, match.number)
    with refused("entrant_cannot_rule"):
        await inn.ask(GM, refereeing.RULING, match.number, "0")
    await cup.rule(3, "1", BRYNJA)
    assert (await cup.shown()).bracket.winner(3) == 2


async def test_a_tie_is_played_again_but_not_for_ever(inn):
    cup = await Cup.started(inn, 3, "wager")
    for _ in range(bouts.MOST_TIES):
        assert (await cup.shown()).bracket.to_play == [3]
        await cup.begin(3)
        await cup.rule(3, DRAW)
    assert (await cup.shown()).bracket.winner(3) == 1


@pytest.mark.parametrize("has_begun", [False, True])
async def test_a_refereed_bout_that_goes_undecided_calls_it_all_off(inn, has_begun):
    cup = await Cup.started(inn, 4, "wager", fee=10)
    await inn.run_out(await (cup.begin(2) if has_begun else cup.match(2)))
    assert (await cup.shown()).remark.kind == "bout_undecided"
    assert await cup.purses() == [100] * 4
    assert not (await cup.match(3)).is_open
