"""Steps in which the host goes back to a backup, and guests press the boards that it lost."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.engine.admin import restores
from bot.engine.tables import betting
from bot.engine.tournaments import entering, organising
from bot.errors import Refusal
from bot.store.database.backups import snapshot
from bot.store.database.connections import Location
from bot.store.restoring import restore

NUMBERED = {"matches": "number", "entries": "number", "members": "id", "characters": "id"}


class Backup(NamedTuple):
    file: Path
    numbers: set
    nonces: list
    go_back: object
    go_back_with_limits: object


async def _numbers(inn):
    listed = [f"SELECT '{table}', server_id, {key} FROM {table}" for table, key in NUMBERED.items()]
    return set(map(tuple, await inn.sql(" UNION ALL ".join(listed))))


async def check_numbers(evening):
    assert not evening.lost_numbers & await _numbers(evening.inn), "a number was given out twice"


async def back_up_or_restore(evening):
    inn, location = evening.inn, Location(evening.inn.address)
    if not location.is_sqlite:
        return
    if evening.backup:
        await _restore(evening, location, evening.backup)
        evening.backup = evening.pick([None, None, evening.backup])
        return
    snapshot(location, file := Path(f"{location.path}.backup"))
    memories = (evening.remember(limits=each) for each in (False, True))
    nonces = await inn.sql("SELECT nonce FROM outbox")
    evening.backup = Backup(file, await _numbers(inn), nonces, *memories)


async def _restore(evening, location, backup):
    inn, tally = evening.inn, evening.tally
    await check_numbers(evening)
    evening.lost_numbers |= await _numbers(inn) - backup.numbers
    evening.lost_presses += [each for each in evening.old_presses if _is_lost(evening, *each)]
    shown = await inn.sql(
        """SELECT seed FROM matches WHERE status NOT IN ('lobby', 'playing')
        UNION SELECT seed FROM tournaments WHERE dice <> '[]'"""
    )
    erased = await inn.sql("SELECT server_id, id FROM members WHERE user_id IS NULL")
    is_ruined = tally["restores"] % 2

    def while_down():
        if is_ruined:
            location.path.write_bytes(b"ruined")
        evening.look()
        restore(backup.file, location, partial(restores.mend, inn.engine))
        (backup.go_back_with_limits if is_ruined else backup.go_back)()
        evening.sender.shown.clear()
        evening.sender.pings.clear()

    await evening.restart(while_down)
    tally.update({"restores": 1, "restores over a ruin": is_ruined})
    seeds = await inn.sql(
        """SELECT seed FROM matches WHERE status IN ('lobby', 'playing')
        UNION SELECT seed FROM tournaments WHERE status = 'lobby'
        UNION SELECT next_seed FROM members"""
    )
    assert set(seeds).isdisjoint(shown), "play goes on with dice that have been seen"
    waiting = await inn.sql("SELECT nonce FROM outbox")
    assert set(waiting).isdisjoint(backup.nonces), "a message is to be said again"
    named = await inn.sql("SELECT server_id, id FROM members WHERE user_id IS NOT NULL")
    assert is_ruined or set(named).isdisjoint(erased), "an erased member has come back"


def _is_lost(evening, server, _user, use_case, number, *_):
    by_entry = [module.__name__ for module in (betting, entering, organising)]
    table = "entries" if use_case.__module__ in by_entry else "matches"
    return (table, server, number) in evening.lost_numbers


async def press_a_lost_board(evening):
    if evening.lost_presses:
        server, user, *press = evening.pick(evening.lost_presses)
        evening.tally["presses on lost boards"] += 1
        with suppress(Refusal):
            await evening.engine.act(evening.inn.actor(user, server), *press)
            raise AssertionError("a press on a lost board acted")
