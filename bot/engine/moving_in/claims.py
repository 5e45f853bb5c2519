"""Claims for unclaimed characters, each of which waits for a GM."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.moving_in.evidence import WeighedClaim, note_username, weigh
from bot.engine.people import unclaimed
from bot.engine.people.characters import MOST_CHARACTERS
from bot.engine.people.handover import receive
from bot.engine.people.members import characters_of, find_member, member_for, username_keys
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries import people
from bot.store.records.claims import ANSWERED_CLAIMS, CLAIMS, Claim, Unclaimed
from bot.store.records.money import Entry
from bot.store.records.people import CHARACTERS, MEMBERS
from bot.text import tidy
from bot.text.pages import nearest_page, on_page, page_count

MOST_WAITING = 25  # of one member's that are posted, and that are not under their username
APPROVED_AT_ONCE = 25  # in one transaction
CLAIMS_PER_PAGE = 3
ROWS_PER_PAGE = 12


@dataclass(frozen=True)
class Page:
    number: int
    pages: int
    claims: list[WeighedClaim]
    claims_in_all: int
    clear: list[Claim]  # what `approve_matching` would take
    rows: list[Unclaimed]
    rows_in_all: int
    held: int  # by every unclaimed character
    removal_asked: tuple[int, int] | None  # an entry that asks for one, and of how many rows


class EndedClaim(NamedTuple):
    """What has become of a claim, for its post in the log."""

    post_id: int
    claimant_id: int | None  # None once forgotten
    name: str | None  # None once removed
    holder_id: int | None


def claim(
    transaction: Transaction, actor: Actor, name: str, joined_at: float | None = None
) -> WeighedClaim:
    """Ask for a character. `joined_at` is when the member joined the server."""
    wanted = unclaimed.find(transaction, name, actor.user)
    if wanted is None:
        raise _not_to_be_had(transaction, name, actor.user)
    member = find_member(transaction, actor.user.id)
    if member and ANSWERED_CLAIMS.get(transaction, member.id, wanted.character_id):
        raise Refusal("claim_was_refused", name=wanted.name)  # which they have yet to hear
    return weigh(transaction, _ask(transaction, actor.user, [wanted], joined_at)[0])


def claim_own(transaction: Transaction, actor: Actor, joined_at: float | None = None) -> list[str]:
    """Ask for every character that waits under the member's username, and give their names."""
    theirs = unclaimed.waiting_for(transaction, actor.user)[:MOST_CHARACTERS]
    if not theirs:
        raise Refusal("nothing_to_claim")
    _ask(transaction, actor.user, theirs, joined_at)
    return [each.name for each in theirs]


def _ask(
    transaction: Transaction, user: User, wanted: list[Unclaimed], joined_at: float | None
) -> list[Claim]:
    member, own_keys = member_for(transaction, user), username_keys(transaction, user)
    note_username(transaction, member, user)
    waiting = {each.character_id: each for each in CLAIMS.where(transaction, member_id=member.id)}
    for each in wanted:
        if (number := each.character_id) in waiting:
            continue
        about = {"member_id": member.id, "character_id": number}
        if len(waiting) < MOST_WAITING:
            outbox.send(transaction, transaction.server.log_channel_id, outbox.CLAIM, (), **about)
        elif each.player_key not in own_keys:
            raise Refusal("too_many_claims", most=MOST_WAITING)
        waiting[number] = Claim(
            transaction.server_id, member.id, number, user.username, transaction.now, joined_at
        )
        CLAIMS.add(transaction, waiting[number])
        ANSWERED_CLAIMS.delete(transaction, **about)
    return [waiting[each.character_id] for each in wanted]


def _not_to_be_had(transaction: Transaction, name: str, user: User) -> Refusal:
    players = people.played_as(transaction, tidy(name))
    if any(user_id == user.id for user_id, _ in players):
        return Refusal("yours_already", typed=name)
    if not all(is_hidden for _, is_hidden in players):
        return Refusal("played_by_another", typed=name)
    return Refusal("no_such_unclaimed", typed=name)


def read_post(transaction: Transaction, member_id: int, character_id: int) -> WeighedClaim | None:
    """Read a claim for its post in the log, or None if it has had its answer or its post."""
    waiting = CLAIMS.get(transaction, member_id, character_id)
    return weigh(transaction, waiting) if waiting and not waiting.post_id else None


def note_post(
    transaction: Transaction, channel_id: int, post_id: int, member_id: int, character_id: int
) -> None:
    """Remember a claim's post, so that it loses its buttons when the claim ends."""
    if waiting := CLAIMS.get(transaction, member_id, character_id):
        waiting.post_channel_id, waiting.post_id = channel_id, post_id
        CLAIMS.update(transaction, waiting)
    else:
        unclaimed.close_post(transaction, channel_id, post_id, member_id, character_id)


def read_ended(
    transaction: Transaction, post_id: int, member_id: int, character_id: int
) -> EndedClaim:
    character = CHARACTERS.one(transaction, character_id)
    claimant, holder = (MEMBERS.one(transaction, it) for it in (member_id, character.member_id))
    name = None if character.retired and not holder.user_id else character.name
    return EndedClaim(post_id, claimant.user_id, name, holder.user_id)


def answer(
    transaction: Transaction,
    actor: Actor,
    member_id: int,
    character_id: int,
    *,
    approved: bool,
    anyway: bool = False,
    from_post: bool = False,
) -> Entry:
    """Approve or refuse a claim. Approving it ends any other for that character.

    The claim's own post becomes the log's record of the answer, unless the log has moved since.
    """
    if (waiting := CLAIMS.get(transaction, member_id, character_id)) is None:
        raise Refusal("claim_gone")
    if approved and not anyway and weigh(transaction, waiting).is_short:
        raise Refusal("claim_has_fallen_short")  # since the GM's card was drawn
    if from_post:  # the press itself rewrites it
        waiting.post_id = None
        CLAIMS.update(transaction, waiting)
    entry = _answer(transaction, actor, waiting, approved=approved)
    is_shown = from_post and actor.channel_id == transaction.server.log_channel_id
    return entry if is_shown else log.post(transaction, entry)


def _answer(transaction: Transaction, actor: Actor, waiting: Claim, *, approved: bool) -> Entry:
    member_id, character_id = waiting.member_id, waiting.character_id
    kind = "claim_approved" if approved else "claim_refused"
    detail = Fact(kind, character=character_id, claimant=member_id)
    entry = log.record(transaction, actor, "claim", detail, None, [member_id])
    if approved:
        character = CHARACTERS.one(transaction, character_id)
        receive(
            transaction, character, MEMBERS.one(transaction, member_id), log.transfer_key(entry)
        )
    else:
        unclaimed.end_claim(transaction, waiting)
    return entry


def _in_order(transaction: Transaction) -> list[Claim]:
    return sorted(CLAIMS.where(transaction), key=lambda each: (each.character_id, each.at))


def _can_go_through(transaction: Transaction, waiting: WeighedClaim) -> bool:
    if not waiting.is_clear:
        return False
    member = MEMBERS.one(transaction, waiting.claim.member_id)
    return len(characters_of(transaction, member)) < MOST_CHARACTERS


def clear_claims(transaction: Transaction, until: float) -> list[Claim]:
    """The claims made by then that match, with no warning."""
    made = [each for each in _in_order(transaction) if each.at <= until]
    return [each for each in made if _can_go_through(transaction, weigh(transaction, each))]


def approve_matching(transaction: Transaction, actor: Actor, some: list[Claim]) -> list[Entry]:
    """Approve those of these claims that still match with no warning."""
    entries = []
    for each in some:
        waiting = CLAIMS.get(transaction, each.member_id, each.character_id)
        if waiting and _can_go_through(transaction, weigh(transaction, waiting)):
            entries.append(_answer(transaction, actor, waiting, approved=True))
    if entries:
        told = Fact("matching_approved", user=actor.user.id, count=len(entries))
        outbox.notice(transaction, transaction.server.log_channel_id, [told])
    return entries


def page(transaction: Transaction, number: int) -> Page:
    """A page of claims and unclaimed characters, or the last if there are no longer that many."""
    rows, claims = people.unclaimed(transaction), _in_order(transaction)
    asked = [(entry, len(ids)) for entry, ids in people.removals_asked(transaction).items()]
    pages = max(len(asked), page_count(rows, ROWS_PER_PAGE), page_count(claims, CLAIMS_PER_PAGE))
    number = nearest_page(number, pages)
    shown = on_page(claims, number, CLAIMS_PER_PAGE)
    return Page(
        number=number,
        pages=pages,
        claims=[weigh(transaction, each) for each in shown],
        claims_in_all=len(claims),
        clear=clear_claims(transaction, max((each.at for each in claims), default=0)),
        rows=on_page(rows, number, ROWS_PER_PAGE),
        rows_in_all=len(rows),
        held=sum(each.balance for each in rows),
        removal_asked=asked[number] if number < len(asked) else None,
    )
