"""Today's bot, started on a released database, in the server that the database knows."""

import json
import re
import shutil
from contextlib import asynccontextmanager, chdir, contextmanager
from pathlib import Path

import discord
import pytest
import sqlalchemy as sql
from alembic import command
from alembic.config import Config as AlembicConfig

from bot.config import load_config
from tests.support.databases import POSTGRES, fresh_database
from tests.support.tavern import open_tavern

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
RELEASES = RELEASE_1, RELEASE_2, RELEASE_3 = [FIXTURES / f"release-{each}" for each in (1, 2, 3)]
OPEN_MATCHES = FIXTURES / "release-1.db"
EVENING, SECOND_EVENING, THIRD_EVENING = (release / "evening.db" for release in RELEASES)

# After the last thing in any database, and within the hour that a preview lasts.
START = 1_800_001_000
SERVER = 111111111111111111
CHANNEL, LOG_CHANNEL = 222222222222222222, 222222222222222223
GM_ROLE = 555555555555555555
BRYNJA, THRAIN, TOM, WREN, KEEPER = range(333333333333333331, 333333333333333336)
NAMES = {BRYNJA: "Brynja", THRAIN: "Thráin", TOM: "Tom", WREN: "Wren", KEEPER: "Keeper"}
FIRST_GUEST = 400000000000000001
PRIVACY_EXPORTS = {
    BRYNJA: "privacy-brynja.json",
    THRAIN: "privacy-thrain.json",
    KEEPER: "privacy-keeper.json",
}


def guest(number):
    return FIRST_GUEST + number


def each_release(test):
    return pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)(test)


def recorded(name, release=RELEASE_1):
    return json.loads((release / name).read_bytes())


def posted(release, part="buttons"):
    """The ids of a release's buttons, or the values of its menus' `options`, by their names."""
    messages = recorded("messages.json", release)
    return {name: each for message in messages for name, each in message[part].items()}


def mentions(message, words):
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", message.text, re.IGNORECASE))


def confirm_label(message):
    for label, custom_id in message.buttons.items():
        if re.search(r"\b(confirm|yes)\b", f"{label} {custom_id}", re.IGNORECASE):
            return label
    return None


async def downloaded_json(message):
    (name,) = [each for each in message.files if each.endswith(".json")]
    return json.loads(await message.download(name))


class Replay:
    """Members go by their ids. Effects are read from exports and receipts, which are public."""

    def __init__(self, messages):
        self._messages = messages
        self._members = {}
        self._posted = {}

    def furnish(self, tavern, now=START):
        self.tavern = tavern
        tavern.set_clock(now)
        tavern.server = tavern.env.create_guild(id=SERVER)
        with tavern.next_id(CHANNEL):
            tavern.channel = tavern.server.create_text_channel("tavern")
        with tavern.next_id(LOG_CHANNEL):
            self.log_channel = tavern.server.create_text_channel("log")
        with tavern.next_id(GM_ROLE):
            self.gm_role = tavern.server.create_role("GM")
        admin = tavern.server.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self.member(KEEPER, roles=[admin])
        for each in self._messages:
            owner = each["private_to"] and self.member(each["private_to"])
            with tavern.next_id(each["id"]):
                message = tavern.plant(each["buttons"], owner)
            for custom_id in each["buttons"].values():
                self._posted.setdefault(custom_id, message)

    def member(self, user, **options):
        if user not in self._members:
            name = NAMES.get(user, f"Guest {user - FIRST_GUEST}")
            with self.tavern.next_id(user):
                self._members[user] = self.tavern.add(name, **options)
        return self._members[user]

    def message_with(self, custom_id):
        """The recorded message, or a stand-in if the database came with none."""
        if not self._messages and custom_id not in self._posted:
            self._posted[custom_id] = self.tavern.plant({"Press": custom_id})
        return self._posted[custom_id]

    async def slash(self, user, name, /, **options):
        return await self.member(user).slash(name, **options)

    async def press(self, user, custom_id, dice=()):
        """Gives the answer, wherever it is shown. The press must roll all of `dice`."""
        message = self.message_with(custom_id)
        self.tavern.dice.loaded.clear()  # a test that failed may have left some
        self.tavern.dice.load(*dice)
        answer = await self.member(user).press_stale(message, custom_id)
        assert not self.tavern.dice.loaded, f"{custom_id} did not roll its dice"
        return answer or message

    async def submit(self, user, custom_id, opened_by, **fields):
        message = self.message_with(opened_by)
        return await self.member(user).submit_stale(message, custom_id, **fields)

    async def confirm(self, user, custom_id):
        """An old preview may be answered with a fresh one, whose own Confirm does the deed."""
        answer = await self.press(user, custom_id)
        if label := confirm_label(answer):
            await self.member(user).press(answer, label)

    async def confirm_command(self, user, name, /, **options):
        preview = await self.slash(user, name, **options)
        await self.member(user).press(preview, confirm_label(preview))

    async def data(self, user):
        """`None` if the bot holds nothing about them."""
        answer = await self.slash(user, "privacy export")
        return await downloaded_json(answer) if answer.files else None

    async def mina(self, user):
        data = await self.data(user)
        (active,) = [c for c in data["characters"] if c["id"] == data["active_character_id"]]
        return active["balance"] / 100

    async def cast(self, user):
        """The names of their characters, less the retired."""
        data = await self.data(user)
        return [
            each["name"] for each in (data["characters"] if data else []) if not each["retired"]
        ]

    async def places(self, user):
        """Match, "seat" or "crowd", side and mina staked, for each of their wagers."""
        data = await self.data(user)
        return [
            (w["match_number"], "crowd" if w["crowd"] else "seat", w["seat"], w["stake"] / 100)
            for w in (data["wagers"] if data else [])
        ]

    async def receipt(self, match):
        """`None` while the match is open."""
        answer = await self.slash(KEEPER, "verify", match=match)
        return await downloaded_json(answer) if answer.files else None

    async def faces(self, match):
        """Every die that the match has rolled. An open one is voided to get its receipt."""
        if (receipt := await self.receipt(match)) is None:
            await self.confirm_command(KEEPER, "gm void", match=match, reason="to see its dice")
            receipt = await self.receipt(match)
        return [face for _, face in receipt["dice"]]


def write_config(folder, database):
    path = folder / "config.toml"
    path.write_text(f"database = '{database}'\n[rules]\ndealer_pace_seconds = 0\n", "utf-8")
    return path


@contextmanager
def _connected(url):
    engine = sql.create_engine(url, poolclass=sql.NullPool)
    with engine.begin() as connection:
        yield connection


def _fill_postgres(address, source):
    """Leaves it as that file's release would have: at its schema, with those rows."""
    url = sql.make_url(address).set(drivername="postgresql+psycopg")
    with _connected(url) as target, _connected(f"sqlite:///{source}") as original:
        config = AlembicConfig(attributes={"connection": target})
        config.set_main_option("script_location", str(ROOT / "migrations"))
        command.upgrade(config, original.scalar(sql.text("SELECT * FROM alembic_version")))
        found = sql.MetaData()
        found.reflect(original)
        for table in found.sorted_tables:
            rows = [dict(row) for row in original.execute(table.select()).mappings()]
            if rows and table.name != "alembic_version":
                copy = sql.Table(table.name, sql.MetaData(), autoload_with=target)
                target.execute(copy.insert(), rows)
        target.exec_driver_sql(
            "SELECT setval(pg_get_serial_sequence('transfers', 'id'), max(id)) FROM transfers"
        )


@asynccontextmanager
async def replaying_at(folder, address, messages):
    replay = Replay(messages)
    config = load_config(write_config(folder, address))
    async with open_tavern(folder, config, before_start=replay.furnish) as tavern:
        # Boards catch up and paced dealers finish now, and not in the middle of a test.
        await tavern.wait(60)
        yield replay


@contextmanager
def copy_of(database, folder):
    """Its address, which is in PostgreSQL when ALEHOUSE_TEST_POSTGRES names a server."""
    # The backup made before PostgreSQL is migrated goes in the working folder.
    with fresh_database(folder) as address, chdir(folder):
        if POSTGRES:
            _fill_postgres(address, shutil.copy(database, folder))
        else:
            shutil.copy(database, address)
        yield address


@asynccontextmanager
async def replaying(database, folder):
    messages = recorded("messages.json", database.parent) if database.parent in RELEASES else []
    with copy_of(database, folder) as address:
        async with replaying_at(folder, address, messages) as replay:
            yield replay
