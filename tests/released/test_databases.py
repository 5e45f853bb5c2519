"""The databases that `tests/support/phases.py` made for each release, played to the end.

Stored state is what is promised here, so these tests reach it through the engine.
"""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial

import pytest

from bot.engine.admin import books, restores
from bot.engine.economy import purses
from bot.engine.matches import lobby, moves, refereeing
from bot.engine.matches.view import view_match
from bot.engine.moving_in import cast, claims
from bot.engine.people import characters
from bot.store.database.connections import Location
from bot.store.records.money import ENTRIES
from bot.store.records.people import FORGOTTEN_NAME, MEMBERS
from bot.store.restoring import restore
from bot.ui.boards import frame
from bot.ui.narration import Narrator
from tests.released.replay import FIXTURES, SERVER, START, copy_of
from tests.support import phases
from tests.support.inn import BRYNJA, CHANNEL, GM, TOM, WREN, Inn, guest
from tests.support.phases import BANKER, DEALER, REGULARS, elsewhere
from tests.support.rosters import claim
from tests.support.tables import Standing

CHANGED = "changed/release-2.db"


@asynccontextmanager
async def opened(name, folder):
    with copy_of(FIXTURES / name, folder) as address:
        async with Inn(address) as inn:
            await inn.check_books()
            yield inn
            await inn.check_books()


@contextmanager
def changing_release_2(folder):
    """A connection to a copy at `CHANGED`, for what the recording lacks."""
    (folder / CHANGED).parent.mkdir()
    changed = shutil.copy(FIXTURES / "release-2.db", folder / CHANGED)
    with closing(sqlite3.connect(changed)) as database, database:
        yield database


@pytest.fixture
async def inn(tmp_path):
    async with opened("release-2.db", tmp_path) as inn:
        inn.now = START
        yield inn


async def play_out(inn, match):
    """Lobbies are filled and begun, the opener wins a wager, and clocks do the rest."""
    number = match.number
    if match.game.has_referee:
        referee = WREN if match.dealer.user_id else GM
        if len(match.players) == 1:
            await inn.act(TOM, lobby.join, number)
        if match.status == "lobby":
            await inn.act(referee, lobby.start, number)
        return await inn.agree(referee, refereeing.RULING, number, "0")
    if match.status == "lobby" and not await has_parent(inn, number):
        for filler in range(2 * (match.terms.team_size - 1)):
            await inn.act([TOM, guest(900)][filler], lobby.join, number)
        match = await inn.act(guest(4 * number - 4), lobby.start, number)
    return await inn.idle_to_the_end(match)


async def has_parent(inn, number):
    return await inn.sql(f"SELECT 1 FROM matches WHERE parent_number > 0 AND number = {number}")


@pytest.mark.parametrize(
    ("name", "left_open"),
    [
        ("release-1.db", 22),
        ("release-1-from-postgres.db", 22),
        ("release-2.db", 32),
        ("release-3.db", 46),
    ],
)
async def test_it_opens_whole_and_every_match_plays_to_the_end(tmp_path, name, left_open):
    async with opened(name, tmp_path) as inn:
        assert await inn.mina(BRYNJA, TOM) == [87.5, 112.5]
        assert await inn.read(characters.names, BRYNJA.id) == ["Ylva"]
        assert (await inn.read(purses.statement, TOM, None)).lines[0].note == "for the ale"
        assert (await inn.read(moves.own_view, guest(44).id, 12))[2].own_swords == 2
        timers = await inn.sql("SELECT number FROM timers WHERE kind = 'match' ORDER BY 1")
        assert len(timers) == left_open
        for (number,) in timers:
            match = await inn.read(view_match, number)
            board = frame.render(match, Narrator()).as_new()["view"]
            assert f"#{number}" in str(board.to_components())
            assert (await play_out(inn, match)).status == "finished"


@pytest.mark.parametrize("name", ["release-1.db", "release-1-from-postgres.db", "release-2.db"])
async def test_accounts_get_their_owners_and_wagers_their_accounts(tmp_path, name):
    async with opened(name, tmp_path) as inn:
        owners = await inn.sql("SELECT name, owner_kind, owner_id, may_overdraw FROM accounts")
        assert {kind for _, kind, _, _ in owners} == {"character", "match", "server"}
        for account, kind, number, may_overdraw in owners:
            names = {"character": [f"purse:{number}"], "match": [f"escrow:{number}"]}
            assert account in names.get(kind, ["house", "mint"])
            assert bool(may_overdraw) == (kind == "server")
        for account, number in await inn.sql("SELECT account, character_id FROM wagers"):
            assert account == (f"purse:{number}" if number else "house")


async def test_rounds_get_their_tables_as_parents(inn):
    rounds = await inn.sql(
        "SELECT number, next_round FROM tables WHERE next_round > 0 "
        "UNION SELECT number, latest_round FROM tables WHERE latest_round > 0"
    )
    parents = await inn.sql("SELECT parent_number, number FROM matches WHERE parent_kind = 'table'")
    assert rounds and set(map(tuple, rounds)) <= set(map(tuple, parents))


async def test_timers_get_their_purposes(tmp_path):
    async with opened("release-1/evening.db", tmp_path) as inn:
        purposes = await inn.sql("SELECT DISTINCT kind, purpose FROM timers ORDER BY 1")
    assert purposes == [("match", "clock"), ("table", "closing")]


async def test_matches_keep_their_terms(inn):
    wager, by_post = [await inn.read(view_match, number) for number in (22, 23)]
    assert (wager.caption, wager.dealer.name) == ("Arm wrestling", "Wren")
    assert by_post.terms.by_post and by_post.currency.amount(500) == "5 crowns"
    await play_out(inn, wager)
    assert await inn.mina(*map(guest, range(84, 88))) == [110, 90, 104, 96]


async def table_in(inn, channel):
    ((game, number),) = await inn.sql(
        f"SELECT game, number FROM tables WHERE channel_id = {channel}"
    )
    return Standing(inn, game, number)


async def test_standing_tables_go_on_from_where_they_were(inn):
    with elsewhere(inn, phases.IDLE_TABLE):
        await (await table_in(inn, phases.IDLE_TABLE)).play(WREN, 7, stake=20)
    inn.dice.load(3, 4)
    await (await table_in(inn, phases.BETTING_TABLE)).run_out()
    table = await table_in(inn, phases.PLAYING_TABLE)
    await table.move(REGULARS[1], "stand")
    inn.dice.load(10, 11, 10, 8)
    await inn.idle_to_the_end((await table.shown()).upcoming)
    assert await inn.mina(WREN, *REGULARS[:3]) == [110, 105, 105, 105]


async def test_a_shift_is_paid_what_it_had_earned_and_goes_on_by_the_round(inn):
    table = await table_in(inn, phases.STAFFED_TABLE)
    assert await inn.mina(DEALER) == 102
    inn.dice.load(1, 1)
    with elsewhere(inn, phases.STAFFED_TABLE):
        await table.call(DEALER)
    assert await inn.mina(REGULARS[3], BANKER, DEALER) == [80, 116, 104]
    ((number,),) = await inn.sql("SELECT max(number) FROM entries WHERE kind = 'cut'")
    await inn.undo(await inn.read(ENTRIES.one, number))
    assert await inn.mina(BANKER, DEALER) == [118, 102]
    assert await inn.sql(f"SELECT * FROM cuts WHERE entry_number = {number}") == []


@pytest.mark.parametrize(
    ("change", "paid", "losses"),
    [
        ("tables SET bank_cut = 50", [("purse", 500)], []),
        ("tables SET bank_cut = 2000", [("purse", 10500), ("house", 9500)], []),
        (
            """tables SET bank_id = NULL, cuts = '{"' || bank_id || '": [30, 100]}'""",
            [("purse", 200)],
            [],
        ),
        ("wagers SET returned = 1500 WHERE role = 'player' AND result = 'lost'", [], [(500,)]),
    ],
    ids=["its bank pays", "the house makes up", "a bank that has left", "a losing shift"],
)
async def test_a_shift_under_way_is_settled(tmp_path, change, paid, losses):
    with changing_release_2(tmp_path) as database:
        staffed = " WHERE bank_id > 0 AND dealer_id > 0" * change.startswith("tables")
        database.execute(f"UPDATE {change}{staffed}")
        ((last,),) = database.execute("SELECT max(id) FROM transfers")
    async with opened(tmp_path / CHANGED, tmp_path) as inn:
        new = f"SELECT substr(source, 1, 5), amount FROM transfers WHERE id > {last} ORDER BY id"
        assert await inn.sql(new) == paid and await inn.sql("SELECT amount FROM losses") == losses


async def test_a_backup_from_the_middle_of_a_shift_is_known_for_the_databases_own(tmp_path):
    """Each upgrade of it pays the shift's cut, at a different time."""
    address = str(shutil.copy(FIXTURES / "release-2.db", tmp_path / "alehouse.db"))
    async with Inn(address) as inn:
        await inn.forget(phases.HIDER)
    backup = shutil.copy(FIXTURES / "release-2.db", tmp_path / "backup.db")
    mended, _ = restore(backup, Location(address), partial(restores.mend, inn.engine))
    assert (mended.is_whole, mended.erased, mended.refunded) == (True, 1, 0)


async def test_only_a_member_who_never_had_the_starting_purse_gets_one_back(inn):
    await inn.act(GM, cast.give, "Ulf", phases.HIDER, phases.TAKER)
    await inn.act(GM, cast.give, "Ulf", WREN, phases.HIDER)
    assert await inn.mina(phases.TAKER, phases.HIDER) == [100, 1000]


def replace_starting_purse(database, member_id, character_id, amount):
    """Take it back as release 2's claim did."""
    purse = f"purse:{character_id}"
    move = f"UPDATE accounts SET balance = balance + ? WHERE server_id = {SERVER} AND name = ?"
    after = [
        database.execute(f"{move} RETURNING balance", change).fetchall()[0][0]
        for change in ((-amount, purse), (amount, "mint"))
    ]
    database.execute(
        "INSERT INTO transfers (server_id, key, source, target, amount, source_balance,"
        " target_balance, reason, actor_id, at) VALUES (?, ?, ?, 'mint', ?, ?, ?, 'advance', ?, ?)",
        (SERVER, f"advance:{character_id}", purse, amount, *after, member_id, START),
    )


async def test_members_learn_who_had_their_starting_purse_and_how_much_was_replaced(tmp_path):
    taker, hider, keeper = 78, 79, 80  # members
    ulf, hiders_own, sif, hob = 73, 75, 76, 77  # characters
    with changing_release_2(tmp_path) as database:
        # The keeper has claimed Ulf. The hider had a roster's character, and gave away their own.
        for character, member in ((ulf, keeper), (hiders_own, taker), (hob, hider)):
            database.execute(f"UPDATE characters SET member_id = {member} WHERE id = {character}")
        for member, character in ((taker, hiders_own), (hider, hob), (keeper, sif)):
            database.execute(
                f"UPDATE members SET active_character_id = {character} WHERE id = {member}"
            )
        database.execute(f"INSERT INTO former_owners VALUES ({SERVER}, {hider}, {hiders_own}, '')")
        replace_starting_purse(database, keeper, sif, 9500)
        replace_starting_purse(database, keeper, ulf, 500)
        replace_starting_purse(database, hider, hiders_own, 10000)
    async with opened(tmp_path / CHANGED, tmp_path) as inn:
        found = [await inn.read(MEMBERS.one, number) for number in (hider, keeper)]
        assert [(it.start_character_id, it.replaced) for it in found] == [
            (hiders_own, 0),
            (sif, 10000),
        ]
        await inn.act(GM, cast.give, "Ulf", WREN, phases.KEEPER_OF_TWO)
        assert await inn.purses_of(phases.KEEPER_OF_TWO) == {"Sif": 100}


async def test_an_unclaimed_character_who_was_removed_loses_their_name(tmp_path):
    till = 74
    detail = json.dumps({"kind": "row_removed", "values": {"character": till}})
    with changing_release_2(tmp_path) as database:
        database.execute(
            "UPDATE entries SET kind = 'remove', detail = ? WHERE kind = 'give'", [detail]
        )
    async with opened(tmp_path / CHANGED, tmp_path) as inn:
        nameless = f"SELECT server_id, id FROM characters WHERE name = '{FORGOTTEN_NAME}'"
        assert await inn.sql(nameless) == [(SERVER, till)]


async def test_the_cast_is_as_it_was_left(inn):
    await claim(inn, phases.LISTED)
    (waiting,) = (await inn.read(claims.page, 0)).claims
    await inn.act(
        GM, claims.answer, waiting.claim.member_id, waiting.claim.character_id, approved=True
    )
    owners = phases.LISTED, phases.CLAIMANT, phases.TAKER
    assert [await inn.purses_of(each) for each in owners] == [{"Hilda": 5}, {"Dáin": 6}, {"Ulf": 7}]
    assert [row.name for row in (await inn.read(claims.page, 0)).rows] == ["Till"]
    assert await inn.mina(phases.HIDER) == 1000 and phases.HIDER.name not in await inn.leaders()
    for channel, name in ((phases.SCENE, "Sif"), (CHANNEL, "Hob")):
        with elsewhere(inn, channel):
            match = await inn.open(phases.KEEPER_OF_TWO, "darts", 0)
        assert match.players[0].person.name == name


async def test_a_long_job_that_was_cut_short_is_finished(inn):
    for user, name in ((BRYNJA, "Hilda"), (TOM, "Ulf"), (WREN, "Sif")):
        purse = (await inn.engine.read(phases.HALF_IMPORTED, purses.holdings, user)).in_use
        assert (purse.name, purse.balance) == (name, 900)
    assert (await inn.engine.read(phases.HALF_UNDONE, claims.page, 0)).rows == []
    assert (await inn.engine.scan(phases.HALF_UNDONE, books.open_books)).in_purses == 0
