"""Commitments before a match, and receipts after it."""

import json
from dataclasses import dataclass

from bot.dice.receipt import Receipt
from bot.dice.stream import commitment, new_seed
from bot.engine.core.subjects import board_row_of
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches.match import Match
from bot.engine.matches.progress import phrases
from bot.engine.matches.story import Turn, turns_of, view_for_story
from bot.engine.matches.view import MatchView, view_of
from bot.engine.people.members import find_member, member_for
from bot.errors import Refusal
from bot.store.queries.parties import users_in_match
from bot.store.queries.people import set_next_seed
from bot.store.records.matches import Status
from bot.store.records.money import ENTRIES
from bot.store.records.people import MEMBERS
from bot.store.records.subjects import BoardRow


@dataclass(frozen=True)
class Voiding:
    gm_id: int | None  # a user; None once forgotten
    reason: str  # blank once erased


@dataclass(frozen=True)
class Proof:
    view: MatchView
    commitment: str
    receipt: Receipt | None  # None while the match is open, or if a phrase has been erased
    next_commitment: str | None  # the reader's own
    turns: list[Turn] | None  # None if they cannot be read
    board: BoardRow  # its own, or its parent's
    opened_at: float
    voiding: Voiding | None


def next_commitment(transaction: Transaction, actor: Actor) -> tuple[str, str | None]:
    """The commitment to the member's next seed, and any luck phrase that waits for a bet."""
    member = member_for(transaction, actor.user)
    seed = member.next_seed or new_seed()
    set_next_seed(transaction, member, seed)
    return commitment(seed), member.next_luck


def _match_for(transaction: Transaction, actor: Actor, number: int) -> Match:
    """Give a match to anybody in its channel, and elsewhere to its parties and GMs."""
    match, user_id = Match.load(transaction, number), actor.user.id
    if not (
        match.row.channel_id == actor.channel_id
        or actor.is_gm(transaction.server)
        or any(person.user_id == user_id for person in match.everybody)
        or user_id in users_in_match(transaction, number)
    ):
        raise Refusal("match_is_elsewhere", match=number)
    return match


def view_for(transaction: Transaction, actor: Actor, number: int) -> MatchView:
    return view_of(_match_for(transaction, actor, number))


def proof_for(transaction: Transaction, actor: Actor, number: int) -> Proof:
    match, receipt = _match_for(transaction, actor, number), None
    if not match.is_open and all(wager.luck is not None for wager in match.players):
        dice = [(sides, face) for step in match.journal for sides, face in json.loads(step.dice)]
        receipt = Receipt.sealed(match.game.name, number, match.row.seed, phrases(match), dice)
    reader = find_member(transaction, actor.user.id)
    upcoming = commitment(reader.next_seed) if reader and reader.next_seed else None
    board = match.board or board_row_of(transaction, match.shown_on)
    return Proof(
        view=view_for_story(match),
        commitment=commitment(match.row.seed),
        receipt=receipt,
        next_commitment=upcoming,
        turns=turns_of(match),
        board=board,
        opened_at=match.row.opened_at,
        voiding=_voiding(transaction, number) if match.row.status == Status.VOID else None,
    )


def _voiding(transaction: Transaction, number: int) -> Voiding | None:
    for entry in ENTRIES.where(transaction, kind="void", match_number=number):
        gm = MEMBERS.one(transaction, entry.member_id)
        return Voiding(gm.user_id, entry.note)
    return None
