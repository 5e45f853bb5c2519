import re

import pytest

from bot.engine.admin import retiring
from bot.engine.core.long_jobs import packing
from bot.engine.economy import payments, purses
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.matches import lobby, rematch
from bot.engine.moving_in import cast
from bot.engine.people import characters, limits, members
from bot.engine.tables import staff
from bot.rosters.roster import Row
from tests.support.dice import totals
from tests.support.inn import BRYNJA, GM, THRAIN, TOM, WREN
from tests.support.refusals import refused
from tests.support.rosters import bring_in, by_name, previewed
from tests.support.tables import Standing


async def hilda_bets(inn, roll=7):
    """Brynja's only character, with 100 before the bet."""
    await inn.act(BRYNJA, characters.create, "Hilda", None)
    inn.dice.load(*totals(roll))
    return await inn.open(BRYNJA, "craps", 10, luck="lucky socks")


async def give(inn, name="Hilda", to=TOM, owner=BRYNJA):
    return await inn.act(GM, cast.give, name, to, owner)


async def test_a_character_goes_with_purse_statement_and_place_on_the_leaderboard(inn):
    await hilda_bets(inn)
    await give(inn)
    statement = await inn.read(purses.statement, TOM, "Hilda")
    assert [line.balance for line in statement.lines] == [10500, 9000, 10000]
    ((leader, _),) = (await inn.read(leaderboard, "winnings")).leaders
    assert leader.user_id == TOM.id
    await inn.act(BRYNJA, members.welcome)
    assert await inn.purses_of(BRYNJA) == {"Brynja": 0}
    await give(inn, to=BRYNJA, owner=TOM)
    assert await inn.purses_of(BRYNJA) == {"Hilda": 105}


async def test_the_old_member_plays_another_where_it_was_kept_or_active(inn):
    for name in ("Ylva", "Hilda"):
        await inn.act(BRYNJA, characters.create, name, None)
    await inn.act(BRYNJA, characters.use, "Hilda", True)
    await give(inn)
    assert await inn.sql("SELECT * FROM kept_characters") == []
    assert (await inn.open(BRYNJA, "darts", 5)).players[0].person.name == "Ylva"


async def test_a_namesake_takes_a_number_within_the_longest_name(inn):
    for user in (BRYNJA, TOM):
        await inn.act(user, characters.create, "H" * 64, None)
    await give(inn, "H" * 64)
    assert await inn.read(characters.names, TOM.id) == ["H" * 62 + " 2", "H" * 64]


async def test_a_gift_waits_for_stakes_challenges_and_work(inn):
    await inn.act(BRYNJA, characters.create, "Hilda", None)
    for opener, options in ((BRYNJA, {}), (WREN, {"opponent": BRYNJA})):
        match = await inn.open(opener, "splendarr", 5, **options)
        with refused("gift_still_playing", f"#{match.number}"):
            await give(inn)
        await inn.act(opener, lobby.cancel, match.number)
    for work in (staff.deal, staff.bank):
        await inn.act(BRYNJA, work, "craps")
        with refused("gift_is_working"):
            await give(inn)
        await inn.act(BRYNJA, staff.leave, "craps")
    await give(inn)


async def test_a_gift_that_cannot_be_made_says_why(inn):
    await hilda_bets(inn)
    await bring_in(inn, [Row(f"row {each}", WREN.id, f"Twin {each}", 0) for each in range(200)])
    for kind, how in (
        ("theirs_already", {"to": BRYNJA}),
        ("no_room_for_character", {"to": WREN}),
        ("has_no_characters", {"owner": THRAIN}),
        ("gift_has_owner", {"owner": None}),
        ("no_such_character", {"name": "Hild"}),
    ):
        with refused(kind):
            await give(inn, **how)
    assert await inn.purses_of(BRYNJA) == {"Hilda": 105}


async def test_voids_and_undos_follow_the_character(inn):
    match = await hilda_bets(inn)
    grant = await inn.give(BRYNJA, 20)
    await give(inn)
    await inn.void(match)
    await inn.undo(grant.entry)
    assert (await inn.mina(BRYNJA, TOM), await inn.house()) == ([0, 100], 0)
    assert await inn.leaders("winnings") == []


@pytest.mark.parametrize("then", ["nothing", "retired", "giver forgotten"])
async def test_a_void_finds_a_retirees_purse_in_an_heir_who_was_given_away(inn, then):
    match = await hilda_bets(inn)
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.act(BRYNJA, retiring.retire, "Hilda", None)
    await inn.act(TOM, members.welcome)
    await give(inn, "Ylva")
    if then == "retired":
        await inn.act(TOM, retiring.retire, "Ylva", None)
    elif then == "giver forgotten":
        await inn.forget(BRYNJA)
    await inn.void(match)
    assert (sum((await inn.purses_of(TOM)).values()), await inn.house()) == (200, 0)


async def test_a_loss_counts_against_the_cap_of_the_member_who_bet(inn):
    for user in (BRYNJA, TOM):
        await inn.act(user, limits.set_loss_cap, 15)
    match = await hilda_bets(inn, roll=2)
    await give(inn)
    assert [(await inn.read(limits.standing, u.id)).room for u in (BRYNJA, TOM)] == [500, 1500]
    for user in (BRYNJA, TOM):
        with refused("rematch_not_yours"):
            await inn.act(user, rematch.play_again, match.number)


async def test_the_old_member_still_exports_and_erases_their_part(inn):
    await hilda_bets(inn)
    await inn.act(WREN, payments.pay, BRYNJA, 100, "for the rent")
    await give(inn)
    exported = await inn.exported(BRYNJA)
    assert all(words in exported for words in ("lucky socks", "for the rent"))
    assert "lucky socks" not in await inn.exported(TOM)
    await inn.forget(BRYNJA)
    stored = await inn.everything()
    assert not any(words in stored for words in ("lucky socks", "for the rent", "Brynja"))
    assert (await inn.purses_of(TOM), await inn.leaders("winnings")) == ({"Hilda": 106}, ["Hilda"])


async def test_the_new_member_erases_the_character_and_nothing_of_the_old_members(inn):
    match = await hilda_bets(inn)
    await give(inn)
    assert "Hilda" in await inn.exported(TOM)
    await inn.forget(TOM)
    assert "Hilda" not in await inn.everything()
    assert "lucky socks" in await inn.exported(BRYNJA)
    await inn.void(match)
    assert (await inn.mina(BRYNJA), await inn.house()) == (0, 0)


async def test_a_roster_that_lists_a_character_under_their_old_member_sets_the_same_one(inn):
    row = Row("row 2", BRYNJA.id, "Hilda", 500)
    await bring_in(inn, [row])
    await give(inn)
    await bring_in(inn, [row._replace(amount=700)])
    assert [await inn.purses_of(user) for user in (BRYNJA, TOM)] == [{"Brynja": 0}, {"Hilda": 7}]


async def test_hiding_all_takes_the_retired_off_the_leaderboards_too(inn):
    await hilda_bets(inn)
    await inn.act(BRYNJA, characters.create, "Ylva", None)
    await inn.act(BRYNJA, retiring.retire, "Hilda", None)
    boards = ("richest", "winnings", "craps")
    await inn.act(GM, cast.set_hidden, BRYNJA, None, True)
    assert [await inn.leaders(by) for by in boards] == [[], [], []]
    with refused("hidden_already"):
        await inn.act(GM, cast.set_hidden, BRYNJA, "Ylva", True)
    await inn.act(GM, cast.set_hidden, BRYNJA, None, False)
    assert [await inn.leaders(by) for by in boards] == [["Ylva"], ["Hilda"], ["Hilda"]]


@pytest.mark.parametrize("pieces", [50_000, 5])
async def test_the_new_member_erases_the_name_from_tables_and_from_older_previews(
    inn, monkeypatch, pieces
):
    monkeypatch.setattr(packing, "_PIECES_AT_ONCE", pieces)
    for name in ("Ylva", "Hildá"):
        await inn.act(BRYNJA, characters.create, name, None)
    await inn.give(BRYNJA, 100)
    table = await Standing(inn).deal(BRYNJA)
    await table.bank(BRYNJA)
    await table.play(WREN, 2, BRYNJA)
    await table.close()
    await inn.ask(BRYNJA, retiring.RETIRE, "Hildá", None)
    await bring_in(inn, by_name(("Hob", "", 5)))
    await previewed(inn, by_name(("Hob", "", 6)))
    await give(inn, "Hildá")
    await give(inn, "Hob", owner=None)
    await inn.forget(TOM)
    assert not re.search("Hild|Hob", await inn.everything())
    assert await inn.sql("SELECT kind FROM previews") == []
