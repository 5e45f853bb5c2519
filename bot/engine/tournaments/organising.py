"""An organiser opens a tournament and starts it, or somebody calls it off."""

import json
from dataclasses import dataclass

from bot.dice import stream
from bot.engine.core import timers
from bot.engine.core.catalogue import known_game
from bot.engine.core.confirmations import Asked, Plan, Question, ask
from bot.engine.core.places import house_rules_here
from bot.engine.core.transaction import Actor, Transaction, User
from bot.engine.economy import log
from bot.engine.matches import refereeing
from bot.engine.people.members import find_member, guest_for
from bot.engine.tournaments import pot, running
from bot.engine.tournaments.knockout import Knockout
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.bracket import FEWEST_ENTRANTS, MOST_ENTRANTS, shuffled
from bot.money import MINA, MOST_MINA
from bot.settings.house_rules import Pace
from bot.store import ledger
from bot.store.queries.tournaments import unfinished
from bot.store.records.matches import Status
from bot.store.records.subjects import CLOCK, TOURNAMENT, Timer
from bot.store.records.tournaments import ENTRANTS, TOURNAMENTS, Tournament
from bot.text import limited
from bot.text.names import name_key

USUAL_SEATS = 16
MOST_OPEN = 20
LONGEST_NAME = 48


@dataclass(frozen=True)
class Request:
    game: str
    name: str
    fee: int = 0  # in whole mina
    seats: int = USUAL_SEATS
    prize: int = 0
    split: str = "100"
    pace: Pace | None = None
    referee: User | None = None


def _check(transaction: Transaction, request: Request) -> None:
    game = known_game(transaction, request.game)
    if game.has_bank:
        raise Refusal("no_tournament_against_a_bank", title=game.title)
    if request.referee and not game.has_referee:
        raise Refusal("bouts_need_no_referee", title=game.title)
    if not name_key(request.name):
        raise Refusal("tournament_needs_a_name")
    if not FEWEST_ENTRANTS <= request.seats <= MOST_ENTRANTS:
        raise Refusal("entrants_out_of_range", least=FEWEST_ENTRANTS, most=MOST_ENTRANTS)
    if not 0 <= request.fee <= MOST_MINA:
        raise Refusal("fee_out_of_range", limits=(0, MOST_MINA))
    if len(unfinished(transaction)) >= MOST_OPEN:
        raise Refusal("too_many_tournaments", most=MOST_OPEN)


def open_tournament(transaction: Transaction, actor: Actor, request: Request) -> int:
    """Open it for entries, and give its number. The cog checks that the member is staff."""
    _check(transaction, request)
    name, guest = (
        limited(request.name, "A tournament's name", LONGEST_NAME),
        guest_for(transaction, actor.user),
    )
    if (balance := transaction.purse(guest.character.id)) < request.prize:
        refusal = Refusal("prize_not_covered", name=guest.name, balance=balance)
        raise refusal.for_want_of_mina(actor.user.id)
    referee = request.referee and refereeing.as_referee(transaction, request.referee)
    opened = Fact("tournament_opened", name=name, channel=actor.channel_id)
    entry = log.post(transaction, log.record(transaction, actor, "tournament", opened, None))
    house_rules = house_rules_here(transaction)
    row = Tournament(
        server_id=transaction.server_id,
        number=entry.number,
        channel_id=actor.channel_id,
        parent_id=actor.parent_id,
        name=name,
        game=request.game,
        definition=known_game(transaction, request.game).definition,
        organiser_id=guest.member.id,
        sponsor_id=guest.character.id,
        fee=request.fee * MINA,
        prize=request.prize,
        split=request.split,
        seats=request.seats,
        by_post=(request.pace or house_rules.pace) == "posts",
        seed=stream.new_seed(),
        opened_at=transaction.now,
        referee_id=referee.member_id if referee else None,
        referee_name=referee.name if referee else None,
    )
    TOURNAMENTS.add(transaction, row)
    ledger.open_account(transaction, TOURNAMENT, row.number, name)
    pot.pay_in(Knockout(transaction, row), "prize", row.sponsor_id, row.prize, "sponsor")
    now, seconds = transaction.now, house_rules.wager_seconds
    timers.set_timers(
        transaction, Timer(*row.subject, CLOCK, now + seconds, now + seconds / 2, seconds)
    )
    transaction.before_commit(running.keep_going, row.number)
    return row.number


def _is_in_charge(knockout: Knockout, actor: Actor) -> bool:
    member = find_member(knockout.transaction, actor.user.id)
    is_organiser = member is not None and member.id == knockout.row.organiser_id
    return is_organiser or actor.is_gm(knockout.transaction.server)


def start(transaction: Transaction, actor: Actor, number: int) -> None:
    """Make the draw, by checkable dice."""
    knockout = Knockout.load_open(transaction, actor, number)
    row, entrants, dice = knockout.row, list(knockout.entrants.values()), list[tuple[int, int]]()
    if knockout.has_started:
        raise Refusal("tournament_has_started")
    if not _is_in_charge(knockout, actor):
        raise Refusal("only_organiser_starts")
    if len(entrants) < FEWEST_ENTRANTS:
        raise Refusal("too_few_entrants", least=FEWEST_ENTRANTS, count=len(entrants))

    def roll(sides: int) -> int:
        scripted = transaction.roll
        dice.append(
            (sides, scripted(sides) if scripted else stream.face(row.seed, (), len(dice), sides))
        )
        return dice[-1][1]

    for drawn, index in enumerate(shuffled(len(entrants), roll)):
        entrants[index].drawn = drawn
    ENTRANTS.update(transaction, *entrants)
    row.status, row.dice = Status.PLAYING.value, json.dumps(dice)
    TOURNAMENTS.update(transaction, row)
    timers.clear_timer(transaction, row.subject, CLOCK)
    transaction.before_commit(running.keep_going, number)


def unstarted_by(transaction: Transaction, member_id: int) -> list[Tournament]:
    return TOURNAMENTS.where(transaction, organiser_id=member_id, status=Status.LOBBY.value)


def step_down(transaction: Transaction, member_id: int) -> None:
    """Call off what a member who is to be forgotten has not started, or they could enter it."""
    for row in unstarted_by(transaction, member_id):
        running.abandon(transaction, row.number, Fact("organiser_cancelled"))


def renew_seeds(transaction: Transaction) -> None:
    """Give each draw that is still to be made new dice, since a restore may have undone it."""
    for row in TOURNAMENTS.where(transaction, status=Status.LOBBY.value):
        row.seed = stream.new_seed()
        TOURNAMENTS.update(transaction, row)


@dataclass(frozen=True)
class CallingOff(Plan):
    number: int
    name: str
    pot: int
    has_started: bool


def _plan(transaction: Transaction, actor: Actor, number: int) -> CallingOff:
    knockout = Knockout.load_open(transaction, actor, number)
    if knockout.has_started and not actor.is_gm(transaction.server):
        raise Refusal("only_gms_call_off")
    if not _is_in_charge(knockout, actor):
        raise Refusal("only_organiser_calls_off")
    return CallingOff(number, knockout.row.name, knockout.whole_pot, knockout.has_started)


def _call_off(transaction: Transaction, actor: Actor, plan: CallingOff) -> CallingOff:
    knockout = Knockout.load(transaction, plan.number)
    entry = log.record(
        transaction, actor, "tournament", Fact("tournament_cancelled", name=plan.name), None
    )
    log.post(transaction, entry)
    is_organiser = entry.member_id == knockout.row.organiser_id
    running.call_off(knockout, Fact("organiser_cancelled" if is_organiser else "gm_cancelled"))
    return plan


CALLING_OFF = Question("tournament", _plan, _call_off)


def cancel(transaction: Transaction, actor: Actor, number: int) -> CallingOff | Asked[CallingOff]:
    """Call it off, asking first if that would throw away bouts."""
    plan = _plan(transaction, actor, number)
    return (
        ask(transaction, actor, CALLING_OFF, number)
        if plan.has_started
        else _call_off(transaction, actor, plan)
    )
