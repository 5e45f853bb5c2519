import pytest

from bot.engine.matches import lobby, moves, receipts, rematch
from bot.engine.matches.view import view_match
from bot.engine.people import characters
from bot.engine.tables import opening
from tests.support.dice import reds
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, WREN, guest
from tests.support.refusals import refused


async def one_round(inn, match):
    inn.dice.load(*reds(3))
    await inn.move(BRYNJA, match, 3)
    return await inn.move(THRAIN, match, 5)


async def test_the_winner_of_eight_takes_the_whole_pot(inn):
    inn.dice.load(*range(20, 12, -1), *([1] * 7 + [20]) * 3)
    match = await inn.open(guest(0), "darts", 7)
    for number in range(1, 8):
        match = await inn.act(guest(number), lobby.join, match.number)
    for number in list(range(8)) * 3:
        match = await inn.move(guest(number), match, "throw")
    assert await inn.mina(*map(guest, range(8))) == [93] * 7 + [149]


async def test_a_friendly_game_moves_no_mina_even_from_an_empty_purse(inn):
    await inn.give(BRYNJA, -100)
    assert (await inn.idle_to_the_end(await inn.duel(0))).status == "finished"
    assert await inn.sql("SELECT count(*) FROM transfers WHERE match_number = 1") == [(0,)]


@pytest.mark.parametrize("stake", [-5, 2**53 - 1])
async def test_an_impossible_pot_or_crowd_bet_is_refused_with_the_limits(inn, stake):
    with refused("pot_out_of_range", "takes 0–10,000,000,000"):
        await inn.open(BRYNJA, "darts", stake)
    with refused("bet_out_of_range", "takes 1–10,000,000,000"):
        await inn.back(TOM, (await inn.duel()).number, 0, stake)


async def test_a_member_holds_one_place_whatever_characters_they_have(inn):
    match = await inn.duel(start=False)
    await inn.act(THRAIN, characters.create, "Twin", None)
    with refused("in_match_already"):
        await inn.act(THRAIN, lobby.join, match.number)
    with refused("player_cannot_back"):
        await inn.back(THRAIN, match.number, 0, 1)


async def test_a_full_side_sends_nobody_to_a_seat_that_is_kept(inn):
    match = await inn.open(BRYNJA, "splendarr", 5, opponent=THRAIN, team_size=2)
    await inn.act(TOM, lobby.join, match.number, 0)
    await inn.act(WREN, lobby.join, match.number, 1)
    with refused("last_seat_kept", "kept for Thráin"):
        await inn.act(GM, lobby.join, match.number, 0)


async def test_only_the_named_opponent_can_take_their_seat(inn):
    match = await inn.open(BRYNJA, "splendarr", 5, opponent=THRAIN, team_size=2)
    await inn.act(TOM, lobby.join, match.number, 1)
    with refused("seat_kept", "kept for Thráin"):
        await inn.act(WREN, lobby.join, match.number, 1)
    with refused("seat_is_elsewhere"):
        await inn.act(THRAIN, lobby.join, match.number, 0)
    with refused("sides_not_full", "Each side needs 2"):
        await inn.act(BRYNJA, lobby.start, match.number)
    assert len((await inn.act(THRAIN, lobby.join, match.number, 1)).at(1)) == 2
    with refused("challenging_yourself"):
        await inn.open(BRYNJA, "splendarr", 5, opponent=BRYNJA)


async def test_the_crowd_shares_the_whole_pool_to_the_hundredth(inn):
    match = await inn.duel()
    for number, (side, stake) in enumerate([(0, 1), (0, 1), (0, 1), (1, 7)]):
        await inn.back(guest(number), match.number, side, stake)
    match = await one_round(inn, match)
    with refused("bets_closed"):
        await inn.back(TOM, match.number, 0, 1)
    match = await inn.move(THRAIN, match, "concede")
    assert [place.returned for place in match.crowd] == [334, 333, 333, 0]
    assert await inn.mina(BRYNJA, THRAIN) == [110, 90]


async def test_a_backer_can_add_to_a_bet_but_not_back_both_sides(inn):
    with refused("bets_closed"):
        await inn.back(TOM, (await inn.open(WREN, "splendarr", 1)).number, 0, 1)
    match = await inn.duel(start=False)
    await inn.back(TOM, match.number, 0, 4)
    await inn.act(TOM, characters.create, "Twin", None)
    with refused("backed_another_side"):
        await inn.back(TOM, match.number, 1, 4)
    (place,) = (await inn.back(TOM, match.number, 0, 4)).crowd
    assert (place.person.name, place.stake) == ("Tom", 800)


@pytest.mark.parametrize("why", ["one side unbacked", "a seat changes hands", "no stone drawn"])
async def test_crowd_bets_come_back(inn, why):
    match = await inn.duel(start=False)
    await inn.back(TOM, match.number, 1, 20)
    await inn.back(WREN, match.number, int(why == "one side unbacked"), 30)
    if why == "a seat changes hands":
        assert (await inn.act(THRAIN, lobby.leave, match.number)).crowd == ()
    else:
        match = await inn.act(BRYNJA, lobby.start, match.number)
        match = match if why == "no stone drawn" else await one_round(inn, match)
        await inn.move(THRAIN, match, "concede")
    assert await inn.mina(TOM, WREN) == [100, 100]


async def test_one_sides_secret_changes_nothing_that_others_can_read(inn):
    def seen_by_others(transaction, swords):
        with transaction.connection.begin_nested() as attempt:
            match = moves.move(
                transaction, inn.actor(BRYNJA), 1, view_match(transaction, 1).prompt, str(swords)
            )
            seen = (
                match,
                moves.own_view(transaction, THRAIN.id, 1),
                receipts.proof_for(transaction, inn.actor(GM), 1),
            )
            attempt.rollback()
        return seen

    server = (await inn.duel()).subject.server_id
    seen = [await inn.engine.write(server, seen_by_others, swords) for swords in range(8)]
    assert all(each == seen[0] for each in seen)


async def test_the_house_matches_a_stake_up_to_the_blackjack_maximum(inn):
    with refused("over_house_limit", "matches up to 10 mina"):
        await inn.act(BRYNJA, lobby.play_dealer, (await inn.open(BRYNJA, "splendarr", 11)).number)
    await inn.act(GM, opening.open_table, "blackjack")
    match = await inn.act(TOM, lobby.play_dealer, (await inn.open(TOM, "splendarr", 20)).number)
    assert match.view.ready == (False, True)
    with refused("bets_closed"):
        await inn.back(WREN, match.number, 0, 1)
    for _ in range(7):
        inn.dice.load(*reds(2))
        match = await inn.move(TOM, match, 2)
    assert (match.view.draw.swords, await inn.mina(TOM)) == ((2, 3), 120)
    assert (await inn.act(TOM, rematch.play_again, match.number)).players[1].is_house


async def test_the_dealer_plays_only_one_against_one(inn):
    for match in (await inn.duel(start=False), await inn.open(BRYNJA, "splendarr", 1, team_size=2)):
        with refused("house_plays_alone"):
            await inn.act(BRYNJA, lobby.play_dealer, match.number)


async def test_play_again_gathers_the_same_teams_in_one_rematch(inn):
    number = (await inn.open(BRYNJA, "splendarr", 5, team_size=2)).number
    for user, side in ((TOM, 0), (THRAIN, 1), (WREN, 1)):
        await inn.act(user, lobby.join, number, side)
    await inn.concede(await inn.act(BRYNJA, lobby.start, number), THRAIN, WREN)
    assert await inn.mina(BRYNJA, TOM, THRAIN, WREN) == [105, 105, 95, 95]
    for user in (WREN, TOM, BRYNJA, THRAIN):
        match = await inn.act(user, rematch.play_again, number)
    assert [place.person.name for place in match.at(0)] == ["Wren", "Thráin"]
    assert (match.number, match.is_full) == (2, True)


@pytest.mark.parametrize(("renewer", "rival"), [(BRYNJA, THRAIN), (THRAIN, BRYNJA)])
async def test_a_renewed_challenge_stays_between_the_same_two(inn, renewer, rival):
    match = await inn.run_out(await inn.duel(start=False, opponent=THRAIN))
    assert (await inn.act(renewer, rematch.play_again, match.number)).opponent.user_id == rival.id
