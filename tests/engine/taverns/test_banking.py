"""A till in the house's place."""

import pytest

from bot.engine.admin import settings
from bot.engine.matches import lobby, offers, recap
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.people import limits
from bot.engine.tables import staff
from bot.engine.taverns import keeping
from tests.support.cards import add, card_of
from tests.support.dice import totals
from tests.support.inn import BRYNJA, CHANNEL, GM, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.tables import Standing
from tests.support.taverns import Alehouse

DOCKS, THREAD = CHANNEL + 1, CHANNEL + 2
WIN, LOSE = totals(7), totals(2)


@pytest.fixture
async def anvil(inn):
    return await Alehouse.open(inn)


async def craps(inn, dice, stake=10, **where):
    inn.dice.load(*dice)
    actor = inn.actor(BRYNJA)._replace(**where)
    return await inn.engine.act(actor, open_match, MatchRequest("craps", stake))


async def test_it_pays_and_keeps_the_bets_of_its_channel_and_threads(inn, anvil):
    assert (await craps(inn, WIN)).bank.person.name == "The Anvil"
    await craps(inn, LOSE, channel_id=THREAD, parent_id=CHANNEL)
    await craps(inn, LOSE, 7, channel_id=DOCKS)
    assert [await anvil.till(), await inn.house()] == [105, 7]


async def test_a_bet_that_it_cannot_cover_is_refused(inn):
    anvil = await Alehouse.open(inn, till=0)
    with refused("till_is_empty"):
        await craps(inn, ())
    await anvil.deposit(TOM, 3)
    with refused("bank_cannot_cover", "6 mina at most"):
        await craps(inn, ())
    await craps(inn, WIN, 6)
    assert await anvil.till() == 0


async def test_no_keyholders_break_binds_it_and_no_keyholder_bets_against_it(inn, anvil):
    with refused("keyholder_cannot_bet"):
        await inn.open(WREN, "craps", 5)
    lobby_of_one = await inn.open(WREN, "darts", 5)
    with refused("keyholder_cannot_bet"):
        await inn.act(WREN, lobby.play_dealer, lobby_of_one.number)
    await inn.act(WREN, lobby.play_dealer, (await inn.open(WREN, "darts", 0)).number)
    await inn.act(WREN, limits.take_break, 1)
    await craps(inn, WIN)


async def test_it_stakes_play_the_dealer(inn):
    anvil = await Alehouse.open(inn, till=4)
    match = await inn.open(BRYNJA, "darts", 5)
    with refused("till_cannot_stake"):
        await inn.act(BRYNJA, lobby.play_dealer, match.number)
    await anvil.deposit(TOM, 1)
    match = await inn.idle_to_the_end(await inn.act(BRYNJA, lobby.play_dealer, match.number))
    assert await anvil.till() == 105 - await inn.mina(BRYNJA) != 5
    await inn.void(match)
    assert [await anvil.till(), await inn.house()] == [5, 0]


async def test_it_takes_a_rake_and_a_void_takes_that_back(inn, anvil):
    await add(inn, card_of("contest", "1d6", "rake: 10%"))
    match = await inn.open(BRYNJA, "Bones", 10, seats=2)
    match = await inn.idle_to_the_end(await inn.act(THRAIN, lobby.join, match.number))
    assert await anvil.till() == 102
    await inn.void(match)
    assert [await anvil.till(), await inn.house()] == [100, 0]


async def test_it_pays_the_cut_that_a_keyholder_sets_and_no_character_banks(inn, anvil):
    for user, character in ((TOM, None), (WREN, "Wren")):
        with refused("till_is_the_bank"):
            await inn.act(user, staff.bank, "craps", character)
    await inn.act(WREN, staff.bank, "craps", None, 20)
    assert (await inn.act(WREN, staff.leave, "craps")).kind == "left_and_closed"
    await inn.act(TOM, staff.deal, "craps")
    await inn.idle_to_the_end(await craps(inn, LOSE))
    assert [await anvil.till(), await inn.mina(TOM)] == [108, 102]
    await inn.act(TOM, staff.leave, "craps")
    assert "shift_bank_take(name=The Anvil, take=1000)" in str(await inn.empty_outbox("notice"))


async def test_a_keyholder_deals_without_the_staff_role_until_they_lose_the_key(inn, anvil):
    await inn.act(WREN, keeping.give_key, None, TOM)
    await inn.act(TOM, staff.deal, "craps")
    for is_dealing in (True, False):
        await inn.engine.write(inn.actor(GM).server_id, staff.dismiss, TOM.id, has_left=False)
        assert bool(await inn.read(offers.open_tables)) == is_dealing
        if is_dealing:
            await inn.act(WREN, keeping.take_key, None, TOM.id)


async def test_a_match_keeps_the_bank_that_it_began_with(inn):
    await inn.act(TOM, staff.bank, "craps")
    toms = await inn.open(BRYNJA, "craps", 10, seats=2)
    anvil = await Alehouse.open(inn)
    anvils = await inn.open(BRYNJA, "craps", 10, seats=2)
    await anvil.close()
    assert await inn.mina(WREN) == 195
    for match in (toms, anvils):
        inn.dice.load(*LOSE)
        await inn.act(BRYNJA, lobby.start, match.number)
    assert [*await inn.mina(TOM, WREN), await anvil.till(), await inn.house()] == [110, 210, 0, 0]
    await inn.void(anvils)
    assert [await inn.mina(WREN), await inn.house()] == [210, -10]


async def test_a_table_says_when_the_till_runs_dry_and_when_it_is_filled(inn, anvil):
    table = await Standing(inn).open()
    await anvil.withdraw(WREN, 100)
    assert (await table.shown()).is_bank_broke
    ((before,),) = await inn.sql("SELECT version FROM boards")
    await anvil.deposit(TOM, 50)
    assert await inn.sql("SELECT version FROM boards") == [(before + 1,)]


async def test_two_taverns_have_their_own_limits_and_tills(inn, anvil):
    docks = await Alehouse.open(inn, "The Docks", TOM, DOCKS)
    await inn.act(GM, settings.set_taverns_rule, "The Docks", "craps.max_stake", "50")
    await inn.act(GM, settings.set_taverns_rule, "The Docks", "craps.payout", "2")
    await craps(inn, WIN, 50, channel_id=DOCKS)
    with refused("stake_out_of_range"):
        await craps(inn, (), 50)
    assert [await anvil.till(), await docks.till()] == [100, 50]
    await inn.act(GM, settings.set_taverns_rule, "The Docks", "craps.max_stake", None)
    with refused("stake_out_of_range"):
        await craps(inn, (), 50, channel_id=DOCKS)


async def test_a_tavern_in_a_thread_does_not_pay_the_cut_of_its_channels_table(inn, anvil):
    await Standing(inn).open(dealer_cut=50, threads=True)
    await Alehouse.open(inn, "The Snug", THRAIN, THREAD)
    in_thread = inn.actor(TOM)._replace(channel_id=THREAD, parent_id=CHANNEL)
    await inn.engine.act(in_thread, staff.deal, "craps")
    assert await inn.sql("SELECT house_cut FROM tables ORDER BY number") == [(50,), (0,)]


async def test_a_recap_names_the_till_where_it_banked_everything(inn, anvil):
    await craps(inn, LOSE)
    assert (await inn.read(recap.recap_of, CHANNEL, 1)).tavern == "The Anvil"
    await anvil.close()
    await craps(inn, LOSE)
    assert (await inn.read(recap.recap_of, CHANNEL, 1)).tavern is None


async def test_a_taverns_rules_are_few_and_cannot_come_to_contradict_the_servers(inn, anvil):
    with refused("rule_is_the_servers"):
        await inn.act(GM, settings.set_taverns_rule, anvil.name, "starting_mina", "5")
    await inn.act(GM, settings.set_taverns_rule, anvil.name, "craps.max_stake", "6")
    with refused("rule_clashes_in_tavern", "The Anvil"):
        await inn.set(craps__min_stake=7)
