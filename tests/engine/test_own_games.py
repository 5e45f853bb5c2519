"""A server's own games on the engine: their money, their tables, and a card that changes."""

import pytest

from bot.engine.admin import books, own_games
from bot.engine.matches import lobby, rematch
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.people import limits
from bot.engine.tables import betting, opening
from bot.ui.stories.story_card import pages
from tests.support.boards import seated
from tests.support.cards import add, card_of
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.tables import Standing

LOW, SEVEN = 0, 1


def sevens(pays=5, *more, name="Bones"):
    return card_of(
        "house", "2d6", "bet Low: 2-6 pays 2", f"bet Seven: 7 pays {pays}", *more, name=name
    )


async def bet_on(table, user, place, stake=None, seen=None):
    await table.inn.act(user, betting.bet, table.number, stake, seen or await table.seen(), place)


async def test_a_bank_covers_each_bets_best_line_and_a_void_takes_it_back(inn):
    table = await Standing(inn, await add(inn, sevens())).bank(WREN)
    await bet_on(table, BRYNJA, LOW, 10)
    await bet_on(table, TOM, SEVEN, 10)
    assert await inn.mina(WREN) == 100 - 10 - 40
    await inn.check_books()
    await inn.give(WREN, -45)
    with refused("bank_cannot_cover_bet"):
        await bet_on(table, THRAIN, SEVEN)
    inn.dice.load(3, 4)
    await table.call(TOM)
    assert await inn.mina(BRYNJA, TOM, WREN) == [90, 140, 25]
    await inn.void((await table.shown()).latest)
    assert await inn.mina(BRYNJA, TOM, WREN) == [100, 100, 55]


async def test_one_press_bets_the_last_stake_or_the_least_and_another_changes_the_bet(inn):
    table = await Standing(inn, await add(inn, sevens())).open()
    await bet_on(table, TOM, LOW)
    assert await inn.mina(TOM) == 95
    await bet_on(table, TOM, LOW, 8)
    with refused("bet_is_down"):
        await bet_on(table, TOM, LOW)
    await bet_on(table, TOM, SEVEN)
    (place,) = (await table.shown()).upcoming.players
    assert (place.bet, place.stake) == ("Seven", 800)


async def test_stakes_are_crapss_unless_the_card_sets_them(inn):
    await inn.set(craps__high_max_stake=30)
    table = await Standing(inn, await add(inn, sevens())).open("high")
    assert (await table.shown()).stakes.limits == (10, 30)
    await add(inn, sevens(5, "stakes: 1-50"))
    assert ((await table.shown()).stakes.limits, (await table.shown()).stakes.high) == (
        (1, 50),
        False,
    )
    with refused("stakes_are_the_cards"):
        await table.open("high")


async def test_a_bet_must_be_named_and_play_again_keeps_it(inn):
    await add(inn, sevens())
    with refused("no_such_bet", "Low or Seven"):
        await inn.open(TOM, "Bones", 10)
    inn.dice.load(3, 4, 3, 4)
    match = await inn.open(TOM, "Bones", 10, bet="seven")
    await inn.act(TOM, rematch.play_again, match.number)
    assert await inn.mina(TOM) == 180
    take = (await inn.engine.scan(SERVER, books.open_books)).takes["Bones"]
    assert (take.matches, take.actual, round(take.expected)) == (2, -8000, 333)


async def test_play_again_stakes_nothing_on_a_card_that_has_changed(inn):
    await add(inn, sevens())
    inn.dice.load(3, 4)
    match = await inn.open(TOM, "Bones", 10, bet="seven")
    await add(inn, sevens(2))
    with refused("rematch_on_other_rules"):
        await inn.act(TOM, rematch.play_again, match.number)
    assert await inn.mina(TOM) == 140


async def test_a_break_holds_at_a_servers_own_game(inn):
    await add(inn, sevens())
    await inn.agree(TOM, limits.LONG_BREAK, 1000)
    with refused("on_a_break"):
        await inn.open(TOM, "Bones", 10, bet="Low")


@pytest.mark.parametrize("change", ["edited", "another kind", "removed"])
async def test_changing_a_card_changes_no_open_match_story_or_receipt(inn, change):
    await add(inn, sevens())
    inn.dice.load(3, 4, 3, 4)
    old = await inn.open(TOM, "Bones", 10, bet="Seven")
    match = await inn.open(BRYNJA, "Bones", 10, seats=2, bet="Seven")

    async def record():
        proof = await inn.proof(old.number)
        return pages(proof), proof.receipt

    before = await record()
    if change == "removed":
        await inn.agree(GM, own_games.REMOVING, "Bones")
    else:
        await add(inn, sevens(3) if change == "edited" else card_of("contest", "d20"))
    await inn.act(THRAIN, lobby.join, match.number, None, 5, "Low")
    assert await inn.mina(BRYNJA, THRAIN) == [140, 95] and await record() == before


async def test_a_table_follows_a_new_card_from_its_next_round(inn):
    table = await Standing(inn, await add(inn, sevens())).open()
    await bet_on(table, TOM, SEVEN, 10)
    seen = await table.seen()
    assert await add(inn, sevens(3, name="BONES")) == "Bones"
    await bet_on(table, BRYNJA, SEVEN, 10, seen)
    inn.dice.load(3, 4, 3, 4)
    await table.call(TOM)
    with refused("terms_have_changed"):
        await bet_on(table, TOM, SEVEN, 10, seen._replace(rounds_begun=None))
    await bet_on(table, TOM, SEVEN)
    await table.call(TOM)
    assert await inn.mina(BRYNJA, TOM) == [140, 160]


@pytest.mark.parametrize("change", ["removed", "played for a pot"])
async def test_a_table_that_cannot_follow_closes_and_its_round_in_hand_is_played_out(inn, change):
    await add(inn, card_of("dare", "d6", "limit: 9", "dealer: stands on 5"))
    table = await Standing(inn, "Bones").open(dealer=WREN)
    inn.dice.load(6, 5)
    await table.bet(TOM)
    await table.call(WREN)
    await table.bet(BRYNJA)
    if change == "removed":
        await inn.agree(GM, own_games.REMOVING, "Bones")
    else:
        await add(inn, card_of("contest", "d20"))
    shown = await table.shown()
    assert shown.table.closed and shown.offer.game.has_bank
    await table.move(TOM, "stand")
    assert await inn.mina(TOM, BRYNJA) == [110, 100]


async def test_a_rake_is_rounded_down_and_spares_the_crowd_and_a_draw(inn):
    await add(inn, card_of("contest", "d6", "rake: 7%", "tie: split"))
    inn.dice.load(6, 6, 6, 6, 6, 2)
    for purses in ([100, 100, 100], [100.39, 100.4, 99]):
        match = await seated(inn, "Bones", [BRYNJA, THRAIN, TOM], 1)
        for seat, user in ((0, WREN), (2, GM)):
            await inn.back(user, match.number, seat, 10)
        for user in (BRYNJA, THRAIN, TOM):
            match = await inn.move(user, match, "throw")
        assert sorted(await inn.mina(BRYNJA, THRAIN, TOM)) == sorted(purses)
    assert (await inn.house(), await inn.mina(WREN)) == (0.21, 110)
    await inn.void(match)
    assert await inn.house() == 0


async def test_the_house_sits_for_money_only_where_there_is_no_choice(inn):
    await add(inn, card_of("contest", "d20", name="Chance"))
    await add(inn, card_of("dare", "d6", "limit: 21", name="Nerve"))
    for name, stake in (("Chance", 10), ("Nerve", 0)):
        match = await inn.open(TOM, name, stake)
        assert (await inn.act(TOM, lobby.play_dealer, match.number)).status == "playing"
    with refused("house_plays_for_nothing"):
        await inn.act(TOM, lobby.play_dealer, (await inn.open(TOM, "Nerve", 1)).number)


async def test_another_server_does_not_have_it_and_nor_does_this_once_it_is_removed(inn):
    await add(inn, card_of("contest", "d20"))
    with refused("game_is_gone"):
        await inn.engine.act(inn.actor(TOM, SERVER + 1), open_match, MatchRequest("Bones", 5))
    await inn.agree(GM, own_games.REMOVING, "Bones")
    with refused("game_is_gone"):
        await inn.act(GM, opening.open_table, "Bones")


async def test_a_server_has_fifty_games_and_can_still_edit_them(inn):
    for number in range(own_games.MOST_GAMES):
        await add(inn, card_of("contest", "d20", name=f"Game {number}"))
    await add(inn, card_of("contest", "d6", name="game 7"))
    with refused("too_many_games"):
        await add(inn, card_of("contest", "d20"))
