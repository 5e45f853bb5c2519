import json
from pathlib import Path

import pytest

from bot.engine.admin import corrections, imports, privacy, upkeep
from bot.engine.economy import payments, purses
from bot.engine.matches import lobby, receipts
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.people import characters, limits
from bot.engine.tables import opening
from bot.rosters.roster import Row
from bot.store.schema import metadata
from bot.store.shards import Shard
from tests.support.dice import totals
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN
from tests.support.refusals import refused, words_of

DAY = 24 * 3600
SECRETS = (
    "Brynja",
    "Ylva",
    "her portrait",
    "my note",
    "their note",
    "lucky socks",
    "gm reason",
    "void reason",
)


async def live_a_little(inn):
    inn.dice.load(*totals(7))
    await inn.open(BRYNJA, "craps", 10, luck="lucky socks")
    await inn.open(BRYNJA, "darts", 0)
    preview, _ = await inn.act(GM, corrections.preview_void, 2, "void reason")
    await inn.act(GM, corrections.void, preview)
    await inn.act(BRYNJA, payments.pay, THRAIN, 100, "my note")
    await inn.act(THRAIN, payments.pay, BRYNJA, 100, "their note")
    await inn.act(BRYNJA, characters.create, "Ylva", b"her portrait")
    await inn.act(GM, payments.grant, BRYNJA, 100, None, "gm reason")
    await inn.act(GM, opening.open_table, "darts", dealer=BRYNJA, reason="Ylva deals")
    await inn.act(GM, imports.hold, [Row("row 2", BRYNJA.id, "Ylva", 5)], None)


async def forget(inn, user):
    preview, *_ = await inn.act(user, privacy.preview_forget)
    await inn.act(user, privacy.forget, preview)


async def everything(inn):
    return str([await inn.sql(f'SELECT * FROM "{table}"') for table in metadata.tables])


async def test_an_export_has_the_members_data_but_not_their_next_seed(inn):
    await live_a_little(inn)
    text = json.dumps(await inn.engine.scan(SERVER, privacy.export, BRYNJA.id), default=words_of)
    assert [each["balance"] for each in json.loads(text)["characters"]] == [10500, 100]
    assert all(words in text for words in ("lucky socks", "their note", str(BRYNJA.id)))
    ((seed,),) = await inn.sql(f"SELECT next_seed FROM members WHERE user_id = {BRYNJA.id}")
    assert seed not in text and str(THRAIN.id) not in text


async def test_forgetting_leaves_no_trace_in_any_table_or_in_the_file(inn):
    await live_a_little(inn)
    traces = (*SECRETS, str(BRYNJA.id))
    before = await everything(inn)
    assert all(trace in before for trace in traces)
    await forget(inn, BRYNJA)
    after = await everything(inn)
    assert [trace for trace in traces if trace in after] == []
    if inn.engine.database.location.is_sqlite:
        await inn.engine.database.empty_log()
        stored = b"".join(Path(inn.address + suffix).read_bytes() for suffix in ("", "-wal"))
        assert [trace for trace in SECRETS if trace.encode() in stored] == []
        assert BRYNJA.id.to_bytes(8, "big") not in stored


async def test_a_forgotten_members_matches_can_still_be_read_and_voided(inn):
    await live_a_little(inn)
    await forget(inn, BRYNJA)
    proof = await inn.read(receipts.proof_of, GM.id, 1)
    assert (proof.receipt, proof.view.players[0].person.name) == (None, "A forgotten guest")
    assert (await inn.void(proof.view))[1].house_bears == 500
    assert await inn.read(purses.leaderboard, "winnings") == []


@pytest.mark.parametrize("limit", [limits.take_break, limits.set_loss_cap])
async def test_coming_back_earns_no_purse_no_stipend_and_no_end_to_a_limit(inn, limit):
    await inn.set(stipend_mina=5)
    await inn.act(BRYNJA, limit, 48)
    await forget(inn, BRYNJA)
    assert await inn.mina(BRYNJA) == 0
    assert (await inn.give(BRYNJA, 10)).balance == 1000
    with refused("on_a_break"):
        await inn.open(BRYNJA, "craps", 5)
    with refused("stipend_not_due"):
        await inn.act(BRYNJA, payments.claim_stipend, None)


async def test_forgetting_waits_for_open_stakes(inn):
    match = await inn.open(BRYNJA, "darts", 5)
    with refused("still_playing"):
        await forget(inn, BRYNJA)
    await inn.act(BRYNJA, lobby.cancel, match.number)
    await forget(inn, BRYNJA)
    with refused("nothing_held"):
        await forget(inn, BRYNJA)


async def test_a_server_is_purged_30_days_after_it_leaves_unless_it_returns(inn):
    other = SERVER + 1
    await live_a_little(inn)
    await inn.engine.act(inn.actor(THRAIN, other), open_match, MatchRequest("craps", 5))

    async def review(days, *present):
        inn.now += days * DAY
        await upkeep.review_servers(inn.engine, Shard(), lambda server: server in present)
        return str(SERVER) in await everything(inn)

    assert await review(0, other) and await review(40, other, SERVER)
    assert await review(0, other) and await review(29, other)
    assert not await review(1, other)
    assert str(other) in await everything(inn)
