"""A member's right to see their data, and to have it erased."""

import base64
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.engine.core.catalogue import game_named
from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.matches.match import Match
from bot.engine.matches.parent import is_seated_by_parent
from bot.engine.matches.saving import saved
from bot.engine.matches.wagering.cuts import losses_at_worst
from bot.engine.matches.wagering.settlement import call_off
from bot.engine.moving_in import removing
from bot.engine.people import erasing, members, unclaimed
from bot.engine.people.limits import loss_cap
from bot.engine.people.members import characters_of, username_keys
from bot.engine.tables import running, staff
from bot.engine.tournaments import entering, organising, pot
from bot.errors import Refusal
from bot.facts import Fact, from_json
from bot.money import Currency
from bot.store import ledger
from bot.store.queries import parties, statements
from bot.store.queries.matches import open_wagers
from bot.store.queries.upkeep import DAY_SECONDS
from bot.store.records.claims import CLAIMS, SHEET_ROWS
from bot.store.records.honours import ALL_TIME
from bot.store.records.matches import MATCHES, Role, Status
from bot.store.records.people import CHARACTERS, FORGOTTEN, Forgotten, Member
from bot.store.records.subjects import MATCH, TABLE
from bot.store.records.taverns import KEYS, TAVERNS
from bot.store.records.wages import PAYDAYS

NO_MEMBER = -1
# Seeds and states would show dice and others' secrets; a preview's request can list a whole server.
WITHHELD = {
    "members": ("id", "user_id", "next_seed", "claimed_as"),
    "sheet_rows": ("player_key", "search_key"),
    "claims": ("post_channel_id", "post_id"),
    "matches": ("seed", "state"),
    "tables": ("guest_misses",),
    "tournaments": ("seed",),
    "taverns": ("dealer_portrait",),  # a picture, which is the tavern's and not its owner's
    "outbox": ("nonce", "detail", "character_ids"),
    "previews": ("id", "user_id", "payload", "digest", "user_ids"),
}


def _member(transaction: Transaction, user: User) -> Member:
    """Find their member, or make up an unnumbered one if only a roster has named them."""
    if member := members.find_member(transaction, user.id):
        return member
    if members.rows_waiting_for(transaction, user):
        return Member(transaction.server_id, NO_MEMBER, user.id)
    raise Refusal("nothing_held")


def export(transaction: Transaction, user: User) -> dict[str, Any]:
    member = _member(transaction, user)
    data = parties.rows_about(transaction, member, username_keys(transaction, user))
    data["members"] = data["members"] or [asdict(member)]
    listed = {row.character_id: row for row in members.rows_waiting_for(transaction, user)}
    data["characters"] += [asdict(CHARACTERS.one(transaction, number)) for number in listed]
    for claim in CLAIMS.where(transaction, member_id=member.id):
        asked_for = SHEET_ROWS.one(transaction, claim.character_id)
        listed.setdefault(claim.character_id, replace(asked_for, player=""))  # may be another's
    data["sheet_rows"] += map(asdict, listed.values())
    for table, rows in data.items():
        for row in rows:
            for column in ("server_id", *WITHHELD.get(table, ())):
                del row[column]
    for character in data["characters"]:
        lines = statements.lines(transaction, ledger.purse(character["id"]), count=2**31 - 1)
        character["portrait_base64"] = base64.b64encode(character.pop("portrait") or b"").decode()
        character["balance"] = transaction.purse(character["id"])
        character["statement"] = [vars(line) for line in reversed(lines)]
    totals = data["standings"]
    data["season_standings"] = [{**row} for row in totals if row["season"] != ALL_TIME]
    data["standings"] = [row for row in totals if row.pop("season") == ALL_TIME]
    for wager in data["wagers"]:
        wager["crowd"] = wager["role"] == Role.CROWD
    for row in data["matches"]:
        row["is_round"] = row["parent_kind"] == TABLE
    for row in data["tables"]:
        row["is_standing"] = game_named(transaction, row["game"]).has_bank
    entries = [entry | {"detail": from_json(entry["detail"])} for entry in data.pop("entries")]
    (own,), moves = data.pop("members"), data.pop("journal")
    data["characters"].sort(key=lambda character: character["retired"])
    currency = transaction.currency
    unit = f"a {currency.singular}" if currency == Currency() else currency.stake(1)
    return {
        "format": 1,
        "units": f"Amounts are hundredths of {unit}. Times are Unix seconds.",
        "server_id": str(transaction.server_id),
        "user_id": str(user.id),
        **own,
        **data,
        "moves": moves,
        "entries": [entry for entry in entries if entry["member_id"] == member.id],
        "entries_about_you": [entry for entry in entries if entry["member_id"] != member.id],
    }


@dataclass(frozen=True)
class Erasure(Plan):
    names: list[str]
    total: int
    is_working: bool  # at a table, which they leave first
    tournaments: list[str]  # that they are still in, and withdraw from
    unstarted: list[str]  # the tournaments that they organise, which are called off
    taverns: list[str]  # whose keys they give up
    rows_left: int  # unclaimed under their username, and so the server's
    titles_left: list[int]  # the wagers that others are playing, whose titles go when they end
    member: Member = field(repr=False)


def _titles_in_use(transaction: Transaction, member: Member) -> list[int]:
    rows = [MATCHES.one(transaction, it) for it in parties.open_matches_of(transaction, member.id)]
    return [row.number for row in rows if row.caption and row.status == Status.PLAYING]


def _plan(transaction: Transaction, actor: Actor) -> Erasure:
    member = _member(transaction, actor.user)
    wagers = open_wagers(transaction, member.id)
    staff.check_no_cover(wagers)
    if matches := [
        wager.match_number for wager in wagers if not is_seated_by_parent(transaction, wager)
    ]:
        raise Refusal("still_playing", matches=matches)
    entering.check_no_crowd_waits(transaction, wagers)
    characters = characters_of(transaction, member)
    ids = [each.id for each in characters]
    paid_in = pot.paid_in_by(transaction, ids)
    refunds = sum(amount for row, _, amount in paid_in if row.status == Status.LOBBY)
    return Erasure(
        names=[each.name for each in characters],
        total=sum(transaction.purses(ids)) + refunds,
        is_working=bool(staff.worked_by(transaction, ids)),
        tournaments=[knockout.row.name for knockout, _ in entering.places_held(transaction, ids)],
        unstarted=[row.name for row in organising.unstarted_by(transaction, member.id)],
        taverns=[
            TAVERNS.one(transaction, key.tavern).name
            for key in KEYS.where(transaction, member_id=member.id)
        ],
        rows_left=len(members.rows_waiting_for(transaction, actor.user)),
        titles_left=_titles_in_use(transaction, member),
        member=member,
    )


def _forget(transaction: Transaction, actor: Actor, plan: Erasure) -> Erasure:
    erase_member(transaction, plan.member, username_keys(transaction, actor.user))
    removing.request_removal(transaction, actor.user)
    return plan


def erase_member(
    transaction: Transaction, member: Member, player_keys: Collection[str] = ()
) -> None:
    """Erase a member who has a user id and no open wagers, and mark them as forgotten."""
    character_ids = [each.id for each in characters_of(transaction, member)]
    staff.leave_everywhere(transaction, character_ids)
    organising.step_down(transaction, member.id)
    entering.leave_everywhere(transaction, character_ids)
    fingerprint = _mark(transaction, member)
    unclaimed.keep_out(transaction, parties.sheet_rows_of(transaction, member), fingerprint)
    for claim in CLAIMS.where(transaction, member_id=member.id):
        unclaimed.end_claim(transaction, claim)
    still_open = parties.open_matches_of(transaction, member.id)
    titled = _titles_in_use(transaction, member)
    erasing.erase(transaction, member, player_keys)
    for number in titled:  # so that each finds, when it ends, that its title must go
        parties.note_parties(transaction, MATCH, number, [member.id], transaction.now)
    for number in still_open:
        _go_on_without(Match.load(transaction, number), member)
    running.redraw_last_rounds(transaction)
    entering.redraw_all(transaction)


def _mark(transaction: Transaction, member: Member) -> str:
    """Mark them as forgotten, with what that must be no way out of. Gives their fingerprint."""
    assert member.user_id
    now, key = transaction.now, members.fingerprint_key(transaction)
    fingerprint = members.fingerprint(key, member.user_id)
    mark = FORGOTTEN.get(transaction, fingerprint) or Forgotten(member.server_id, fingerprint, None)
    # It must not be a quicker way out of a cap than lifting it.
    cap_ends = now + DAY_SECONDS if loss_cap(member, now) is not None else 0
    locked_until = max(member.break_until or 0, mark.break_until or 0, cap_ends)
    mark.break_until = locked_until if locked_until > now else None
    mark.stipend_at = member.stipend_at or mark.stipend_at
    paydays = PAYDAYS.where(transaction, member_id=member.id)
    mark.wage_at = max((each.at for each in paydays), default=mark.wage_at)
    if member.id != NO_MEMBER:
        held = sum(transaction.purses([each.id for each in characters_of(transaction, member)]))
        mark.advance = max(0, member.advance - held)
        # At worst, since nothing will lead from a round that is still open back to them.
        mark.losses = json.dumps(losses_at_worst(transaction, member.id))
    FORGOTTEN.put(transaction, mark)
    return fingerprint


def _go_on_without(match: Match, member: Member) -> None:
    """Redraw a match that they have no stake in, or call it off if it was a challenge to them."""
    is_challenged = match.opponent is not None and match.opponent.member_id == member.id
    if is_challenged and match.row.status == Status.LOBBY:
        call_off(match, Status.CANCELLED, Fact("challenge_declined"))
    saved(match)


FORGET = Question("forget", _plan, _forget)
