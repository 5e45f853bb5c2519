import pytest
from sqlalchemy.exc import IntegrityError

from bot.store import ledger
from bot.store.ledger import MINT, Overdrawn, Transfer
from bot.store.queries.audit import audit
from bot.store.scope import NO_SERVER
from tests.support.inn import BRYNJA, SERVER, Inn


def post(inn, *transfers):
    return inn.engine.write(SERVER, lambda transaction: transaction.post(transfers))


async def test_a_key_pays_once(inn):
    transfer = Transfer("gift", MINT, "purse:1", 5, "grant")
    assert await post(inn, transfer) == {MINT: -5, "purse:1": 5}
    with pytest.raises(IntegrityError):
        await post(inn, transfer)
    assert await inn.read(lambda transaction: transaction.purse(1)) == 5


@pytest.mark.parametrize("account", [ledger.purse(1), ledger.escrow(1)])
async def test_an_overdraft_undoes_the_whole_posting(inn, account):
    with pytest.raises(Overdrawn):
        await post(inn, Transfer("a", MINT, account, 5, "x"), Transfer("b", account, MINT, 6, "x"))
    assert await inn.sql("SELECT count(*) FROM transfers") == [(0,)]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE accounts SET balance = -1 WHERE name = 'purse:1'",
        "UPDATE accounts SET balance = -1 WHERE name = 'escrow:1'",
        "UPDATE transfers SET amount = 0",
        "UPDATE wagers SET stake = -1",
    ],
)
async def test_the_database_itself_refuses_negative_money(inn, statement):
    await inn.open(BRYNJA, "darts", 5)
    with pytest.raises(IntegrityError):
        await inn.sql(statement)


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE name = 'purse:1'", "sum to 0.01, not 0"),
        (
            "UPDATE transfers SET amount = 400 WHERE reason = 'stake'",
            "purse:1 holds 95, but its transfers give 96",
        ),
        ("DELETE FROM transfers WHERE reason = 'start'", "running balances go wrong"),
        ("UPDATE wagers SET stake = 600", "escrow:1 holds 5, but its open wagers come to 6"),
        ("UPDATE matches SET status = 'finished'", "open wagers come to 0"),
        ("DELETE FROM timers", "#1 is open, but has no timer"),
        ("UPDATE wagers SET settled_at = 1", "disagree on whether it is over"),
    ],
)
async def test_the_audit_finds_tampering(address, tampering, fault):
    async with Inn(address) as inn:
        await inn.open(BRYNJA, "darts", 5)
        await inn.sql(tampering)
        assert fault in str((await inn.engine.database.scan(NO_SERVER, audit)).faults)
