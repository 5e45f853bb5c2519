"""What `tests/support/phases.py` left for release 3, of the things that it added."""

import pytest

from bot.engine import messages
from bot.engine.core import subjects
from bot.engine.economy import collecting, purses
from bot.engine.moving_in import claims
from bot.engine.taverns import menu
from bot.engine.tournaments import organising
from bot.errors import Refusal
from bot.games.own.book import BOOK
from bot.store.records.openings import OPENINGS
from bot.store.records.subjects import OPENS
from bot.store.records.taverns import TAVERNS
from bot.ui.cards.letters import letter_for
from tests.released.replay import START
from tests.released.test_databases import opened, table_in
from tests.support import phases
from tests.support.dice import totals
from tests.support.honours import titles_of
from tests.support.inn import GM, SERVER, WREN, guest
from tests.support.phases import KEYHOLDER, PATRON, elsewhere
from tests.support.taverns import Alehouse
from tests.support.tournaments import Cup


@pytest.fixture
async def inn(tmp_path):
    async with opened("release-3.db", tmp_path) as inn:
        inn.now = START + 1000  # after the nights
        yield inn


async def test_own_games_are_in_mid_match_and_can_be_played_anew(inn):
    playing = await inn.sql("SELECT game FROM matches WHERE status = 'playing'")
    assert {game for (game,) in playing} >= BOOK.keys()
    inn.dice.load(*totals(7))
    await inn.open(guest(900), "Over and Under", 5, bet="Seven")
    assert await inn.mina(guest(900)) == 120


async def test_a_tavern_banks_pays_and_serves(inn):
    (anvil,) = [Alehouse(inn, each) for each in await inn.read(TAVERNS.where)]
    with elsewhere(inn, phases.TAPROOM):
        inn.dice.load(*totals(2))
        await (await table_in(inn, phases.TAPROOM)).call(KEYHOLDER)
        await inn.confirm(PATRON, menu.ORDERING, await inn.act(PATRON, menu.look, "Black Mead"))
        await inn.act(PATRON, collecting.collect)
        with pytest.raises(Refusal):
            await inn.act(KEYHOLDER, collecting.collect)
        assert (await inn.open(guest(900), "darts", 0)).dealer.name == "Ysolde"
    # Two stakes of 40 were lost, less cuts of 10%. Each has had wages of 3, and 5 from the mint.
    assert await inn.mina(PATRON, KEYHOLDER) == [100 - 80 - 2 + 8, 100 + 8 + 8]
    assert await anvil.till() == 500 + 72 + 2 - 6


async def test_tournaments_go_on_to_their_prizes_and_titles(inn):
    _, entering, playing = [
        Cup(inn, number) for (number,) in await inn.sql("SELECT number FROM tournaments ORDER BY 1")
    ]
    with elsewhere(inn, phases.ARENA):
        await inn.act(GM, organising.start, entering.number)
        for cup, name, pot in ((entering, "The Open", 1100), (playing, "The Plate", 2400)):
            while (shown := await cup.shown()).is_open:
                match = await cup.match(bout := shown.bracket.to_play[0])
                if match.status == "lobby":
                    match = await cup.begin(bout)
                await inn.idle_to_the_end(match)
            assert sum(shown.prizes.values()) == pot
            assert ("tournament", name) in await titles_of(inn, guest(shown.bracket.champion))


async def test_titles_are_kept(inn):
    titles = [name for each in range(3) for _, name in await titles_of(inn, guest(each))]
    assert {"The Spring Cup", "Spring"} <= set(titles)


async def test_a_weekly_opening_comes_again(inn):
    craps, _ = await inn.read(OPENINGS.where)
    inn.now = craps.opens_at
    await inn.engine.write(SERVER, subjects.wake, craps.subject, OPENS)
    tables = f"SELECT game FROM tables WHERE channel_id = {phases.CASINO} AND NOT closed"
    assert ("craps",) in await inn.sql(tables)
    assert (await inn.read(OPENINGS.one, craps.number)).opens_at == inn.now + 7 * 24 * 3600


async def test_what_was_waiting_to_be_said_is_put_into_words(inn):
    """A message that could not be read would be logged, which fails any test here."""
    worded = set()
    for (channel,) in await inn.sql("SELECT DISTINCT channel_id FROM outbox"):
        while (batch := await inn.read(messages.next_batch, channel)).messages:
            batch, topic = await messages.read_at_length(inn.engine, batch), batch.messages[0].topic
            for content in filter(None, batch.contents):
                assert letter_for(topic, content, batch.currency, names=True)
                worded.add(topic)
            await inn.engine.write(SERVER, messages.remove, batch.messages)
    assert worded >= {"entry", "line", "claim", "ruling wanted", "invitation", "recap", "season"}
    assert worded >= {"bouts called", "tournament ended"}


async def test_a_respelling_or_its_undo_that_was_cut_short_is_finished(inn):
    async def unclaimed(server):
        return {row.name for row in (await inn.engine.read(server, claims.page, 0)).rows}

    assert await unclaimed(phases.HALF_RESPELT) == {"Hildr", "Ulfr", "Hob"}
    assert await unclaimed(phases.HALF_UNSPELT) == {"Hilda", "Ulf"}
    wrens = await inn.engine.read(phases.HALF_UNSPELT, purses.holdings, WREN)
    assert wrens.in_use.balance == 9900  # what her claim had replaced
