import pytest

from bot.engine import settlement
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
        "retcons",
        "alarms",
    )
    assert all(tally[event] for event in (*hazards, *(f"finished {game}" for game in GAMES))), tally


async def test_a_seed_replays_exactly(tmp_path):
    first, second = [
        await simulate(str(tmp_path / name), 3, 600) for name in ("first.db", "second.db")
    ]
    assert first == second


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


@pytest.mark.parametrize(("name", "bug"), [("_pay", pay_twice), ("_mark_refunded", skip_a_refund)])
async def test_it_catches_planted_bugs_and_prints_the_seed(address, monkeypatch, name, bug):
    monkeypatch.setattr(settlement, name, bug(getattr(settlement, name)))
    with pytest.raises(AssertionError) as failure:
        await simulate(address, 1, 600)
    assert "--seed 1 --steps 600" in failure.value.__notes__[0]
