"""Seeded play on the real engine, clocks and publisher, with everything going wrong around them."""

from collections import Counter
from itertools import accumulate

from bot.store.queries.subjects import boards_behind, every_alarm
from bot.store.scope import NO_SERVER
from bot.store.shards import Shard
from tests.support.dice import seeded_secrets
from tests.support.simulation import (
    bookkeeping,
    people,
    play,
    reading,
    restoring,
    taverns,
    tournaments,
)
from tests.support.simulation.evening import SERVERS, Evening, InnWithChannels
from tests.support.simulation.invariants import DAY, check_tables
from tests.support.simulation.knockouts import check_tournaments
from tests.support.simulation.stand_ins import (
    no_errors_logged,
    one_thread,
    small_instalments,
    statements_kept,
)

WEIGHTS = {
    play.start_match: 14,
    play.take_part: 55,
    play.walk_up: 18,
    play.work: 3,
    play.press_again: 6,
    play.crowd_in: 2,
    tournaments.compete: 12,
    tournaments.void_a_bout: 0.6,
    taverns.open_or_close: 0.6,
    taverns.keep: 4,
    taverns.order: 1.5,
    Evening.pass_time: 5,
    Evening.restart: 0.3,
    restoring.back_up_or_restore: 0.3,
    restoring.press_a_lost_board: 2,
    bookkeeping.move_mina: 9,
    bookkeeping.pay_wages: 2,
    bookkeeping.set_terms: 3,
    bookkeeping.plan_a_night: 0.4,
    bookkeeping.lose_something: 0.4,
    bookkeeping.write_a_card: 0.5,
    bookkeeping.close_season: 0.5,
    bookkeeping.void: 1.2,
    bookkeeping.undo: 0.8,
    people.look_after: 1.5,
    people.set_limit: 1.5,
    people.import_sheet: 1.5,
    people.move_in: 1.5,
    people.recast: 1.2,
    people.be_forgotten: 0.3,
    reading.retell: 0.5,
    reading.statement: 0.3,
    reading.recap: 0.2,
    reading.own_data: 0.25,
}
# The whole ledger is checked this often. It is never changed, so a fault in it waits to be found.
CHECKS, FEWEST_STEPS_BETWEEN = 20, 300
DAYS_TO_END = 180  # the clock takes weeks to play out a tournament by post


async def simulate(address, seed, steps):
    """Gives a tally of what happened."""
    try:
        with (
            no_errors_logged(),
            seeded_secrets(seed),
            one_thread(),
            statements_kept(),
            small_instalments(),
        ):
            async with InnWithChannels(address, scripted=False, first_interaction=1) as inn:
                evening = Evening(inn, seed)
                await evening.boot()
                try:
                    await _run(evening, steps)
                finally:
                    await evening.time.background.close()
    except BaseException as error:
        error.add_note(f"Replay: python -m tests.support.simulation --seed {seed} --steps {steps}")
        raise
    return evening.tally + Counter({"steps": steps, "failed edits": evening.sender.failures})


async def _run(evening, steps):
    kinds, weights = list(WEIGHTS), list(accumulate(WEIGHTS.values()))
    for step in range(1, steps + 1):
        await evening.chance.choices(kinds, cum_weights=weights)[0](evening)
        await _catch_up(evening)
        if step % max(FEWEST_STEPS_BETWEEN, steps // CHECKS) == 0:
            await _check(evening)
    await _close_the_tavern(evening)


async def _catch_up(evening):
    await evening.time.settle()
    await evening.check_caps()
    while evening.untold:
        await reading.tell(evening, evening.untold.pop())


async def _check(evening):
    await check_tournaments(evening.inn)
    await check_tables(evening.inn)
    await restoring.check_numbers(evening)
    for server in SERVERS:
        await reading.open_books(evening, server)
    await reading.export(evening, evening.pick(SERVERS))


async def _close_the_tavern(evening):
    """With nobody pressing anything, all play ends and every board shows its end."""
    evening.sender.is_flaky = False
    await bookkeeping.cancel_nights(evening)  # since a weekly one never ends
    await evening.restart()
    end = evening.inn.now + DAYS_TO_END * DAY
    while evening.time.sleepers and evening.inn.now < end:
        next_alarm = min(evening.time.sleepers.values())[0] - evening.inn.now
        await evening.pass_time(max(901, next_alarm + 1))
    assert await evening.engine.read(NO_SERVER, every_alarm, Shard()) == {}, "a match never ends"
    assert await evening.engine.read(NO_SERVER, boards_behind, Shard()) == []
    unended = "SELECT * FROM tournaments WHERE status IN ('lobby', 'playing')"
    assert await evening.inn.sql(unended) == [], "a tournament never ends"
    unsent = await evening.inn.sql("SELECT * FROM outbox")
    assert not unsent, f"a message is never sent: {unsent}"
    assert evening.sender.pings == set(), "a ping outlived its match"
    await _catch_up(evening)
    await _check(evening)
    ((evening.tally["nights"],),) = await evening.inn.sql(
        "SELECT count(*) FROM entries WHERE member_id IS NULL AND detail LIKE '%table_opened%'"
    )
    ((evening.tally["cuts"],),) = await evening.inn.sql(
        "SELECT count(*) FROM cuts WHERE amount > 0"
    )
