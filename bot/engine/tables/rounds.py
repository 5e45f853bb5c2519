"""A standing table as the parent of its rounds."""

from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.offers import works_at
from bot.engine.matches.parent import Parent
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records.matches import MATCHES, MatchRow
from bot.store.records.tables import TABLES


class TableOfRounds(Parent):
    shows_matches = True
    begins_matches = True
    lobby_call = Fact("bets_are_down")

    def match_ended(self, transaction: Transaction, number: int) -> None:
        """Forget a next round that has ended before it began."""
        table = TABLES.one(transaction, MATCHES.one(transaction, number).parent_number)
        if table.next_round == number:
            table.next_round = table.waiting_for = None
            TABLES.update(transaction, table)

    match_voided = match_ended

    def refuse_late_press(self) -> Refusal:
        return Refusal("round_is_over")

    def refuse_outsider(self, transaction: Transaction, row: MatchRow, user_id: int) -> Refusal:
        table = TABLES.one(transaction, row.parent_number)
        if table.next_round and Match.load(transaction, table.next_round).wager_of(user_id):
            return Refusal("in_next_round")
        cannot_bet = table.closed or works_at(transaction, table, user_id)
        return Refusal("only_watching" if cannot_bet else "not_in_round")
