"""A marker goes in through every command that takes text, in every role, and is then forgotten."""

import itertools
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import discord

from bot.store.scope import NO_SERVER
from tests.support.databases import needs_sqlite

MARK = "Zyxqua"
# Free text that is looked up or shown, but never stored.
NOT_STORED = {"character", "to_character", "heir", "setting", "value", "encoding", "dice", "label"}
NOT_STORED |= {"game", "bet", "by", "source", "tavern", "season", "opens"}
NOT_STORED_HERE = {
    ("menu", "item"),
    ("gm tavern close", "name"),
    ("character use", "name"),
    ("character retire", "name"),
    ("character claim", "name"),
    ("gm character give", "name"),
    ("gm character unclaimed", "remove"),
}
# The server's own, and no member's.
THE_SERVERS = {
    ("gm setup", "dealer_name"),
    ("gm season", "name"),
    ("tournament", "name"),
    ("gm tavern open", "name"),
    ("tavern dealer", "name"),
    ("tavern sell", "item"),
    ("tavern sell", "about"),
}


class Planter:
    """Gives each piece of text a number, so that the export can be searched for every one."""

    def __init__(self, tavern):
        self.tavern, self.texts, self.used = tavern, [], set()
        self._numbers = itertools.count()

    async def slash(self, member, command, /, marked, **options):
        self.texts.append(f"{MARK} {next(self._numbers)}.")
        self.used.add((command, marked))
        answer = await member.slash(command, **options, **{marked: self.texts[-1]})
        assert "Sorry" not in answer.text
        return answer

    async def correct(self, command, **options):
        gm = self.tavern.gm
        await gm.press(await self.slash(gm, command, "reason", **options), "Confirm")

    async def newest(self, table):
        query = f"SELECT max(number) FROM {table}"
        database = self.tavern.bot.engine.database
        return await database.read(
            NO_SERVER, lambda s: s.connection.exec_driver_sql(query).scalar()
        )

    async def void_newest(self):
        await self.correct("gm void", match=await self.newest("matches"))

    async def undo_newest(self):
        await self.correct("gm undo", entry=await self.newest("entries"))


async def as_a_player(plant, tavern, me):
    await plant.slash(me, "character create", "name")
    await plant.slash(me, "character create", "name")
    await me.slash("character use", name=plant.texts[0])
    await me.slash("character use", name=plant.texts[0], here=True)
    await me.slash("character retire", name=plant.texts[1])
    plant.texts.pop(0)  # renamed next, so no longer held
    await plant.slash(me, "character rename", "name")
    for game in ("craps", "blackjack", "darts", "splendarr"):
        await plant.slash(me, game, "luck", stake=5)
        await plant.void_newest()


async def as_a_bystander(plant, tavern, me):
    board = await tavern.brynja.slash("splendarr", stake=1)
    await tavern.thrain.press(board, "Join")
    await me.fill(board, "Back Brynja", stake="1")
    await plant.void_newest()
    await tavern.brynja.slash("splendarr", stake=1, opponent=me)
    await plant.void_newest()
    board = await tavern.brynja.slash("darts", stake=0)
    for label in ("Join", "Leave"):
        await me.press(board, label)
    await plant.void_newest()


async def as_a_party_to_wagers(plant, tavern, me):
    await plant.slash(me, "wager", "title", stake=1)
    await plant.void_newest()
    await plant.slash(tavern.brynja, "wager", "title", stake=0, referee=me)  # left open
    board = await plant.slash(tavern.brynja, "wager", "title", stake=0)
    await tavern.thrain.press(board, "Join")
    await me.press(board, "Begin")
    await me.press(await me.press(board, "Draw"), "Confirm")


async def as_a_keyholder(plant, tavern, me):
    await tavern.gm.slash("gm tavern open", name="The Guild", owner=me)
    await tavern.wren.slash("tavern deposit", amount=2)
    await plant.slash(me, "tavern withdraw", "note", amount=1, member=tavern.wren)
    await plant.slash(tavern.gm, "tavern withdraw", "note", amount=1, member=me)


async def as_a_dealer(plant, tavern, me):
    await plant.slash(tavern.gm, "gm table open", "reason", game="darts", dealer=me)
    await tavern.brynja.slash("darts", stake=1)
    await plant.void_newest()
    await plant.slash(tavern.gm, "gm table close", "reason", game="darts")
    await tavern.gm.slash("gm table open", game="darts", dealer=me)
    await plant.slash(tavern.gm, "gm table open", "reason", game="darts", dealer=tavern.wren)
    await tavern.gm.slash("gm table open", game="splendarr", dealer=me)


async def as_a_purse(plant, tavern, me):
    gm = tavern.gm
    for payer, payee in ((me, tavern.wren), (tavern.wren, me)):
        await plant.slash(payer, "pay", "note", member=payee, amount=1)
        await plant.undo_newest()
    await plant.slash(gm, "gm take", "reason", member=me, amount=1)
    for amount in (3, 3):  # the second changes nothing
        sheet = "sheet.csv", f"id,mina\n{me.id},{amount}".encode()
        preview = await plant.slash(gm, "gm import", "reason", file=sheet)
        if "Set to the sheet" in preview.buttons:
            await gm.press(preview, "Set to the sheet")
        await gm.press(preview, "Confirm")
    await plant.undo_newest()
    await plant.slash(gm, "gm grant", "reason", member=me, amount=500)
    grant = await plant.newest("entries")
    await me.slash("pay", member=tavern.wren, amount=503)
    await plant.correct("gm undo", entry=grant)  # all spent, so it moves none of theirs
    await plant.slash(gm, "gm import", "reason", file=sheet)  # left waiting
    await plant.slash(gm, "gm undo", "reason", entry=grant + 1)


async def as_one_of_the_cast(plant, tavern, me):
    gm = tavern.gm
    rows = f"character,player,mina\nOld Hob,{MARK},1\n{MARK} the Bold,{MARK},2"
    await gm.press(await gm.slash("gm import", file=("cast.csv", rows.encode())), "Confirm")
    await me.slash("character claim", name="Old Hob")
    await me.slash("character claim", name=f"{MARK} the Bold")
    await gm.press(await gm.slash("gm character unclaimed"), "Approve all matching")
    for command in ("gm character hide", "gm character show"):
        await plant.slash(gm, command, "reason", member=me)
    await plant.slash(gm, "gm character give", "reason", name="Old Hob", member=me, to=tavern.tom)


async def as_a_gm(plant, tavern, me):
    await plant.slash(me, "gm setup", "reason", dealer_name="Orla")
    await plant.slash(me, "gm set", "reason", setting="turn_seconds", value="60")
    await plant.slash(me, "gm reset", "reason", setting="turn_seconds")
    await plant.slash(me, "gm grant", "reason", member=tavern.wren, amount=1)


async def as_a_believer_in_luck(plant, tavern, me):
    await plant.slash(me, "verify", "luck")  # left waiting


ROLES = (
    as_a_player,
    as_a_bystander,
    as_a_party_to_wagers,
    as_a_keyholder,
    as_a_dealer,
    as_a_purse,
    as_one_of_the_cast,
    as_a_gm,
    as_a_believer_in_luck,
)


def free_text_options(tavern):
    return {
        (command.qualified_name, option.name)
        for command in tavern.bot.tree.walk_commands()
        if isinstance(command, discord.app_commands.Command)
        for option in command.parameters
        if option.type is discord.AppCommandOptionType.string
        and not option.choices
        and option.name not in NOT_STORED
    }


async def everything_shown(tavern, plant):
    gm, shown = tavern.gm, []
    others = (tavern.brynja, tavern.thrain, tavern.wren)
    pages = [await gm.slash("gm log"), *[await each.slash("history") for each in others]]
    for page, reader in zip(pages, (gm, *others), strict=True):
        shown.append(page.text)
        while "Older" in page.buttons:
            await reader.press(page, "Older")
            shown.append(page.text)
    answers = [
        await gm.slash(each) for each in ("gm export", "gm table list", "leaderboard", "recap")
    ]
    answers += [await each.slash("privacy export") for each in (gm, *others)]
    for number in range(1, await plant.newest("matches") + 1):
        answers.append(await gm.slash("verify", match=number))
    for answer in answers:
        shown += [answer.text, *[str(await answer.download(name)) for name in answer.files]]
    return "\n".join(shown)


def stored_bytes(tavern):
    """Give all that is in SQLite's files. PostgreSQL's are out of reach, so there it is empty."""
    return b"".join(file.read_bytes() for file in Path(tavern.config.folder).glob("alehouse.db*"))


async def test_a_member_exports_and_then_erases_all_that_they_are_party_to(tavern):
    role = tavern.server.create_role("GM")
    await tavern.gm.slash("gm setup", role=role)
    me, plant = tavern.add(MARK, roles=[role]), Planter(tavern)
    for part in ROLES:
        await part(plant, tavern, me)
    assert free_text_options(tavern) - NOT_STORED_HERE - THE_SERVERS == plant.used
    exported = await (await me.slash("privacy export")).download("my-alehouse-data.json")
    assert [text for text in plant.texts if text not in exported.decode()] == []
    assert MARK in await everything_shown(tavern, plant)
    preview = await me.slash("privacy forget")
    await me.press(preview, "Confirm")
    assert "has been erased" in preview.text
    for trace in (MARK.encode(), str(me.id).encode(), me.id.to_bytes(8, "big")):
        assert trace not in stored_bytes(tavern)
    shown = await everything_shown(tavern, plant)
    assert MARK not in shown and str(me.id) not in shown


@asynccontextmanager
async def forgotten_during_a_long_read(tavern):
    """Gives the answer to their forget. The read ends with the block."""
    me = tavern.add(MARK)
    await me.slash("balance")
    preview = await me.slash("privacy forget")
    with closing(sqlite3.connect(tavern.config.database_address)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM characters").fetchall()
        await me.press(preview, "Confirm")
        yield preview


@needs_sqlite
async def test_erased_is_said_only_once_a_long_read_has_let_go_of_the_old_rows(tavern):
    async with forgotten_during_a_long_read(tavern) as preview:
        await tavern.wait(5)
        assert "need do nothing more" in preview.text
        assert "erased" not in preview.text and MARK.encode() in stored_bytes(tavern)
    await tavern.wait(5)
    assert "has been erased" in preview.text and MARK.encode() not in stored_bytes(tavern)


@needs_sqlite
async def test_the_last_copy_goes_though_the_read_outlasts_the_answer(tavern, monkeypatch):
    monkeypatch.setattr("bot.cogs.privacy.SECONDS_BETWEEN_TRIES", 300)
    async with forgotten_during_a_long_read(tavern) as preview:
        await tavern.wait(1000)
    await tavern.wait(300)
    assert "You are forgotten" in preview.text and MARK.encode() not in stored_bytes(tavern)
