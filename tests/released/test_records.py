"""Released files and backups, and what they stored. Each test here needs a bot of its own."""

import asyncio
import csv
import io
import json
import shutil

import pytest

from bot.cli import main
from tests.released.replay import (
    BRYNJA,
    EVENING,
    KEEPER,
    PRIVACY_EXPORTS,
    RELEASE_1,
    RELEASE_3,
    THIRD_EVENING,
    THRAIN,
    TOM,
    WREN,
    downloaded_json,
    each_release,
    guest,
    mentions,
    posted,
    recorded,
    replaying,
    replaying_at,
    write_config,
)
from tests.support.databases import needs_postgres


@pytest.fixture
async def replay(tmp_path):
    async with replaying(EVENING, tmp_path) as replay:
        yield replay


def cut_to(old, new):
    """`new`, without any keys that `old` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def check_exports(replay, release):
    for user, name in PRIVACY_EXPORTS.items():
        old = recorded(name, release)
        for table in old.get("tables", []):
            table.pop("cuts", None)  # since release 3, a list of its own
        assert cut_to(old, await replay.data(user)) == old
    export = await replay.slash(KEEPER, "gm export")
    for name in ("balances.csv", "ledger.csv"):
        old = rows_of((release / name).read_bytes())
        assert cut_to(old, rows_of(await export.download(name))) == old


@pytest.mark.parametrize("match", [1, 2, 3, 4])
def test_a_receipt_verifies_until_a_die_is_changed(tmp_path, match):
    assert main(["verify", str(RELEASE_1 / f"receipt-{match}.json")]) == 0
    receipt = recorded(f"receipt-{match}.json")
    sides, face = receipt["dice"][-1]
    receipt["dice"][-1] = [sides, face % sides + 1]
    (tmp_path / "changed.json").write_text(json.dumps(receipt))
    assert main(["verify", str(tmp_path / "changed.json")]) == 1


@each_release
async def test_exports_still_have_all_that_they_had(tmp_path, release):
    async with replaying(release / "evening.db", tmp_path) as replay:
        await check_exports(replay, release)


@each_release
async def test_exported_balances_import_and_find_a_renamed_character(tmp_path, release):
    async with replaying(release / "evening.db", tmp_path) as replay:
        await replay.slash(WREN, "character rename", name="Svava")
        await replay.slash(WREN, "pay", member=replay.member(TOM), amount=50)
        file = ("balances.csv", (release / "balances.csv").read_bytes())
        preview = await replay.slash(KEEPER, "gm import", file=file)
        for label in ("Set to the sheet", "Confirm"):
            await replay.member(KEEPER).press(preview, label)
        export = await replay.slash(KEEPER, "gm export")
        old, new = (
            {row["purse_id"]: row["mina"] for row in rows_of(data)}
            for data in (file[1], await export.download("balances.csv"))
        )
        assert new == old


async def test_a_servers_set_up_rules_and_limits_still_hold(replay):
    deputy = replay.member(guest(100), roles=[replay.gm_role])
    await deputy.slash("gm grant", member=deputy, amount=1, reason="a long shift")
    assert mentions(replay.tavern.messages(replay.log_channel)[-1], "a long shift")
    await deputy.slash("stipend")
    assert await replay.mina(deputy.id) == 106
    assert mentions(await deputy.slash("darts", stake=1), "Old Marta")
    # Thráin is on a break, Brynja has a loss cap of 60, and the forgotten get no second purse.
    for user, stake in ((THRAIN, 1), (BRYNJA, 61), (guest(43), 1)):
        before = await replay.places(user)
        await replay.slash(user, "darts", stake=stake)
        assert await replay.places(user) == before


async def test_confirming_a_forget_erases_the_member(replay):
    """Not among the other buttons, since it withdraws every preview in the server."""
    assert await replay.mina(guest(40)) == 100
    await replay.confirm(guest(40), "ale:forget-yes:1593540995973120249")
    assert await replay.data(guest(40)) is None


async def test_a_forgotten_members_rows_are_removed_from_the_log_or_a_preview(tmp_path):
    async with replaying(THIRD_EVENING, tmp_path) as replay:
        for name in ("rows left: yes", "rows left"):
            await replay.confirm(KEEPER, posted(RELEASE_3)[name])
        listing = await replay.slash(KEEPER, "gm character unclaimed")
        assert [name for name in ("Hilda", "Dáin", "Ulf") if mentions(listing, name)] == ["Hilda"]


@needs_postgres
async def test_a_postgres_database_is_migrated_plays_on_and_balances(replay, tmp_path):
    assert replay.tavern.config.database.startswith("postgres")
    await replay.press(guest(4), "ale:move:18:2:stand")
    assert await replay.mina(guest(4)) == 105
    config = str(tmp_path / "config.toml")
    assert await asyncio.to_thread(main, ["--config", config, "audit"]) == 0


@pytest.fixture(params=["evening.db", "evening-from-postgres.db"])
def restored(request, tmp_path):
    backup = shutil.copy(RELEASE_1 / request.param, tmp_path)
    shutil.copy(backup, tmp_path / "restored.db")  # nothing has been played since
    config = write_config(tmp_path, "restored.db")
    assert main(["--config", str(config), "restore", backup]) == 0
    return tmp_path / "restored.db"


async def test_a_backup_restores_whole_and_play_goes_on(restored):
    async with replaying_at(restored.parent, restored, recorded("messages.json")) as replay:
        await check_exports(replay, RELEASE_1)
        receipt = await downloaded_json(await replay.press(TOM, "ale:receipt:4"))
        assert receipt == recorded("receipt-4.json")
        await replay.press(guest(4), "ale:move:18:2:stand")
        await replay.press(guest(0), "ale:again:14", dice=[5, 6])
        assert [await replay.mina(guest(each)) for each in (4, 0)] == [105, 110]
