import shutil
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.matches import lobby
from bot.engine.matches.recap import Closest, Streak, Win, recap_of
from bot.engine.people import characters
from bot.facts import Fact
from bot.games import BUILT_IN
from bot.games.game import Outcome
from bot.money import LARGEST_PURSE
from bot.store.records.people import Person
from bot.ui.cards.recap_cards import recap_card
from tests.released.replay import EVENING, RELEASE_1, START
from tests.support.components import text_of
from tests.support.dice import totals
from tests.support.inn import BRYNJA, CHANNEL, GM, SERVER, THRAIN, TOM, WREN, Inn
from tests.support.tables import Standing


async def recap(inn, hours=6, channel=CHANNEL):
    return await inn.engine.scan(SERVER, recap_of, channel, hours)


def text_in(card):
    shown = text_of(card.as_new()["view"].to_components())
    return shown.replace("**", "").replace("\u00a0", " ")


async def told(inn, *args):
    return text_in(recap_card(await recap(inn, *args)))


async def craps(inn, user, *rolls, stake=10):
    inn.dice.load(*totals(*rolls))
    return await inn.open(user, "craps", stake)


async def darts(inn, winner, loser, stake):
    """Won by 4 points to 3."""
    inn.dice.load(20, 1, 10, 2, 2, 2, 2, 2)
    match = await inn.open(winner, "darts", stake, seats=2)
    return await inn.idle_to_the_end(await inn.act(loser, lobby.join, match.number))


async def test_an_evening_at_a_banked_table_and_the_dartboard(inn):
    await darts(inn, TOM, THRAIN, 30)
    table = await Standing(inn).deal(WREN)
    await table.bank(GM)
    for total in (7, 7, 7, 2, 7):
        await table.play(BRYNJA, total, caller=WREN)
    await table.close()
    await craps(inn, THRAIN, 2)
    assert (await told(inn)).splitlines() == [
        "### 🍺 The last 6 hours at the tables",
        "3 guests sat down to 6 rounds of Craps and 1 game of Darts. "
        "Dealt by Wren and the house. Banked by Keeper.",
        "💰 Biggest win: Tom made 30 mina at Darts #1.",
        "🔥 Longest streak: Brynja won 3 in a row.",
        "⚖️ Closest finish: Tom beat Thráin at Darts #1, 4 to 3.",
        "📈 Up: Tom +30 and Brynja +10",
        "📉 Down: Thráin −40 and Keeper −10",
        "🏠 The house took 10 mina.",
        f"-# In this channel, as of <t:{round(inn.now)}:f>",
    ]


async def test_a_cut_is_in_up_and_down_until_its_round_is_voided(inn):
    table = await Standing(inn).open(dealer=WREN, dealer_cut=20)
    first = await table.play(BRYNJA, 2, WREN)
    await table.bank(TOM, cut=10)
    await table.play(BRYNJA, 2, WREN)
    assert "Up: Tom +9 and Wren +3" in await told(inn)
    assert (await recap(inn)).house_gain == 800
    assert not (await recap(inn, channel=CHANNEL + 1)).gains
    await inn.void(first)
    assert "Up: Tom +9 and Wren +1" in await told(inn)
    await inn.forget(WREN)
    assert "Up: Tom +9\n" in await told(inn)


async def test_a_match_counts_where_and_when_it_finished_unless_voided(inn):
    await craps(inn, TOM, 7)
    slow = await inn.duel()
    inn.now += 7 * 3600
    await inn.void(await craps(inn, WREN, 7))
    await inn.act(WREN, lobby.cancel, (await inn.open(WREN, "darts", 5)).number)
    assert "A quiet room" in await told(inn)
    await inn.idle_to_the_end(slow)
    assert (await recap(inn)).games == {"splendarr": 1}
    assert (await recap(inn, 8)).games == {"splendarr": 1, "craps": 1}
    assert (await recap(inn, 8, CHANNEL + 1)).games == {}


async def test_a_backer_can_have_the_biggest_win_but_no_streak(inn):
    for stake in (20, 5):
        match = await inn.duel(1)
        await inn.back(TOM, match.number, 0, 1)
        await inn.back(WREN, match.number, 1, stake)
        for _ in range(7):
            inn.dice.load(*[1] * 7)  # no enemies, so more hammers takes it
            await inn.move(BRYNJA, match, 1)
            match = await inn.move(THRAIN, match, 2)
    text = await told(inn)
    assert "Tom made 20 mina backing the winner of Splendarr #1." in text
    assert "Longest streak: Brynja won 2 in a row." in text


async def test_the_forgotten_are_counted_but_never_named(inn):
    await darts(inn, TOM, THRAIN, 30)
    await craps(inn, TOM, 7)
    table = await Standing(inn).deal(TOM)
    await table.play(WREN, 2, caller=TOM)
    await inn.forget(TOM)
    await craps(inn, BRYNJA, 4, 4)
    text = await told(inn)
    assert "3 rounds of Craps and 1 game of Darts" in text
    assert "Tom" not in text and "forgotten" not in text and "streak" not in text
    assert "Brynja made 5 mina" in text and "Brynja beat the house at Craps #4" in text


async def test_namesakes_are_shown_with_their_members(inn):
    for user, name in ((TOM, "Hob"), (WREN, "HOB"), (BRYNJA, "The House")):
        await inn.act(user, characters.rename, name, None)
    await darts(inn, TOM, WREN, 5)
    await craps(inn, BRYNJA, 2)
    text = await told(inn)
    assert f"Hob (<@{TOM.id}>) beat HOB (<@{WREN.id}>)" in text
    assert f"The House (<@{BRYNJA.id}>) −10" in text


@pytest.mark.parametrize("damage", ["state = '{'", "game = 'knuckles'"])
async def test_a_match_that_cannot_be_read_loses_only_its_finish(inn, damage):
    await darts(inn, TOM, WREN, 5)
    await inn.sql(f"UPDATE matches SET {damage}")
    text = await told(inn)
    assert "Tom made 5 mina" in text and "Closest" not in text
    await inn.sql("UPDATE matches SET game = 'darts'")


@pytest.mark.parametrize("stored", [EVENING, RELEASE_1 / "evening-from-postgres.db"])
async def test_release_1s_matches_are_recapped(tmp_path, stored):
    async with Inn(str(shutil.copy(stored, tmp_path))) as inn:
        inn.now = START
        finished = await inn.sql(
            f"SELECT game FROM matches WHERE status = 'finished' AND channel_id = {CHANNEL}"
        )
        assert (await recap(inn)).games == Counter(game for (game,) in finished) != {}
        assert "Closest finish" in await told(inn)
        inn.now += 7 * 3600
        assert (await recap(inn)).games == {}


@pytest.mark.parametrize("name", ["*" * 64, "🍺" * 64])
async def test_the_busiest_night_with_the_longest_names_is_told_whole(inn, name):
    everybody = list(range(1, 3001))
    busiest = replace(
        await recap(inn),
        cast={each: Person(name, 10**18 + each // 2) for each in everybody},
        games=Counter(dict.fromkeys(["craps", "blackjack", "darts", "splendarr"], 99_999)),
        game_by_name=BUILT_IN,
        dealt=Counter(everybody),
        banked=Counter(everybody),
        biggest_win=Win(everybody, LARGEST_PURSE, "splendarr", 2**31, name * 2, True),
        longest_streak=Streak(everybody, 1000),
        closest=Closest(
            everybody, everybody, False, Outcome.WON, "splendarr", 2**31, Fact("finish_blackjack")
        ),
        gains=Counter({each: (each % 3 - 1) * LARGEST_PURSE for each in everybody}),
        house_gain=-LARGEST_PURSE,
    )
    card = recap_card(busiest)
    assert card.room >= 0 and "The house lost" in text_in(card) and "995 more" in text_in(card)
