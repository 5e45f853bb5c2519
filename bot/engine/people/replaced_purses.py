"""The starting purses that a roster's characters replaced, for when those are taken away again."""

from collections.abc import Sequence

from bot.engine.core.transaction import Transaction
from bot.engine.people.members import starting_purse
from bot.store.queries.people import given_a_start, paid_back, sheet_rows_by
from bot.store.records.people import Member


def starting_purses_lost(
    transaction: Transaction, casts: Sequence[tuple[Member, Sequence[int]]], leaving: set[int]
) -> list[tuple[int, int]]:
    """Each user whom `leaving` leaves with no roster's purse, and what they gave up for one.

    A cast has its retired characters too, since a starting purse may have been theirs.
    """
    everybody = [number for _, cast in casts for number in cast]
    on_sheets = {row.character_id for row in sheet_rows_by(transaction, "character_id", everybody)}
    started = given_a_start(transaction, everybody)
    returned = paid_back(transaction, set(everybody) - leaving)
    found = []
    for member, cast in casts:
        theirs = on_sheets.intersection(cast)
        if member.user_id and theirs and theirs <= leaving:
            amount = returned[member.id]
            if started.isdisjoint(cast):  # they never had one
                amount = starting_purse(transaction, member.user_id)
            found += [(member.user_id, amount)] if amount else []
    return found
