"""Giving a match up, which is asked about first."""

from dataclasses import dataclass, field

from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches import moves
from bot.engine.matches.view import MatchView, staked, view_of
from bot.errors import Refusal
from bot.games.game import CONCEDE


@dataclass(frozen=True)
class Concession(Plan):
    number: int
    title: str
    forfeit: int  # what the side has staked
    awaits_teammates: bool = field(repr=False)  # their agreeing is no reason to ask again


def _plan(transaction: Transaction, actor: Actor, number: int) -> Concession:
    match, seat = moves.as_player(transaction, actor.user.id, number)
    shown = view_of(match)
    if CONCEDE not in shown.moves[seat]:
        raise Refusal("cannot_concede", game=match.game.name)
    waits = moves.awaits_teammates(match, seat)
    return Concession(number, shown.title, staked(shown.at(seat)), waits)


def _concede(transaction: Transaction, actor: Actor, plan: Concession) -> MatchView:
    return moves.concede(transaction, actor, plan.number)


CONCEDING = Question("concede", _plan, _concede)
