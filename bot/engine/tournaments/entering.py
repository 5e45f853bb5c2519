"""An entrant's part: entering, coming to their bout, and withdrawing."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.engine.core import subjects
from bot.engine.core.confirmations import Asked, Plan, Question, ask
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.engine.matches import lobby
from bot.engine.matches.match import Match
from bot.engine.matches.seating import takes_bets
from bot.engine.matches.wagering import affording
from bot.engine.people.members import find_member, guest_for
from bot.engine.tournaments import pot, running, view
from bot.engine.tournaments.knockout import Knockout, check_is_no_official
from bot.errors import Refusal
from bot.facts import Fact
from bot.money import MINA
from bot.store.queries.matches import open_wagers
from bot.store.queries.tournaments import positions_used, unfinished
from bot.store.records.matches import Role, Wager
from bot.store.records.people import CHARACTERS, MEMBERS, Person
from bot.store.records.subjects import BoardRow
from bot.store.records.tournaments import ENTRANTS, Entrant


def enter(transaction: Transaction, actor: Actor, number: int) -> None:
    knockout, guest = (
        Knockout.load_open(transaction, actor, number),
        guest_for(transaction, actor.user),
    )
    row, member = knockout.row, guest.member
    if knockout.has_started:
        raise Refusal("entries_have_closed")
    check_is_no_official(transaction, row, actor.user.id, Refusal("officials_cannot_enter"))
    if entered := knockout.entrant_of(member.id):
        raise Refusal(
            "entered_already", name=CHARACTERS.one(transaction, entered.character_id).name
        )
    if len(knockout.entrants) >= row.seats:
        raise Refusal("tournament_is_full", seats=row.seats)
    if not transaction.may_use_commands:
        raise Refusal("no_commands_here")
    stake, others = row.fee // MINA, open_wagers(transaction, member.id)
    affording.check(transaction, affording.Bet(guest, stake, stake, row.channel_id, others))
    position, character_id = positions_used(transaction, number), guest.character.id
    entrant = Entrant(
        row.server_id, number, position, member.id, character_id, row.fee, transaction.now
    )
    ENTRANTS.add(transaction, entrant)
    pot.pay_in(knockout, f"fee:{position}", character_id, row.fee, "fee")
    transaction.before_commit(running.keep_going, number)


def _own_entrant(knockout: Knockout, actor: Actor) -> Entrant | None:
    member = find_member(knockout.transaction, actor.user.id)
    return knockout.entrant_of(member.id) if member else None


def come_to_bout(transaction: Transaction, actor: Actor, number: int) -> None:
    """Bring down the member's bout, and say that they are ready for it."""
    knockout = Knockout.load_open(transaction, actor, number)
    if not knockout.has_started or (entrant := _own_entrant(knockout, actor)) is None:
        raise Refusal("not_an_entrant")
    bracket = knockout.bracket
    bout = next((it for it in bracket.to_play if entrant.position in bracket.sides(it)), None)
    if bout is None:
        raise Refusal("bout_not_called" if knockout.is_still_in(entrant) else "out_of_tournament")
    match = Match.load(transaction, knockout.bouts[bout].match_number)
    if lobby.awaits_ready(match, actor.user.id):
        lobby.ready(transaction, actor, match.row.number)
    subjects.bring_down(transaction, match.subject)


def watch(transaction: Transaction, actor: Actor, number: int, bout: int) -> BoardRow | None:
    """Post a bout's board if it has been withheld, or else give it, to be linked to."""
    knockout = Knockout.load_open(transaction, actor, number)
    if not knockout.has_started or bout not in knockout.bracket.to_play:
        raise Refusal("bout_is_over")
    match = Match.load(transaction, knockout.bouts[bout].match_number)
    if match.board and match.board.message_id:
        return match.board
    subjects.bring_down(transaction, match.subject)
    return None


@dataclass(frozen=True)
class Withdrawal(Plan):
    number: int
    tournament: str
    position: int
    name: str
    user_id: int | None
    is_own: bool
    refund: int | None  # None after the start


@dataclass(frozen=True)
class Candidates:
    """Those whom a GM can withdraw, by position."""

    entrants: dict[int, Person]


def check_no_crowd_waits(transaction: Transaction, wagers: list[Wager]) -> None:
    """Refuse to forfeit a bout whose bets have closed, as a loser could do for their backers."""
    for wager in wagers:
        match = Match.load(transaction, wager.match_number)
        is_contested = len({each.seat for each in match.crowd}) > 1
        if is_contested and match.is_readable and not takes_bets(match):
            raise Refusal("crowd_awaits_bout", match=wager.match_number)


def _plan(transaction: Transaction, actor: Actor, number: int, position: int) -> Withdrawal:
    knockout = Knockout.load_open(transaction, actor, number)
    entrant, own = knockout.entrants.get(position), _own_entrant(knockout, actor)
    if entrant is None or not knockout.is_still_in(entrant):
        raise Refusal("out_of_tournament" if entrant and entrant is own else "not_in_tournament")
    if entrant is not own and (own or not actor.is_gm(transaction.server)):
        raise Refusal("only_outside_gms_withdraw")
    if entrant is own:
        wagers = open_wagers(transaction, entrant.member_id)
        bouts = [
            it for it in wagers if it.role == Role.PLAYER and knockout.bout_of(it.match_number)
        ]
        check_no_crowd_waits(transaction, bouts)
    name = CHARACTERS.one(transaction, entrant.character_id).name
    refund = None if knockout.has_started else entrant.fee
    user_id = MEMBERS.one(transaction, entrant.member_id).user_id
    return Withdrawal(number, knockout.row.name, position, name, user_id, entrant is own, refund)


def _take_out(knockout: Knockout, entrant: Entrant) -> None:
    if knockout.has_started:
        running.mark_withdrawn(knockout, entrant)
    else:
        entrant.has_left = True
        pot.refund(knockout, entrant)
    knockout.transaction.before_commit(running.keep_going, knockout.row.number)


def _withdraw(transaction: Transaction, actor: Actor, plan: Withdrawal) -> Withdrawal:
    knockout = Knockout.load(transaction, plan.number)
    entrant = knockout.entrants[plan.position]
    if not plan.is_own:
        done = Fact("entrant_withdrawn", name=plan.tournament, character=entrant.character_id)
        log.post(
            transaction,
            log.record(transaction, actor, "tournament", done, None, [entrant.member_id]),
        )
    _take_out(knockout, entrant)
    return plan


WITHDRAWING = Question("withdraw", _plan, _withdraw)


def withdraw(
    transaction: Transaction, actor: Actor, number: int
) -> Withdrawal | Asked[Withdrawal] | Candidates:
    """Withdraw the member, asking first about a forfeit. A GM who has not entered picks whom."""
    knockout = Knockout.load_open(transaction, actor, number)
    if own := _own_entrant(knockout, actor):
        plan = _plan(transaction, actor, number, own.position)
        if plan.refund is None:
            return ask(transaction, actor, WITHDRAWING, number, own.position)
        return _withdraw(transaction, actor, plan)
    if not (actor.is_gm(transaction.server) and knockout.entrants):
        raise Refusal("not_an_entrant")
    people = view.view_of(knockout).entrants
    return Candidates(
        {at: people[at] for at, it in knockout.entrants.items() if knockout.is_still_in(it)}
    )


def places_held(
    transaction: Transaction, character_ids: Collection[int]
) -> list[tuple[Knockout, Entrant]]:
    """Where these characters are still in a tournament."""
    return [
        (knockout, entrant)
        for knockout in (Knockout(transaction, row) for row in unfinished(transaction))
        for entrant in knockout.entrants.values()
        if entrant.character_id in character_ids and knockout.is_still_in(entrant)
    ]


def check_is_out(transaction: Transaction, character_id: int, name: str) -> None:
    """Refuse to part a character from their member while a bout may yet be called for them."""
    if held := places_held(transaction, [character_id]):
        raise Refusal("still_in_tournament", name=name, channel=held[0][0].row.channel_id)


def leave_everywhere(transaction: Transaction, character_ids: Collection[int]) -> None:
    """Withdraw these characters at once, before their purses close."""
    for knockout, entrant in places_held(transaction, character_ids):
        _take_out(knockout, entrant)
    transaction.react()


def redraw_all(transaction: Transaction) -> None:
    for row in unfinished(transaction):
        transaction.before_commit(running.keep_going, row.number)
