"""Claiming an unclaimed character: at once by username, or else with a GM's approval."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.people import unclaimed
from bot.engine.people.characters import activate
from bot.engine.people.handover import Arrival, hand_over
from bot.engine.people.members import member_for, username_keys
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries import people
from bot.store.records.claims import ANSWERED_CLAIMS, CLAIMS, SHEET_ROWS, Claim, Unclaimed
from bot.store.records.money import Entry
from bot.store.records.people import CHARACTERS, MEMBERS
from bot.text import tidy

MOST_WAITING = 25  # of one member's, since each is a message to the GMs
CLAIMS_PER_PAGE = 3
ROWS_PER_PAGE = 12


class Waiting(NamedTuple):
    claim: Claim
    user_id: int | None
    character: Unclaimed


@dataclass(frozen=True)
class Page:
    number: int
    pages: int
    claims: list[Waiting]
    claims_in_all: int
    rows: list[Unclaimed]
    rows_in_all: int
    held: int  # by every unclaimed character


def claim(transaction: Transaction, actor: Actor, name: str) -> list[Arrival] | Waiting:
    user = actor.user
    wanted = unclaimed.find(transaction, name, user)
    if wanted is None:
        raise _not_to_be_had(transaction, name, user)
    if wanted.player_key in username_keys(transaction, user):
        return _take(transaction, actor, [wanted])
    member = member_for(transaction, user)
    if earlier := CLAIMS.get(transaction, member.id, wanted.character_id):
        return Waiting(earlier, user.id, wanted)
    if len(CLAIMS.where(transaction, member_id=member.id)) >= MOST_WAITING:
        raise Refusal("too_many_claims", most=MOST_WAITING)
    new = Claim(
        transaction.server_id, member.id, wanted.character_id, user.username, transaction.now
    )
    CLAIMS.add(transaction, new)
    ANSWERED_CLAIMS.delete(transaction, member_id=member.id, character_id=wanted.character_id)
    about = {"member_id": member.id, "character_id": wanted.character_id}
    outbox.send(transaction, transaction.server.log_channel_id, outbox.CLAIM, (), **about)
    return Waiting(new, user.id, wanted)


def read_post(transaction: Transaction, member_id: int, character_id: int) -> Waiting | None:
    """Read a claim for its post in the log, or None if it has had its answer."""
    if (waiting := CLAIMS.get(transaction, member_id, character_id)) is None:
        return None
    row = SHEET_ROWS.one(transaction, character_id)
    name = CHARACTERS.one(transaction, character_id).name
    balance = transaction.purse(character_id)
    wanted = Unclaimed(character_id, name, row.player, row.player_key, balance)
    return Waiting(waiting, MEMBERS.one(transaction, member_id).user_id, wanted)


def _not_to_be_had(transaction: Transaction, name: str, user: User) -> Refusal:
    players = people.played_as(transaction, tidy(name))
    if any(user_id == user.id for user_id, _ in players):
        return Refusal("yours_already", typed=name)
    if not all(is_hidden for _, is_hidden in players):
        return Refusal("played_by_another", typed=name)
    return Refusal("no_such_unclaimed", typed=name)


def claim_own(transaction: Transaction, actor: Actor) -> list[Arrival]:
    """Claim every character that waits under the member's username."""
    if theirs := unclaimed.waiting_for(transaction, actor.user):
        return _take(transaction, actor, theirs)
    raise Refusal("nothing_to_claim")


def _take(transaction: Transaction, actor: Actor, theirs: list[Unclaimed]) -> list[Arrival]:
    """Hand these characters to the actor, who goes on to play the first."""
    member, arrivals = member_for(transaction, actor.user), []
    for each in theirs:
        character = CHARACTERS.one(transaction, each.character_id)
        arrivals.append(hand_over(transaction, character, member))
        ANSWERED_CLAIMS.delete(transaction, member_id=member.id, character_id=each.character_id)
        detail = Fact("character_claimed", character=each.character_id)
        log.record_for(transaction, member.id, "claim", detail)
    activate(transaction, arrivals[0].guest)
    return arrivals


def answer(
    transaction: Transaction,
    actor: Actor,
    member_id: int,
    character_id: int,
    *,
    approved: bool,
    from_post: bool = False,
) -> Entry:
    """Approve or refuse a claim. Approving it ends any other for that character.

    The claim's own post becomes the log's record of the answer, unless the log has moved since.
    """
    if (waiting := CLAIMS.get(transaction, member_id, character_id)) is None:
        raise Refusal("claim_gone")
    kind = "claim_approved" if approved else "claim_refused"
    detail = Fact(kind, character=character_id, claimant=member_id)
    entry = log.record(transaction, actor, "claim", detail, None, [member_id])
    if approved:
        character = CHARACTERS.one(transaction, character_id)
        hand_over(transaction, character, MEMBERS.one(transaction, member_id))
    else:
        unclaimed.end_claim(transaction, waiting)
    is_shown = from_post and actor.channel_id == transaction.server.log_channel_id
    return entry if is_shown else log.post(transaction, entry)


def page(transaction: Transaction, number: int) -> Page:
    """A page of claims and unclaimed characters, or the last if there are no longer that many."""
    rows = {each.character_id: each for each in people.unclaimed(transaction)}
    claims = sorted(CLAIMS.where(transaction), key=lambda each: (each.character_id, each.at))
    pages = max(1, -(-len(rows) // ROWS_PER_PAGE), -(-len(claims) // CLAIMS_PER_PAGE))
    number = min(max(number, 0), pages - 1)
    shown = claims[number * CLAIMS_PER_PAGE :][:CLAIMS_PER_PAGE]
    claimants = people.members_by(transaction, "id", {each.member_id for each in shown})
    users = {member.id: member.user_id for member in claimants}
    return Page(
        number=number,
        pages=pages,
        claims=[Waiting(each, users[each.member_id], rows[each.character_id]) for each in shown],
        claims_in_all=len(claims),
        rows=[*rows.values()][number * ROWS_PER_PAGE :][:ROWS_PER_PAGE],
        rows_in_all=len(rows),
        held=sum(each.balance for each in rows.values()),
    )
