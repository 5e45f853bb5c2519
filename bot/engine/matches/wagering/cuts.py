"""The dealer's cut: a share of what the bank wins beyond its losses in that member's rounds.

It goes by rounds and by member, so leaving, changing character or being forgotten gains nothing.
"""

from collections import Counter

from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.wagering.banked import cover_for
from bot.games.game import DEALER
from bot.store import ledger
from bot.store.queries.cuts import under_way
from bot.store.records.cuts import CUTS, LOSSES, Cut, Losses
from bot.store.records.people import CHARACTERS


def note_dealer(match: Match) -> None:
    """Note who is dealing as a round begins. It counts for them whoever finishes it."""
    row, dealer = match.row, None if match.is_away(DEALER) else match.dealer
    if match.game.has_bank and row.dealer_id and dealer and dealer.member_id:
        payer = ledger.purse(row.bank_id) if row.bank_id else match.house_account
        sides = payer, ledger.purse(row.dealer_id)
        cut = Cut(row.server_id, row.number, 0, dealer.member_id, *sides, row.cut_percent)
        CUTS.add(match.transaction, cut)


def _cut_of(match: Match) -> Cut | None:
    # Only a table has a dealer, and most rounds are spared the look-up.
    return CUTS.get(match.transaction, match.row.number, 0) if match.row.table_number else None


def _change_losses(transaction: Transaction, cut: Cut, by: int) -> int:
    """Change them, never to below zero, and give by how much they did change."""
    key = cut.member_id, cut.payer
    losses = LOSSES.get(transaction, *key) or Losses(cut.server_id, *key)
    change = max(by, -losses.amount)
    losses.amount += change
    LOSSES.put(transaction, losses)
    return change


def pay(match: Match) -> None:
    """Pay the cut of a round that has been settled. It is never short, as the bank has just won."""
    if (cut := _cut_of(match)) is None:
        return
    transaction, take = match.transaction, -sum(wager.gain for wager in match.players)
    cut.losses_change = _change_losses(transaction, cut, -take)
    dealer = CHARACTERS.one(transaction, ledger.character_of(cut.payee))
    dealer = CHARACTERS.one(transaction, dealer.heir_id) if dealer.heir_id else dealer
    cut.payee = ledger.purse(dealer.id)
    if not dealer.retired and cut.payee != cut.payer:
        cut.amount = (take + cut.losses_change) * cut.percent // 100
        key = f"match:{cut.match_number}:cut"
        match.new_transfers.append(ledger.Transfer(key, cut.payer, cut.payee, cut.amount, "cut"))
    CUTS.update(transaction, cut)


def losses_at_worst(transaction: Transaction, member_id: int) -> dict[str, int]:
    """What each bank has to win back in a member's rounds, if it loses those that are open."""
    carried = LOSSES.where(transaction, member_id=member_id)
    found = Counter({each.account: each.amount for each in carried})
    for cut in under_way(transaction, member_id):
        match = Match.load(transaction, cut.match_number)
        found[cut.payer] += sum(cover_for(match, wager) for wager in match.players)
    return +found


def gains(match: Match) -> Counter[str]:
    cut = _cut_of(match)
    return Counter({cut.payer: -cut.amount, cut.payee: cut.amount} if cut and cut.amount else {})


def strike_out(match: Match) -> None:
    """Forget the cut of a round that is voided or called off. The caller takes back its `gains`."""
    if cut := _cut_of(match):
        _change_losses(match.transaction, cut, -cut.losses_change)
        CUTS.delete(match.transaction, match_number=cut.match_number, entry_number=0)
