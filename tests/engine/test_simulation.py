import os
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy.exc import IntegrityError

from bot.engine.matches.wagering import banked, cuts, escrow
from bot.engine.people import limits
from bot.engine.tournaments import pot
from bot.games import BUILT_IN
from bot.store import ledger
from bot.store.queries import parties, restores
from bot.store.records.people import characters
from tests.support.databases import POSTGRES, fresh_database, needs_sqlite
from tests.support.simulation import WEIGHTS, people, reading, restoring, simulate

HAZARDS = (
    *("restarts", "repeats", "stale presses", "cancelled callers", "failed edits", "alarms"),
    *("presses at tables", "shifts", "cuts", "matches against a character's bank", "rematches"),
    *("voids", "undos", "imports", "undone imports", "jobs cut short between instalments"),
    *("claims", "claims answered", "gifts", "hidings", "removes", "retires", "forgets"),
    *("refusals for a break", "refusals for a cap", "stakes under a cap", "rules changed"),
    *("stories", "recaps", "statements", "books", "exports", "privacy exports", "seasons"),
    *(() if POSTGRES else ("restores", "restores over a ruin", "presses on lost boards")),
    *("matches against a till", "orders", "taverns", "nights", "paydays"),
    *("fees", "withdraws", "tournaments from lobby to cancelled"),
    *("tournaments from playing to cancelled", "tournaments from finished to playing"),
    *(f"champions at {game}" for game in ("darts", "splendarr", "wager", "a server's own game")),
    *(f"finished {game}" for game in BUILT_IN),
)


@pytest.mark.slow
async def test_no_mina_is_lost_and_every_match_ends(tmp_path, template, without_fsync):
    """Seeds are played until every hazard has come up, since any change reshuffles each of them."""
    tally = Counter()
    for seed in range(1, 6):
        with fresh_database(tmp_path, template) as address:
            tally += await simulate(address, seed, 3000)
        if not (unseen := [event for event in HAZARDS if not tally[event]]):
            break
    assert unseen == []


async def test_a_seed_replays_exactly(tmp_path):
    """Whole databases are compared, so that unseeded chance shows even where it changed no game."""

    async def run(path):
        tally = await simulate(str(path), 3, 600)
        with closing(sqlite3.connect(path)) as database:
            return tally, list(database.iterdump())

    assert await run(tmp_path / "first.db") == await run(tmp_path / "second.db")


@pytest.mark.slow
def test_the_printed_command_replays_in_another_process():
    def replay(hash_seed):
        return subprocess.check_output(
            [sys.executable, "-m", "tests.support.simulation", "--runs", "2", "--steps", "200"],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": hash_seed, "ALEHOUSE_TEST_POSTGRES": ""},
            text=True,
        )

    first = replay("1")
    assert "400 steps" in first and "finished craps" in first
    assert replay("2") == first


def pay_twice(pay):
    """The books still balance, since the house funds it."""

    def planted(match, wagers):
        pay(match, wagers)
        for wager in wagers:
            if wager.result == "won" and wager.character_id:
                key, purse = (
                    f"again:{match.row.number}:{wager.position}",
                    ledger.purse(wager.character_id),
                )
                match.new_transfers.append(
                    ledger.Transfer(key, ledger.HOUSE, purse, wager.returned, "winnings")
                )

    return planted


def skip_a_refund(mark_refunded):
    return lambda wagers: mark_refunded(wagers[1:])


def cover_too_little(cover_for):
    return lambda match, stake: cover_for(match, stake) - 1


def keep_the_names(traces):
    def planted(*who):
        found = traces(*who)
        del found[characters].blanked["name"]
        return found

    return planted


def ignore_breaks(_break_until):
    return lambda *_: None


def overlook_losses(_results_since):
    return lambda *_: []


def forget_losses(_change_losses):
    return lambda *_: 0


def swap_the_finalists(prizes):
    def planted(amount, split, places):
        return prizes(amount, split, {who: {1: 2, 2: 1}.get(at, at) for who, at in places.items()})

    return planted


def leave_the_remainder(_split):
    return lambda amount, weights: [amount * each // sum(weights) for each in weights]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "name", "bug", "complaint"),
    [
        (escrow, "pay_out", pay_twice, "paid other than"),
        (escrow, "mark_refunded", skip_a_refund, None),
        (banked, "cover_for", cover_too_little, None),
        (parties, "traces", keep_the_names, "characters still holds"),
        (limits, "break_until", ignore_breaks, "during a break"),
        (limits, "results_since", overlook_losses, "past their loss cap"),
        (cuts, "_change_losses", forget_losses, None),
        (pot, "prizes", swap_the_finalists, "does not follow the split"),
        (pot, "split", leave_the_remainder, "a pot is not whole"),
    ],
)
async def test_it_catches_planted_bugs_and_prints_the_seed(
    address, monkeypatch, owner, name, bug, complaint
):
    monkeypatch.setattr(owner, name, bug(getattr(owner, name)))
    monkeypatch.setitem(WEIGHTS, people.set_limit, 5)
    monkeypatch.setitem(WEIGHTS, people.be_forgotten, 2)
    for step in (reading.recap, restoring.back_up_or_restore):  # or it may be the first to complain
        monkeypatch.setitem(WEIGHTS, step, 0)
    caught = AssertionError, IntegrityError, ledger.Overdrawn
    with pytest.raises(caught, match=complaint) as failure:
        await simulate(address, 1, 3000)
    assert "--seed 1 --steps 3000" in failure.value.__notes__[0]


@needs_sqlite
@pytest.mark.slow
@pytest.mark.parametrize(
    ("left_out", "complaint"),
    [
        ("spend_numbers", "given out twice|a lost board acted"),
        ("open_matches", "dice that have been seen"),
        ("drop_what_waits", "dice that have been seen|said again"),
    ],
)
async def test_it_catches_a_restore_that_leaves_out_a_step(
    address, monkeypatch, left_out, complaint
):
    monkeypatch.setattr(restores, left_out, lambda *_: [])
    monkeypatch.setitem(WEIGHTS, restoring.back_up_or_restore, 2)
    with pytest.raises(AssertionError, match=complaint):
        await simulate(address, 1, 3000)
