"""An account that belongs to no character needs nothing new of the ledger, audit or corrections."""

from dataclasses import replace

import pytest
from sqlalchemy.exc import IntegrityError

from bot.engine.admin import books, corrections
from bot.engine.economy import log, purses
from bot.engine.people.members import guest_for
from bot.facts import Fact
from bot.money import MINA, Currency
from bot.store import ledger
from bot.store.queries import statements
from bot.store.records.money import ACCOUNTS
from bot.ui.cards.correction_cards import correction_text
from bot.ui.cards.log_cards import entry_text
from tests.support.inn import BRYNJA, GM, SERVER, TOM

JAR = "tip jar:1"


@pytest.fixture(autouse=True)
async def jar(inn):
    assert await inn.engine.write(SERVER, ledger.open_account, "tip jar", 1, "The tip jar") == JAR


async def pay(inn, source, target, mina, kind="payment"):
    def move(transaction, actor):
        sides = [
            each if isinstance(each, str) else guest_for(transaction, each).purse
            for each in (source, target)
        ]
        entry = log.record(transaction, actor, kind, Fact("paid", amount=mina * MINA), None)
        transfer = ledger.Transfer(log.transfer_key(entry), *sides, mina * MINA, kind)
        transaction.post([transfer], entry=entry)
        return entry

    return await inn.act(GM, move)


async def held(inn):
    """By the jar, and by the house."""
    return (await inn.read(ledger.balances, [JAR]))[JAR] / MINA, await inn.house()


async def change_jar(inn, **changes):
    await inn.engine.write(
        SERVER, lambda scope: ACCOUNTS.update(scope, replace(ACCOUNTS.one(scope, JAR), **changes))
    )


async def test_a_payment_is_undone_from_the_account_that_kept_it(inn):
    entry = await pay(inn, BRYNJA, JAR, 30)
    assert (await inn.mina(BRYNJA), await held(inn)) == (70, (30, 0))
    undone = await inn.undo(entry)
    assert (await inn.mina(BRYNJA), await held(inn)) == (100, (0, 0))
    assert "**The tip jar** −30 mina" in correction_text(undone, Currency(), done=True)


@pytest.mark.parametrize("first", ["deposit", "withdrawal"])
async def test_undoing_both_ends_the_same_in_either_order(inn, first):
    entries = [await pay(inn, BRYNJA, JAR, 30), await pay(inn, JAR, TOM, 20)]
    if first == "deposit":
        asked = await inn.ask(GM, corrections.UNDO, entries[0].number, "a slip")
        advice = Fact("undo_first", name="The tip jar", amount=2000, entry=entries[1].number)
        assert asked.plan.advice == [advice]
        await inn.undo(entries.pop(0))
        assert await held(inn) == (0, -20)
    for entry in reversed(entries):
        await inn.undo(entry)
    assert (await inn.mina(BRYNJA, TOM), await held(inn)) == ([100, 100], (0, 0))


async def test_the_house_stands_in_once_it_has_closed(inn):
    granted, paid = await pay(inn, ledger.MINT, JAR, 30, "grant"), await pay(inn, JAR, TOM, 30)
    await change_jar(inn, closed=True)
    await inn.undo(paid)
    assert (await inn.mina(TOM), await held(inn)) == (100, (0, 30))
    await inn.undo(granted)
    assert await held(inn) == (0, 0)
    with pytest.raises(IntegrityError):
        await pay(inn, TOM, JAR, 1)


async def test_it_goes_below_zero_only_if_its_row_allows(inn):
    with pytest.raises(ledger.Overdrawn):
        await pay(inn, JAR, TOM, 1)
    await change_jar(inn, may_overdraw=True)
    deposit = await pay(inn, BRYNJA, JAR, 5)
    await pay(inn, JAR, TOM, 8)
    await inn.undo(deposit)
    assert await held(inn) == (-8, 0)


async def test_the_audit_recomputes_it(inn):
    await pay(inn, BRYNJA, JAR, 30)
    await change_jar(inn, balance=3100)
    with pytest.raises(AssertionError, match="tip jar:1 holds 31, but its transfers give 30"):
        await inn.check_books()
    await change_jar(inn, balance=3000)


async def test_it_is_named_in_statements_the_log_and_the_export_and_on_no_leaderboard(inn):
    entry = await pay(inn, BRYNJA, JAR, 90)
    assert (await inn.read(purses.statement, BRYNJA, None)).lines[0].other == "The tip jar"
    (own,) = await inn.read(lambda scope: statements.lines(scope, JAR, count=5))
    assert (own.other, own.change, own.balance) == ("Brynja", 9000, 9000)
    line = await inn.read(log.line_for, entry)
    assert "from **Brynja** to **The tip jar**" in entry_text(line, Currency())
    files = await inn.engine.scan(SERVER, books.export_files)
    assert b'"tip jar:1","The tip jar"' in files[-1][1]
    assert await inn.leaders() == ["Brynja"]


async def test_an_entry_needs_no_member(inn):
    def sweep(transaction):
        entry = log.record_for(transaction, None, "grant", Fact("granted", amount=500))
        transaction.post([ledger.Transfer("sweep", ledger.MINT, JAR, 500, "grant")], entry=entry)
        return entry

    entry = await inn.engine.write(SERVER, sweep)
    assert "Entry 1 · the clock" in entry_text(await inn.read(log.line_for, entry), Currency())
    await inn.undo(entry)
    assert await held(inn) == (0, 0)
