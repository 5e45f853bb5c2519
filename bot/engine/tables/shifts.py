"""A character dealing at a table: from the start of their shift to its summary.

These change the table in memory. The caller stores it.
"""

from collections import Counter

from bot.engine.core import outbox, timers
from bot.engine.core.catalogue import game_named
from bot.engine.core.places import tavern_of
from bot.engine.core.transaction import Transaction
from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.view import house_beside_a_dealer, name_among
from bot.engine.people.members import Guest, guest_as
from bot.facts import Fact
from bot.games.game import DEALER
from bot.store.queries import cuts
from bot.store.queries.parties import note_parties
from bot.store.queries.people import people
from bot.store.queries.tables import open_in_shift, results_of_shift
from bot.store.records.subjects import DEALER_AWAY, MATCH
from bot.store.records.tables import Table
from bot.store.records.taverns import TAVERNS

MOST_CUT = 50  # percent


def start_shift(transaction: Transaction, table: Table, dealer: Guest) -> None:
    end_shift(transaction, table)
    table.dealer_id, table.shift = dealer.character.id, table.shift + 1


def end_shift(transaction: Transaction, table: Table, *, has_lapsed: bool = False) -> None:
    if table.dealer_id is None:
        return
    dealer = guest_as(transaction, table.dealer_id)
    summary, naming = _summary(transaction, table, dealer, has_lapsed)
    if unfinished := open_in_shift(transaction, table):
        summary.append(Fact("shift_handed_over", matches=unfinished))
    outbox.notice(transaction, table.channel_id, summary, naming)
    for number in unfinished:
        _hand_to_the_bot(Match.load(transaction, number), dealer)
    timers.clear_timer(transaction, table.subject, DEALER_AWAY)
    table.dealer_id, table.misses = None, 0


def _hand_to_the_bot(match: Match, dealer: Guest) -> None:
    transaction = match.transaction
    note_parties(transaction, MATCH, match.row.number, [dealer.member.id], transaction.now)
    match.row.dealer_id = match.row.shift = None
    if match.is_readable:
        match.misses.pop(DEALER, None)
        progress.change_dealer(match)
    saved(match)


def _summary(
    transaction: Transaction, table: Table, dealer: Guest, has_lapsed: bool
) -> tuple[list[Fact], list[int]]:
    """Sum up the shift. Also gives the characters whom that names."""
    game, results = game_named(transaction, table.game), results_of_shift(transaction, table)
    rounds = len({result.match_number for result in results})
    kind = "shift_missed" if has_lapsed else "shift_ended"
    dealt = Fact("rounds_dealt" if game.has_bank else "games_dealt", count=rounds)
    lines = [Fact(kind, name=dealer.name, title=game.title, dealt=dealt)]
    gains: Counter[int | None] = Counter()
    takes: Counter[tuple[int | None, int | None]] = Counter()  # by character, or else by tavern
    for result in results:
        gains[result.character_id] += result.gain
        takes[result.bank_id, result.tavern] -= result.gain
    best = max(gains.values(), default=0)
    winners = [each for each in gains if gains[each] == best > 0]
    bank_ids = [bank_id for bank_id, _ in takes]
    cast = people(transaction, [*gains, *bank_ids])
    if game.has_bank and results:
        for (bank_id, tavern), take in takes.items():
            name = name_among(cast[bank_id], cast.values()) if bank_id else None
            name = TAVERNS.one(transaction, tavern).name if tavern else name
            lines.append(
                Fact("shift_bank_take", name=name, take=take)
                if name
                else Fact("shift_house_take", take=take)
            )
        lines.append(_cut(transaction, table))
    if winners:
        house = house_beside_a_dealer(transaction, tavern_of(transaction, table))
        names = [name_among(cast[each] if each else house, cast.values()) for each in winners]
        lines.append(Fact("shift_winners" if names[1:] else "shift_winner", names=names, gain=best))
    elif results:
        lines.append(Fact("shift_no_winner"))
    return lines, [dealer.character.id, *filter(None, (*winners, *bank_ids))]


def _cut(transaction: Transaction, table: Table) -> Fact:
    paid = cuts.in_shift(transaction, table.number, table.shift)
    percents = dict.fromkeys(cut.percent for cut in paid) or [table.dealer_cut]
    amount = sum(cut.amount for cut in paid)
    return Fact("shift_cut", amount=amount, percents=[f"{each}%" for each in percents])
