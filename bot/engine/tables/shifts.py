"""A character dealing at a table: from the start of their shift to their cut and its summary.

These change the table in memory. The caller stores it.
"""

import json
from collections import Counter

from bot.engine.core import outbox
from bot.engine.core.catalogue import game_named
from bot.engine.core.transaction import Transaction
from bot.engine.economy import log
from bot.engine.matches import progress
from bot.engine.matches.match import MISSES_UNTIL_AWAY, Match
from bot.engine.matches.saving import saved
from bot.engine.matches.view import house_beside_a_dealer
from bot.engine.people.members import Guest, guest_as
from bot.facts import Fact
from bot.games.game import DEALER
from bot.store import ledger
from bot.store.queries.cuts import undone_in_shift
from bot.store.queries.parties import note_parties
from bot.store.queries.people import people
from bot.store.queries.tables import Result, open_in_shift, results_of_shift
from bot.store.records.subjects import MATCH
from bot.store.records.tables import Table

MOST_CUT = 50  # percent
_HOUSE = "house"


def start_shift(transaction: Transaction, table: Table, dealer: Guest) -> None:
    end_shift(transaction, table)
    table.dealer_id, table.shift = dealer.character.id, table.shift + 1


def change_bank(transaction: Transaction, table: Table, bank: Guest | None, cut: int = 0) -> None:
    """Change the bank (`None` is the house) or its cut, first paying what has been earned."""
    bank_id = bank.character.id if bank else None
    if bank_id != table.bank_id or cut < table.bank_cut:
        _pay_cut_so_far(transaction, table)
    table.bank_id, table.bank_cut = bank_id, cut


def set_house_cut(transaction: Transaction, table: Table, cut: int) -> None:
    if table.bank_id is None and cut < table.house_cut:
        _pay_cut_so_far(transaction, table)
    table.house_cut = cut


def _pay_cut_so_far(transaction: Transaction, table: Table) -> None:
    if table.dealer_id:
        _pay_cut(transaction, table, results_of_shift(transaction, table), table.bank_id)


def end_shift(transaction: Transaction, table: Table) -> None:
    if table.dealer_id is None:
        return
    dealer, results = guest_as(transaction, table.dealer_id), results_of_shift(transaction, table)
    if game_named(transaction, table.game).has_bank:
        for bank_id in dict.fromkeys(result.bank_id for result in results):
            _pay_cut(transaction, table, results, bank_id)
    summary, naming = _summary(transaction, table, dealer, results)
    if unfinished := open_in_shift(transaction, table):
        summary.append(Fact("shift_handed_over", matches=unfinished))
    outbox.notice(transaction, table.channel_id, summary, naming)
    for number in unfinished:
        _hand_to_the_bot(Match.load(transaction, number), dealer)
    table.dealer_id, table.misses, table.cuts = None, 0, "{}"


def _hand_to_the_bot(match: Match, dealer: Guest) -> None:
    transaction = match.transaction
    note_parties(transaction, MATCH, match.row.number, [dealer.member.id], transaction.now)
    match.row.dealer_id = match.row.shift = None
    if match.is_readable:
        match.misses.pop(DEALER, None)
        if DEALER in match.on_turn():
            progress.next_prompt(match)
            progress.advance(match, dealer_just_moved=True)
    saved(match)


def _take(results: list[Result], bank_id: int | None) -> int:
    return -sum(result.gain for result in results if result.bank_id == bank_id)


def _pay_cut(
    transaction: Transaction, table: Table, results: list[Result], bank_id: int | None
) -> None:
    """Pay what this bank still owes the dealer. One that has left may owe for a last round."""
    assert table.dealer_id is not None
    cuts, key = json.loads(table.cuts), str(bank_id or _HOUSE)
    percent, paid = cuts.get(key, (0, 0))
    kept = paid
    if bank_id == table.bank_id:  # one that has left is not charged again for an undone cut
        percent = table.dealer_cut
        kept -= undone_in_shift(transaction, table)[bank_id]
    due = _take(results, bank_id) * percent // 100 - kept
    if bank_id is not None:
        due = min(due, transaction.purse(bank_id))
    if due > 0 and bank_id != table.dealer_id:
        dealer = guest_as(transaction, table.dealer_id)
        rounds = sorted({result.match_number for result in results if result.bank_id == bank_id})
        detail = Fact(
            "cut_topped_up" if kept else "cut_paid" if len(rounds) > 1 else "cut_paid_for_one",
            amount=due,
            percent=percent,
            title=game_named(transaction, table.game).title,
            rounds=len(rounds),
            first=rounds[0],
            last=rounds[-1],
        )
        entry = log.record_for(transaction, dealer.member.id, "cut", detail)
        source = ledger.account_of(bank_id)
        transfer = ledger.Transfer(log.transfer_key(entry), source, dealer.purse, due, "cut")
        transaction.post([transfer], entry=entry)
        paid += due
    table.cuts = json.dumps(cuts | {key: (percent, paid)})


def _summary(
    transaction: Transaction, table: Table, dealer: Guest, results: list[Result]
) -> tuple[list[Fact], list[int]]:
    """Sum up the shift. Also gives the characters whom that names."""
    game, rounds = (
        game_named(transaction, table.game),
        len({result.match_number for result in results}),
    )
    kind = "shift_missed" if table.misses >= MISSES_UNTIL_AWAY else "shift_ended"
    dealt = Fact("rounds_dealt" if game.has_bank else "games_dealt", count=rounds)
    lines = [Fact(kind, name=dealer.name, title=game.title, dealt=dealt)]
    gains: Counter[int | None] = Counter()
    for result in results:
        gains[result.character_id] += result.gain
    banks = dict.fromkeys(result.bank_id for result in results if game.has_bank)
    cast = people(transaction, [*dict(gains.most_common(1)), *banks])
    for bank_id in banks:
        take = _take(results, bank_id)
        if bank_id is None:
            lines.append(Fact("shift_house_take", take=take))
        else:
            lines.append(Fact("shift_bank_take", name=cast[bank_id].name, take=take))
    if banks:
        paid = sum(amount for _, amount in json.loads(table.cuts).values())
        lines.append(Fact("shift_cut", amount=paid - undone_in_shift(transaction, table).total()))
    for winner, gain in gains.most_common(1):
        name = (cast[winner] if winner else house_beside_a_dealer(transaction)).name
        lines.append(
            Fact("shift_winner", name=name, gain=gain) if gain > 0 else Fact("shift_no_winner")
        )
    return lines, [dealer.character.id, *cast]
