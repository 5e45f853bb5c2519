"""Hold: a dealer stops their clock to write a post."""

from dataclasses import replace

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches.attendance import note_at_table
from bot.engine.matches.match import Match
from bot.engine.matches.offers import dealer_at
from bot.engine.matches.saving import saved
from bot.engine.matches.view import MatchView
from bot.errors import Refusal
from bot.games.game import DEALER
from bot.store.records.tables import TABLES

HOLD_SECONDS = 30 * 60


def hold(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    """Stop the dealer's clock, once in a match, until they move or the hold runs out."""
    match = Match.load_open(transaction, number, actor.user.id)
    row, timer = match.row, match.timer
    table = TABLES.one(transaction, row.table_number) if row.table_number else None
    dealer = dealer_at(transaction, table)
    if not (table and dealer and dealer.member.user_id == actor.user.id):
        raise Refusal("only_dealer_holds")
    if row.held_prompt is not None:
        raise Refusal("held_already")
    if not (timer and timer.seconds and match.parent.awaits_dealer(match)):
        raise Refusal("nothing_to_hold")
    # The ping at halfway comes again, since the one before is taken down with the prompt.
    remind_at = (timer.remind_at or transaction.now) + HOLD_SECONDS
    due_at, seconds = timer.due_at + HOLD_SECONDS, timer.seconds + HOLD_SECONDS
    match.timer = replace(timer, due_at=due_at, remind_at=remind_at, seconds=seconds)
    row.held_prompt = row.prompt = row.prompt + 1
    match.misses.pop(DEALER, None)
    note_at_table(transaction, table, missed=None)
    return saved(match)
