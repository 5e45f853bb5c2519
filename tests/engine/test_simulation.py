import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy.exc import IntegrityError

from bot.engine.matches.wagering import banked, escrow
from bot.games import GAMES
from bot.store import ledger
from tests.support.simulation import simulate


@pytest.mark.parametrize("seed", [1, 2])
async def test_no_mina_is_lost_and_every_match_ends(address, seed):
    tally = await simulate(address, seed, 2000)
    hazards = (
        "restarts",
        "repeats",
        "stale presses",
        "cancelled callers",
        "failed edits",
        "voids",
        "undos",
        "alarms",
        "shifts",
        "claims",
        "claims answered",
        "gifts",
        "hidings",
        "presses at tables",
        "matches against a character's bank",
    )
    assert all(tally[event] for event in (*hazards, *(f"finished {game}" for game in GAMES))), tally


async def test_a_seed_replays_exactly(tmp_path):
    """Whole databases are compared, so that unseeded chance shows even where it changed no game."""

    async def run(path):
        tally = await simulate(str(path), 3, 600)
        with closing(sqlite3.connect(path)) as database:
            return tally, list(database.iterdump())

    assert await run(tmp_path / "first.db") == await run(tmp_path / "second.db")


def test_the_printed_command_replays_in_another_process():
    def replay(hash_seed):
        return subprocess.check_output(
            [sys.executable, "-m", "tests.support.simulation", "--seed", "4", "--steps", "400"],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": hash_seed, "ALEHOUSE_TEST_POSTGRES": ""},
            text=True,
        )

    first = replay("1")
    assert "finished craps" in first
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


@pytest.mark.parametrize(
    ("owner", "name", "bug"),
    [
        (escrow, "pay_out", pay_twice),
        (escrow, "mark_refunded", skip_a_refund),
        (banked, "_cover_for", cover_too_little),
    ],
)
async def test_it_catches_planted_bugs_and_prints_the_seed(address, monkeypatch, owner, name, bug):
    monkeypatch.setattr(owner, name, bug(getattr(owner, name)))
    with pytest.raises((AssertionError, IntegrityError, ledger.Overdrawn)) as failure:
        await simulate(address, 1, 600)
    assert "--seed 1 --steps 600" in failure.value.__notes__[0]
