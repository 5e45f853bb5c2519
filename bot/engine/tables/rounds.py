"""A standing table as the parent of its rounds."""

import json

from bot.engine.core.transaction import Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.offers import works_at
from bot.engine.matches.parent import Parent
from bot.engine.tables import view
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.records.matches import MATCHES, MISSES_UNTIL_AWAY, MatchRow, Status
from bot.store.records.tables import TABLES, Table

SHORTER_BY = 10


def _count_misses(table: Table, ended: Match) -> None:
    misses, moved = json.loads(table.guest_misses), {step.member_id for step in ended.journal}
    for wager in ended.players:
        if wager.seat in ended.misses:
            misses[str(wager.member_id)] = misses.get(str(wager.member_id), 0) + 1
        elif wager.member_id in moved:
            misses.pop(str(wager.member_id), None)
    table.guest_misses = json.dumps(misses)


class TableOfRounds(Parent):
    shows_matches = True
    lobby_call = Fact("bets_are_down")

    def match_ended(self, transaction: Transaction, number: int) -> None:
        """Count who let a clock run out, or forget a next round that has ended before it began."""
        row = MATCHES.one(transaction, number)
        table = TABLES.one(transaction, row.parent_number)
        if table.next_round == number:
            table.next_round = table.waiting_for = None
        elif row.status == Status.FINISHED and {row.misses, table.guest_misses} != {"{}"}:
            _count_misses(table, Match.load(transaction, number))
        else:
            return
        TABLES.update(transaction, table)

    match_voided = match_ended

    def turn_seconds(self, match: Match) -> float:
        """Give a guest who keeps the table waiting less time, until they play a round in it."""
        misses = json.loads(TABLES.one(match.transaction, match.row.parent_number).guest_misses)
        waiting = [wager for wager in match.players if wager.seat in match.on_turn()]
        is_short = waiting and all(
            misses.get(str(each.member_id), 0) >= MISSES_UNTIL_AWAY for each in waiting
        )
        return match.terms.turn_seconds / (SHORTER_BY if is_short else 1)

    def lobby_ran_out(self, match: Match) -> bool:
        return True  # the table begins it, as it follows up

    def awaits_dealer(self, match: Match) -> bool:
        if match.row.status != Status.LOBBY:
            return super().awaits_dealer(match)
        return TABLES.one(match.transaction, match.row.parent_number).waiting_for == view.DEALER

    def refuse_late_press(self) -> Refusal:
        return Refusal("round_is_over")

    def refuse_outsider(self, transaction: Transaction, row: MatchRow, user_id: int) -> Refusal:
        table = TABLES.one(transaction, row.parent_number)
        if table.next_round and Match.load(transaction, table.next_round).wager_of(user_id):
            return Refusal("in_next_round")
        cannot_bet = table.closed or works_at(transaction, table, user_id)
        return Refusal("only_watching" if cannot_bet else "not_in_round")
