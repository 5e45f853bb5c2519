import json

import pytest

from bot.engine.admin import corrections, privacy, upkeep
from bot.engine.economy import payments
from bot.engine.honours.leaderboards import leaderboard
from bot.engine.matches import lobby
from bot.engine.matches.create import MatchRequest, open_match
from bot.engine.people import characters, limits, members
from bot.store.queries import parties
from bot.store.records import metadata
from bot.store.records.people import Member
from bot.store.scope import Scope
from bot.store.shards import Shard
from tests.support.dice import totals
from tests.support.inn import BRYNJA, GM, SERVER, THRAIN
from tests.support.refusals import refused, words_of

DAY = 24 * 3600


async def live_a_little(inn):
    inn.dice.load(*totals(7))
    await inn.open(BRYNJA, "craps", 10, luck="lucky socks")
    await inn.act(THRAIN, payments.pay, BRYNJA, 100, "their note")
    await inn.act(BRYNJA, payments.pay, THRAIN, 100, "my note")
    await inn.act(BRYNJA, characters.create, "Ylva", b"her portrait")
    await inn.give(BRYNJA, 1)


async def test_an_export_has_the_members_data_but_not_their_next_seed(inn):
    await live_a_little(inn)
    text = json.dumps(await inn.engine.scan(SERVER, privacy.export, BRYNJA), default=words_of)
    assert [each["balance"] for each in json.loads(text)["characters"]] == [10500, 100]
    assert all(words in text for words in ("lucky socks", "their note", str(BRYNJA.id)))
    ((seed,),) = await inn.sql(f"SELECT next_seed FROM members WHERE user_id = {BRYNJA.id}")
    assert seed not in text and str(THRAIN.id) not in text


async def test_a_forgotten_members_matches_can_still_be_read_and_voided(inn):
    await live_a_little(inn)
    await inn.forget(BRYNJA)
    proof = await inn.proof(1)
    assert (proof.receipt, proof.view.players[0].person.name) == (None, "A forgotten guest")
    await inn.void(proof.view)
    assert await inn.house() == 0
    assert (await inn.read(leaderboard, "winnings")).leaders == []


@pytest.mark.parametrize("limit", [limits.take_break, limits.set_loss_cap])
async def test_coming_back_earns_no_purse_no_stipend_and_no_end_to_a_limit(inn, limit):
    await inn.set(stipend_mina=5)
    await inn.act(BRYNJA, payments.claim_stipend, None)
    await inn.act(BRYNJA, limit, 48)
    await inn.forget(BRYNJA)
    await inn.act(BRYNJA, members.welcome)
    assert await inn.mina(BRYNJA) == 0
    assert (await inn.give(BRYNJA, 10)).balance == 1000
    with refused("on_a_break"):
        await inn.open(BRYNJA, "craps", 5)
    with refused("stipend_not_due"):
        await inn.act(BRYNJA, payments.claim_stipend, None)


async def test_forgetting_waits_for_open_stakes(inn):
    match = await inn.open(BRYNJA, "darts", 5)
    with refused("still_playing"):
        await inn.forget(BRYNJA)
    await inn.act(BRYNJA, lobby.cancel, match.number)
    await inn.forget(BRYNJA)
    with refused("nothing_held"):
        await inn.forget(BRYNJA)


async def test_a_server_is_purged_30_days_after_it_leaves_unless_it_returns(inn):
    other = SERVER + 1
    await live_a_little(inn)
    await inn.engine.act(inn.actor(THRAIN, other), open_match, MatchRequest("craps", 5))

    async def review(days, *present):
        inn.now += days * DAY
        await upkeep.review_servers(inn.engine, Shard(), lambda server: server in present)
        return str(SERVER) in await inn.everything()

    assert await review(0, other) and await review(40, other, SERVER)
    assert await review(0, other) and await review(29, other)
    assert not await review(1, other)
    assert str(other) in await inn.everything()


def test_every_table_is_traced_or_known_to_be_impersonal():
    traced = parties.traces(Scope(None, SERVER), Member(SERVER, 1, BRYNJA.id)).keys()
    assert traced | parties.IMPERSONAL == set(metadata.sorted_tables)
    assert not traced & parties.IMPERSONAL


async def test_an_export_has_their_own_moves_and_nobodys_secret(inn):
    match = await inn.duel()
    await inn.move(BRYNJA, match, 6)
    theirs, other = [await inn.engine.scan(SERVER, privacy.export, u) for u in (BRYNJA, THRAIN)]
    assert ([move["move"] for move in theirs["moves"]], other["moves"]) == (["6"], [])
    ((seed, state),) = await inn.sql("SELECT seed, state FROM matches")
    assert not {seed, state} & set(other["matches"][0].values())


async def test_forgetting_discards_only_the_previews_that_concern_the_member(inn):
    grants = [(await inn.give(user, 5)).entry.number for user in (BRYNJA, THRAIN)]
    hers, his = [await inn.ask(GM, corrections.UNDO, number, "a slip") for number in grants]
    await inn.forget(BRYNJA)
    with refused("preview_gone"):
        await inn.confirm(GM, corrections.UNDO, hers)
    await inn.confirm(GM, corrections.UNDO, his)
    assert await inn.mina(THRAIN) == 100


async def test_a_forget_whose_purses_have_changed_is_shown_again(inn):
    await inn.give(BRYNJA, 1)
    asked = await inn.ask(BRYNJA, privacy.FORGET)
    await inn.give(BRYNJA, 500)
    assert (await inn.confirm(BRYNJA, privacy.FORGET, asked)).plan.total == 60100
    assert await inn.mina(BRYNJA) == 601
