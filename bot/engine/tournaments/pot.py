"""A tournament's mina: fees and a prize go in, and all of it comes out as prizes or refunds."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from bot.engine.core.transaction import Transaction
from bot.engine.honours import standings, titles
from bot.engine.tournaments.knockout import Knockout
from bot.money import split
from bot.store import ledger
from bot.store.queries.tournaments import unfinished
from bot.store.records.people import CHARACTERS, FALLS, MEMBERS
from bot.store.records.tournaments import ENTRANTS, Entrant, Tournament

# The shares of the first places. The beaten semi-finalists share the third.
SPLITS = {"100": (100,), "70/30": (70, 30), "60/30/10": (60, 30, 10)}


def prizes(pot: int, named_split: str, places: Mapping[int, int]) -> dict[int, int]:
    """Share the pot among entrants, given each one's place."""
    shares, sharing = SPLITS[named_split], Counter(places.values())
    paid = sorted((place, who) for who, place in places.items() if place <= len(shares))
    weights = [2 * shares[place - 1] // sharing[place] for place, _ in paid]
    return dict(zip((who for _, who in paid), split(pot, weights), strict=True))


def pay_in(knockout: Knockout, key: str, character_id: int, amount: int, reason: str) -> None:
    pot = knockout.row.pot
    transfer = ledger.Transfer(f"{pot}:{key}", ledger.purse(character_id), pot, amount, reason)
    knockout.transaction.post(
        [transfer], CHARACTERS.one(knockout.transaction, character_id).member_id
    )


def paid_in_by(
    transaction: Transaction, character_ids: Collection[int]
) -> list[tuple[Tournament, int, int]]:
    """Each fee and prize of these characters' that a pot still holds, with who paid how much."""
    found = []
    for row in unfinished(transaction):
        entrants = ENTRANTS.where(transaction, tournament=row.number, is_refunded=False)
        paid = [(row.sponsor_id, row.prize), *((it.character_id, it.fee) for it in entrants)]
        found += [
            (row, payer, amount) for payer, amount in paid if amount and payer in character_ids
        ]
    return found


def _pay_out(knockout: Knockout, key: str, character_id: int, amount: int, reason: str) -> None:
    """Pay a character, or their heir. What is due to the forgotten goes where their purse did."""
    transaction, pot = knockout.transaction, knockout.row.pot
    payee = CHARACTERS.one(transaction, character_id)
    payee = CHARACTERS.one(transaction, payee.heir_id) if payee.heir_id else payee
    if payee.retired:
        member = MEMBERS.one(transaction, payee.member_id)
        member.closed_purse += amount
        MEMBERS.update(transaction, member)
    account = ledger.MINT if payee.retired else ledger.purse(payee.id)
    transaction.post([ledger.Transfer(f"{pot}:{key}", pot, account, amount, reason)])


def _store(transaction: Transaction, entrants: Iterable[Entrant]) -> None:
    for entrant in entrants:
        ENTRANTS.update(transaction, entrant)
        FALLS.delete(transaction, member_id=entrant.member_id)  # it may have counted what is undone


def refund(knockout: Knockout, entrant: Entrant) -> None:
    _pay_out(knockout, f"refund:{entrant.position}", entrant.character_id, entrant.fee, "returned")
    entrant.is_refunded = True
    _store(knockout.transaction, [entrant])


def refund_everybody(knockout: Knockout) -> None:
    for entrant in knockout.entrants.values():
        refund(knockout, entrant)
    _pay_out(knockout, "refund", knockout.row.sponsor_id, knockout.row.prize, "returned")


def _rank(knockout: Knockout, sign: int) -> None:
    row, entrants = knockout.row, knockout.entrants.values()
    assert row.finished_at is not None
    gains = [(each.character_id, sign * (each.prize - each.fee)) for each in entrants]
    standings.add_gains(knockout.transaction, row.game, gains, row.finished_at)


def pay_prizes(knockout: Knockout) -> None:
    """Pay out the whole pot, and give the champion their title. The caller stores the row."""
    transaction, row, bracket = knockout.transaction, knockout.row, knockout.bracket
    assert bracket.champion is not None
    row.finished_at, row.champion, row.payouts = transaction.now, bracket.champion, row.payouts + 1
    for position, amount in prizes(knockout.whole_pot, row.split, bracket.places).items():
        entrant = knockout.entrants[position]
        entrant.prize, entrant.paid_at = amount, transaction.now
        _pay_out(knockout, f"prize:{row.payouts}:{position}", entrant.character_id, amount, "prize")
        _store(transaction, [entrant])
    _rank(knockout, 1)
    champion = knockout.entrants[bracket.champion].character_id
    titles.award(transaction, champion, row.name, row.subject)


def gains(knockout: Knockout) -> Counter[str]:
    """What its prizes came to, for each purse."""
    return +Counter({ledger.purse(it.character_id): it.prize for it in knockout.entrants.values()})


def strike_out_prizes(knockout: Knockout, match_number: int) -> None:
    """Refill the pot, and forget the prizes and the title, for the void of that match.

    The house pays at once, since the pot may be won again in this commit. The void takes the
    prizes' `gains` back to the house, which for a large crowd comes later, in instalments.
    """
    row = knockout.row
    key = f"{row.pot}:refill:{row.payouts}"
    refill = ledger.Transfer(key, ledger.HOUSE, row.pot, knockout.whole_pot, "void")
    knockout.transaction.post([refill], match_number=match_number)
    _rank(knockout, -1)
    titles.take_back(knockout.transaction, row.subject)
    paid = [each for each in knockout.entrants.values() if each.paid_at is not None]
    for entrant in paid:
        entrant.prize, entrant.paid_at = 0, None
    _store(knockout.transaction, paid)
    row.finished_at = row.champion = None
