"""A character kept for a channel or thread, and rolling in character."""

import json

import pytest

from bot.store.scope import NO_SERVER
from tests.cogs.test_characters import picture
from tests.support.dice import totals


@pytest.fixture
async def me(tavern):
    """Brynja is active, with 60 mina. Ylva, with 40, is kept in the tavern."""
    me = tavern.brynja
    await me.balance()
    await me.slash("character create", name="Ylva", portrait=picture())
    await me.slash("character use", name="Brynja")
    await me.slash("pay", member=me, amount=40, to_character="Ylva")
    await me.slash("character use", name="Ylva", here=True)
    return me


async def count(tavern, table):
    return await tavern.bot.engine.database.read(
        NO_SERVER, lambda s: s.connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar()
    )


async def test_a_character_is_kept_in_one_place_through_a_rename_and_a_restart(tavern, me):
    thread = tavern.thread()
    await me.slash("character rename", name="Ylfa")
    await tavern.restart()
    assert (await me.slash("balance")).confides("Ylfa has 40 mina\n-# Kept for this channel")
    assert (await me.slash("balance", thread)).confides("Brynja has 60")
    assert (await me.slash("history")).confides("Ylfa has 40")
    assert (await me.slash("character list")).confides(
        "Ylfa 40 mina · kept here\nBrynja 60 mina · active"
    )
    assert (await me.slash("character list", thread)).confides(f"kept in <#{tavern.channel.id}>")


async def test_every_way_of_staking_uses_the_kept_character(tavern, me):
    await me.slash("darts", stake=1)
    await me.press(await tavern.tom.slash("darts", stake=2), "Join")
    duel = await tavern.tom.slash("splendarr", stake=1)
    await tavern.wren.press(duel, "Join")
    await me.fill(duel, "Back Tom", stake="4")
    await me.press(await tavern.gm.slash("gm table open", game="craps"), "Bet 10")
    assert await me.balance() == "Ylva has 23 mina"
    assert "Brynja" in (await me.slash("darts", stake=1, character="Brynja")).text
    assert "Ylva" in (await tavern.wren.slash("splendarr", stake=1, opponent=me)).text


async def test_mina_goes_to_and_from_the_kept_character(tavern, me):
    await tavern.set("stipend_mina", 1)
    await me.slash("stipend")
    await me.slash("pay", member=tavern.tom, amount=2)
    await tavern.tom.slash("pay", member=me, amount=4)
    await tavern.gm.slash("gm grant", member=me, amount=8)
    assert await me.balance() == "Ylva has 51 mina"


async def test_staff_work_as_the_character_kept_where_the_table_is(tavern, me):
    gm, thread = tavern.gm, tavern.thread()
    await gm.slash("character create", name="Hob")
    await gm.slash("character use", name="Hob", here=True)
    await gm.slash("character create", name="Hilda")
    assert "Hob deals" in (await gm.slash("table deal", game="craps")).text
    await gm.slash("gm table open", thread, game="darts", dealer=me, channel=tavern.channel)
    assert "Ylva deals" in tavern.messages()[-1].text
    assert "with Ylva dealing" in (await gm.slash("gm log", thread)).text


async def test_switching_says_who_is_played_here_and_false_stops_keeping(me):
    assert (await me.slash("character create", name="Hob")).confides("Here you still play Ylva")
    assert (await me.slash("character use", name="Brynja")).confides("Here you still play Ylva")
    assert await me.balance() == "Ylva has 40 mina"
    stopped = await me.slash("character use", name="Hob", here=False)
    assert stopped.confides("You are now playing Hob")
    assert await me.balance() == "Hob has 0 mina"


async def test_play_again_heeds_only_a_switch_that_holds_here(tavern, me):
    tavern.dice.load(*totals(7, 7, 7))
    board = await me.slash("craps", stake=5, character="Brynja")
    await me.slash("character use", tavern.thread(), name="Ylva")
    board = await me.press(board, "Play again")
    assert "Brynja staked" in board.text
    await me.slash("character use", name="Ylva", here=True)
    assert "Ylva staked" in (await me.press(board, "Play again")).text


async def test_where_a_retired_character_was_kept_the_active_one_plays(me):
    await me.slash("character create", name="Hob")
    await me.slash("character retire", name="Ylva", heir="Brynja")
    assert await me.balance() == "Hob has 0 mina"


async def test_what_is_kept_is_exported_and_forgotten(tavern, me):
    export = await me.slash("privacy export")
    (kept,) = json.loads(await export.download(export.files[0]))["kept_characters"]
    assert (kept["channel_id"], kept["character_id"]) == (tavern.channel.id, 2)
    await me.press(await me.slash("privacy forget"), "Confirm")
    assert await count(tavern, "kept_characters") == 0


async def test_a_roll_has_the_characters_name_and_portrait(tavern, me):
    tavern.dice.load(3, 4)
    kept = await me.slash("roll", dice="d6")
    assert "Ylva rolls" in kept.text and kept.files == ["portrait-0.webp"]
    named = await me.slash("roll", dice="d6", character="brynja")
    assert "Brynja rolls" in named.text and named.files == []
    assert (await me.slash("roll", dice="d6", character="Hob")).refuses("no_such_character")


async def test_a_strangers_roll_stores_nothing(tavern):
    tavern.dice.load(3)
    assert "Tom rolls" in (await tavern.tom.slash("roll", dice="d6", character="tom")).text
    assert (await tavern.tom.slash("roll", dice="d6", character="Hob")).refuses("no_such_character")
    assert await count(tavern, "members") == await count(tavern, "accounts") == 0
