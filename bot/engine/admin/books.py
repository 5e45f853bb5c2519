"""The state of a server's economy, and its books as files."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from bot.engine.admin.livelihood import Livelihood, livelihood
from bot.engine.core.catalogue import table_games
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log, wages
from bot.engine.matches import snapshot
from bot.facts import Fact
from bot.games import stored_game
from bot.games.banked import odds_of
from bot.rosters import export
from bot.store import ledger
from bot.store.queries import books, people, statements
from bot.store.queries.audit import Audit, audit
from bot.store.records.money import ACCOUNTS, CHARACTER, ENTRIES, Entry
from bot.store.records.subjects import MATCH, TOURNAMENT
from bot.store.records.taverns import TAVERN
from bot.store.records.wages import Wage


@dataclass
class Take:
    """What the house made from one game, beside what the odds say that it should have."""

    matches: int = 0
    staked: int = 0
    actual: int = 0
    expected: Fraction = Fraction(0)


@dataclass(frozen=True)
class Books:
    in_purses: int
    unclaimed: int  # of that
    on_tables: int
    tills: list[tuple[str, int]]  # by name, the fullest first
    wages: list[Wage]  # the mint's
    livelihood: Livelihood
    house: int
    takes: dict[str, Take]
    banks: list[tuple[str, books.BankTakings]]  # characters', by name
    history: list[tuple[int, int, int]]  # day, the money supply, the house's balance
    audit: Audit

    @property
    def in_tills(self) -> int:
        return sum(balance for _, balance in self.tills)


def tills(transaction: Transaction) -> list[tuple[str, int]]:
    found = ACCOUNTS.where(transaction, owner_kind=TAVERN, closed=False)
    return sorted(((it.title or "", it.balance) for it in found), key=lambda till: -till[1])


def open_books(transaction: Transaction) -> Books:
    takes = {game.name: Take() for game in table_games(transaction)}
    for row in books.takings(transaction):
        game, take = stored_game(row.game, row.definition), takes.setdefault(row.game, Take())
        take.matches += row.matches
        take.staked += row.staked
        take.actual += row.staked - row.returned
        with suppress(ValueError):  # damaged rules have no odds
            if game.has_bank and (
                odds := odds_of(game, snapshot.load(game.rules_type, row.rules), row.bet)
            ):
                take.expected -= row.staked * odds.gain
        if game.rake_percent:  # which is no matter of chance
            take.expected += row.staked - row.returned
    banks = books.bank_takings(transaction)
    cast = people.people(transaction, [bank.character_id for bank in banks])
    held = books.holdings(transaction)
    return Books(
        in_purses=held[CHARACTER],
        unclaimed=sum(each.balance for each in people.unclaimed(transaction)),
        on_tables=held[MATCH] + held[TOURNAMENT],
        tills=tills(transaction),
        wages=wages.wages_of(transaction, None),
        livelihood=livelihood(transaction),
        house=ledger.balances(transaction, [ledger.HOUSE])[ledger.HOUSE],
        takes=takes,
        banks=[(cast[bank.character_id].name, bank) for bank in banks],
        history=books.supply_and_house(transaction),
        audit=audit(transaction),
    )


def record_export(transaction: Transaction, actor: Actor) -> Entry:
    return log.post(transaction, log.record(transaction, actor, "export", Fact("exported"), None))


def export_files(transaction: Transaction) -> list[export.File]:
    roster, waiting = people.roster(transaction), people.unclaimed(transaction)
    unclaimed = [(each.player, each.character_id, each.name, each.balance) for each in waiting]
    balances = export.balances(transaction.server_id, roster, unclaimed)
    held = ACCOUNTS.where(transaction, owner_kind=TAVERN, closed=False)
    balances += export.tills([(each.name, each.title or "", each.balance) for each in held])
    return balances + export.ledger(_ledger_lines(transaction))


def _ledger_lines(transaction: Transaction) -> Iterator[export.LedgerLine]:
    names = statements.every_title(transaction)
    notes = {entry.number: entry.note for entry in ENTRIES.where(transaction)}
    for row in statements.every_transfer(transaction):
        yield export.LedgerLine(
            at=row.at,
            source=row.source,
            source_name=names.get(row.source, ""),
            target=row.target,
            target_name=names.get(row.target, ""),
            amount=row.amount,
            reason=row.reason,
            match_number=row.match_number,
            entry_number=row.entry_number,
            note=notes.get(row.entry_number, ""),
        )
