"""Who may begin and decide a match that has a referee."""

from dataclasses import dataclass, field

from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.saving import saved
from bot.engine.matches.view import MatchView, view_of
from bot.engine.people.members import display_name, guest_for, member_for
from bot.errors import Refusal
from bot.games.game import DEALER
from bot.store.queries.parties import note_parties
from bot.store.records.matches import Role, Status
from bot.store.records.people import Person
from bot.store.records.subjects import MATCH


def appoint(match: Match, referee: Person) -> None:
    row, transaction = match.row, match.transaction
    assert referee.member_id is not None
    match.referee, row.referee_id, row.referee_name = referee, referee.member_id, referee.name
    note_parties(transaction, MATCH, row.number, [referee.member_id], transaction.now)


def as_referee(transaction: Transaction, user: User) -> Person:
    """Name a referee after the character whom they play here, without opening a purse."""
    member = member_for(transaction, user)
    name = guest_for(transaction, user).name if member.active_character_id else display_name(user)
    return Person(name, user.id, member.id)


def _why_not_referee(match: Match, actor: Actor) -> Refusal | None:
    named = match.referee
    if named and named.user_id == actor.user.id:
        return None
    if not actor.is_gm(match.transaction.server):
        return Refusal("not_the_referee", name=named.name) if named else Refusal("only_gms_rule")
    if match.wager_of(actor.user.id):
        return Refusal("gm_has_a_stake")
    return match.parent.why_not_rule(match, actor.user.id)


def check_may_begin(match: Match, actor: Actor) -> None:
    objection = _why_not_referee(match, actor)
    if objection and match.referee:
        raise objection
    wager = match.wager_of(actor.user.id)
    if objection and not (wager and wager.role == Role.PLAYER):
        raise Refusal("only_players_begin")


@dataclass(frozen=True)
class Ruling(Plan):
    """Nothing in a match changes between its beginning and its end, so the move says it all."""

    move: str
    match: MatchView = field(repr=False)


def _plan(transaction: Transaction, actor: Actor, number: int, move: str) -> Ruling:
    match = Match.load_open(transaction, number, actor.user.id)
    if objection := _why_not_referee(match, actor):
        raise objection
    if match.row.status == Status.LOBBY:
        raise Refusal("match_not_started", match=number)
    if not match.game.has_referee or move not in match.game.moves(match.state, DEALER):
        raise Refusal("not_a_legal_move")
    return Ruling(move, view_of(match))


def _rule(transaction: Transaction, actor: Actor, plan: Ruling) -> MatchView:
    match = Match.load_open(transaction, plan.match.number, actor.user.id)
    match.actor_id = member_for(transaction, actor.user).id
    note_parties(transaction, MATCH, match.row.number, [match.actor_id], transaction.now)
    progress.play(match, DEALER, plan.move, match.actor_id)
    progress.advance(match)
    return saved(match)


RULING = Question("ruling", _plan, _rule)
