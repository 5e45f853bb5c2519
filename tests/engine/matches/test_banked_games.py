import asyncio

import pytest

from bot.engine.economy import payments, purses
from bot.engine.matches import crowd, lobby, moves, rematch
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.tables import opening
from bot.errors import Refusal, Repeated
from bot.games import BUILT_IN
from bot.money import MOST_MINA
from tests.support.dice import totals
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, guest
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("rolls", "purse"),
    [([11], 105), ([12], 90), ([4, 11, 2, 4], 105), ([4, 5, 6, 8], 90), ([9, 7], 90)],
)
async def test_craps_worked_examples(inn, rolls, purse):
    inn.dice.load(*totals(*rolls))
    match = await inn.open(BRYNJA, "craps", 10)
    assert [sum(pair) for pair in match.view.rolls] == rolls
    assert (match.status, await inn.mina(BRYNJA)) == ("finished", purse)


@pytest.mark.parametrize(
    ("cards", "moves", "purse"),
    [
        ([10, 11, 9, 9], [], 105),
        ([11, 11, 11, 11], [], 90),
        ([2, 3, 10, 7, 4, 5, 6], ["double", "hit", "stand"], 105),
        ([10, 9, 10, 6, 3], ["stand"], 100),
        ([10, 5, 10, 6, 6, 1], ["double"], 90),
    ],
)
async def test_blackjack_worked_examples(inn, cards, moves, purse):
    inn.dice.load(*cards)
    match = await inn.open(BRYNJA, "blackjack", 10)
    for move in moves:
        match = await inn.move(BRYNJA, match, move)
    assert sorted(match.view.hands[0] + match.view.dealer) == sorted(cards)
    assert (match.status, await inn.mina(BRYNJA)) == ("finished", purse)


@pytest.mark.parametrize(("stake", "paid"), [(5, 750), (7, 1050), (9, 1350)])
async def test_a_win_is_never_rounded(inn, stake, paid):
    inn.dice.load(*totals(7))
    assert (await inn.open(BRYNJA, "craps", stake)).players[0].returned == paid


async def test_house_rules_apply_and_an_open_match_keeps_its_own(inn):
    inn.dice.load(10, 9, 10, 8)
    match = await inn.open(BRYNJA, "blackjack", 10)
    await inn.set(
        blackjack__payout=2.5, blackjack__ties="dealer", craps__point_rolls=1, starting_mina=50
    )
    await inn.move(BRYNJA, match, "stand")
    inn.dice.load(10, 11, 2, 2, *(10, 11, 11, 10), *totals(4, 5))
    await inn.open(THRAIN, "blackjack", 10)
    await inn.open(TOM, "blackjack", 10)
    await inn.open(TOM, "craps", 10)
    assert await inn.mina(BRYNJA, THRAIN, TOM) == [105, 65, 30]


@pytest.mark.parametrize("game", ["craps", "blackjack"])
async def test_stakes_outside_the_limits_are_refused_with_the_limits(inn, game):
    for stake in (-5, 0, 4, 11, 2**53 - 1):
        with refused("stake_out_of_range", "A stake here is 5–10 mina"):
            await inn.open(BRYNJA, game, stake)
    await inn.act(GM, opening.open_table, game)
    for stake in (9, 21):
        with refused("stake_out_of_range", "A stake here is 10–20 mina"):
            await inn.open(BRYNJA, game, stake)
    assert (await inn.open(BRYNJA, game, 20)).number == 1


async def test_a_table_covers_one_game_in_one_channel_until_it_closes(inn):
    await inn.set(tables_only=True)
    await inn.act(GM, opening.open_table, "craps", minutes=5)
    match = await inn.open(BRYNJA, "craps", 20, seats=2)
    with refused("no_table_anywhere"):
        await inn.open(BRYNJA, "blackjack", 10)
    with refused("no_table_here"):
        await inn.engine.act(inn.actor(BRYNJA, channel=5), open_match, MatchRequest("craps", 10))
    inn.now += 300
    with refused("no_table_anywhere"):
        await inn.open(BRYNJA, "craps", 20)
    assert (await inn.act(THRAIN, lobby.join, match.number, None, 15)).status == "finished"


async def test_six_guests_bet_their_own_stakes_on_the_same_dice(inn):
    inn.dice.load(*totals(7))
    match = await inn.open(guest(0), "craps", 5, seats=6)
    for number in range(1, 6):
        match = await inn.act(guest(number), lobby.join, match.number, None, 5 + number)
    assert await inn.mina(*map(guest, range(6))) == [102.5, 103, 103.5, 104, 104.5, 105]


async def test_those_behind_a_guest_who_leaves_move_up(inn):
    number = (await inn.open(BRYNJA, "blackjack", 5, seats=4)).number
    for user, use_case in [
        (THRAIN, lobby.join),
        (TOM, lobby.join),
        (THRAIN, lobby.leave),
        (THRAIN, lobby.join),
    ]:
        await inn.act(user, use_case, number)
    match = await inn.act(BRYNJA, lobby.start, number)
    assert [(p.seat, p.person.name) for p in match.players] == [
        (0, "Brynja"),
        (1, "Tom"),
        (2, "Thráin"),
    ]


async def test_of_200_concurrent_bets_from_a_purse_that_covers_one_exactly_one_lands(inn):
    await inn.give(BRYNJA, -90)
    bets = [inn.open(BRYNJA, "craps", 10, seats=2) for _ in range(200)]
    results = await asyncio.gather(*bets, return_exceptions=True)
    assert sum("stake_not_covered" in str(result) for result in results) == 199
    assert await inn.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_of_50_withdrawals_of_a_whole_purse_during_another_write_one_succeeds(inn):
    other = inn.open(TOM, "craps", 10)
    payouts = [inn.act(BRYNJA, payments.pay, THRAIN, 10000) for _ in range(50)]
    results = await asyncio.gather(other, *payouts, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 49
    assert await inn.mina(BRYNJA, THRAIN) == [0, 200]


async def test_a_double_press_or_a_double_delivery_draws_one_card(inn):
    inn.dice.load(1, 1, 10, 7, 1, 1)
    match = await inn.open(BRYNJA, "blackjack", 10)
    first = inn.actor(BRYNJA)
    presses = [
        inn.engine.act(actor, moves.move, 1, match.prompt, "hit")
        for actor in (first, first, inn.actor(BRYNJA))
    ]
    results = await asyncio.gather(*presses, return_exceptions=True)
    assert [type(result) for result in results[1:]] == [Repeated, Refusal]
    assert (await inn.view_match(match)).view.hands == ((1, 1, 1),)


async def test_mina_received_mid_hand_survives_a_bust(inn):
    await inn.give(BRYNJA, -90)
    inn.dice.load(10, 10, 10, 7, 10)
    match = await inn.open(BRYNJA, "blackjack", 10)
    await inn.act(THRAIN, payments.pay, BRYNJA, 100)
    await inn.move(BRYNJA, match, "hit")
    assert await inn.mina(BRYNJA) == 1


async def test_staked_mina_cannot_be_spent_again(inn):
    darts, duel = await inn.open(THRAIN, "darts", 10), await inn.duel(start=False)
    await inn.give(TOM, -90)
    await inn.open(TOM, "craps", 10, seats=2)
    for attempt in [
        (payments.pay, THRAIN, 1),
        (lobby.join, darts.number),
        (crowd.back, duel.number, 0, 1, duel.lineup),
    ]:
        with refused(
            "not_covered" if attempt[0] is payments.pay else "stake_not_covered", "has 0 mina"
        ):
            await inn.act(TOM, *attempt)


async def test_a_full_purse_refuses_a_payment_whole_but_never_loses_a_win(inn):
    await inn.give(BRYNJA, MOST_MINA - 101)
    with refused("purse_full", "can take only 1 mina more"):
        await inn.act(THRAIN, payments.pay, BRYNJA, 200)
    await inn.move(THRAIN, await inn.duel(100), "concede")
    assert await inn.mina(BRYNJA, THRAIN) == [MOST_MINA + 99, 0]


async def test_a_members_open_matches_are_capped(inn):
    for _ in range(5):
        await inn.open(BRYNJA, "darts", 0)
    with refused("too_many_matches", "in 5 matches already: #1, #2"):
        await inn.open(BRYNJA, "craps", 5)
    await inn.act(BRYNJA, lobby.cancel, 3)
    assert (await inn.open(BRYNJA, "craps", 5)).number == 6


async def test_servers_are_isolated(inn):
    inn.dice.load(2, 2, 2, 2)
    here = await inn.open(BRYNJA, "blackjack", 10)
    elsewhere = SERVER + 1
    with refused("no_such_match"):
        await inn.engine.act(inn.actor(BRYNJA, elsewhere), moves.move, 1, here.prompt, "hit")
    there = await inn.engine.act(inn.actor(BRYNJA, elsewhere), open_match, MatchRequest("darts", 3))
    holdings = await inn.engine.read(elsewhere, purses.holdings, BRYNJA)
    assert (there.number, holdings.in_use.balance, await inn.mina(BRYNJA)) == (1, 9700, 90)


@pytest.mark.parametrize("name", BUILT_IN)
async def test_the_engine_refuses_every_move_that_a_game_does_not_list(inn, name):
    if BUILT_IN[name].has_tables:
        await inn.act(GM, opening.open_table, name, dealer=TOM)
    referee = TOM if BUILT_IN[name].has_referee else None
    match = await inn.open(BRYNJA, name, 10, seats=2, referee=referee)
    match = await inn.act(THRAIN, lobby.join, match.number)
    match = match if match.view else await inn.act(referee or BRYNJA, lobby.start, match.number)
    users = {0: BRYNJA, 1: THRAIN, -1: TOM, None: GM}
    every_move = {"roll", "hit", "draw", "throw", "3", "8", "stones", "toss", "concede", ""}
    for _ in range(8):
        if not match.is_open:
            break
        for seat, user in users.items():
            for move in every_move - set(match.moves.get(seat, ())):
                with pytest.raises(Refusal):
                    await inn.move(user, match, move)
        assert await inn.view_match(match) == match
        seat = match.on_turn[0]
        match = await inn.move(users[seat], match, match.moves[seat][0])


async def test_play_again_works_once_and_only_for_players(inn):
    match = await inn.open(BRYNJA, "craps", 7)
    with refused("rematch_not_yours"):
        await inn.act(THRAIN, rematch.play_again, match.number)
    assert (await inn.act(BRYNJA, rematch.play_again, match.number)).players[0].stake == 700
    with refused("rematch_used"):
        await inn.act(BRYNJA, rematch.play_again, match.number)
