"""What everybody may see of a match. Boards are drawn from this alone, so they cannot leak."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine.core import subjects
from bot.engine.core.changes import Board
from bot.engine.core.places import tavern_in
from bot.engine.core.transaction import Transaction
from bot.engine.matches import seating
from bot.engine.matches.match import Match
from bot.engine.matches.parent import Billing
from bot.engine.matches.snapshot import Terms
from bot.engine.matches.wagering.base import Stakes
from bot.engine.matches.wagering.by_game import wagering_of
from bot.engine.matches.wagering.escrow import REFUNDED
from bot.facts import Fact, from_json
from bot.games.game import AT_ANY_TIME, DEALER, AnyGame
from bot.money import Currency
from bot.store.records.matches import OPEN, Role, Status, Wager
from bot.store.records.people import MEMBERS, Person
from bot.store.records.subjects import Subject
from bot.store.records.taverns import Tavern
from bot.text.names import name_key

DEFAULT_DEALER_NAME = "The dealer"


@dataclass(frozen=True)
class Place:
    """A wager, and who made it."""

    person: Person
    seat: int
    stake: int
    is_house: bool
    result: str | None
    returned: int
    balance_after: int | None  # never of a hidden character
    placed_by: int | None  # a member, whose character may have been given to another since
    run_before: int = 0  # see `runs`

    bet: str = ""

    @property
    def gain(self) -> int:
        return self.returned - self.stake

    @property
    def is_refunded(self) -> bool:
        return self.result == REFUNDED


@dataclass
class MatchView:
    subject: Subject
    channel_id: int
    game: AnyGame
    status: Status
    currency: Currency
    caption: str | None
    remark: Fact | None
    players: tuple[Place, ...]
    crowd: tuple[Place, ...]
    dealer: Person
    opponent: Person | None
    bank: Place | None  # a character's or a till's; None for the house
    tavern: Tavern | None
    prompt: int
    deadline: float | None
    # These stay empty when the snapshot is damaged.
    terms: Terms | None = None
    stakes: Stakes | None = None
    rules: Any = None
    view: Any = None
    actions: frozenset[seating.Action] = frozenset()  # in a lobby
    # By seat, for people only. Secret moves are left out.
    moves: dict[int, tuple[str, ...]] = field(default_factory=dict)
    on_turn: tuple[int, ...] = ()
    timed_out: tuple[int, ...] = ()  # seats whose last move the bot made for them
    away: tuple[int, ...] = ()
    can_hold: bool = False  # a person deals, whose clock is running
    is_held: bool = False
    awaited: tuple[int, ...] = ()  # users
    ruling_gm: int | None = None  # the user who ruled in place of a referee
    billing: Billing | None = None  # what it is part of, if that is what it is played for
    lineup: int = 0
    can_play_again: bool = False
    is_full: bool = False
    takes_bets: bool = False
    comeback: int | None = None  # the seat that won from well behind
    former_dealer: Person | None = None  # whose shift ended during it; only a story looks them up
    # What the use case has to say besides.
    notice: Fact | None = None  # privately, to whoever acted

    @property
    def number(self) -> int:
        return self.subject.number

    @property
    def title(self) -> str:
        return f"{self.game.title} #{self.number}"

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def staff(self) -> tuple[int, ...]:
        found = self.dealer.user_id, self.bank.person.user_id if self.bank else None
        return tuple(filter(None, found)) if self.is_open and self.game.has_tables else ()

    @property
    def awaits_opponent(self) -> bool:
        """Whether a member was challenged, and has not sat down."""
        return seating.Action.DECLINE in self.actions

    def at(self, seat: int) -> list[Place]:
        return [place for place in self.players if place.seat == seat]


def dealer_of(transaction: Transaction, tavern: Tavern | None = None) -> Person:
    """The bot, as a dealer. A tavern's own never wears the face of the server's."""
    server = transaction.server
    own = tavern if tavern and (tavern.dealer_name or tavern.dealer_portrait) else server
    name = own.dealer_name or server.dealer_name or DEFAULT_DEALER_NAME
    return Person(name, portrait=own.dealer_portrait)


def dealer_here(transaction: Transaction) -> Person:
    return dealer_of(transaction, tavern_in(transaction, transaction.channel_id))


def house_beside_a_dealer(transaction: Transaction, tavern: Tavern | None) -> Person:
    """The house as a player, named so as not to be taken for the person who deals."""
    house = dealer_of(transaction, tavern)
    return replace(house, name="The house") if house.name == DEFAULT_DEALER_NAME else house


def name_among(person: Person, others: Iterable[Person]) -> str | Fact:
    """Name somebody in a fact, with their member if one of the others shares the name."""
    key = name_key(person.name)
    is_shared = any(each != person and name_key(each.name) == key for each in others)
    if is_shared and person.user_id:
        return Fact("namesake", name=person.name, user=person.user_id)
    return person.name


def _public_moves(match: Match, seat: int) -> tuple[str, ...]:
    moves = match.game.moves(match.state, seat)
    if match.game.has_secret_moves and seat != DEALER:
        return tuple(move for move in moves if move in AT_ANY_TIME)
    return moves


def _ruling_gm(match: Match) -> int | None:
    if not match.game.has_referee:
        return None
    transaction, row = match.transaction, match.row
    for step in match.journal:
        if step.seat == DEALER and step.member_id not in (None, row.referee_id):
            return MEMBERS.one(transaction, step.member_id).user_id
    return None


def view_of(match: Match) -> MatchView:
    row, transaction = match.row, match.transaction
    house = (house_beside_a_dealer if match.dealer else dealer_of)(transaction, match.tavern)

    def person(wager: Wager) -> Person:
        if wager.character_id:
            return match.people[wager.character_id]
        return Person(match.tavern.name) if match.tavern and wager.role == Role.BANK else house

    def place(wager: Wager) -> Place:
        return Place(
            person=person(wager),
            seat=wager.seat,
            stake=wager.stake,
            is_house=wager.character_id is None,
            result=wager.result,
            returned=wager.returned,
            balance_after=None if person(wager).hidden else wager.balance_after,
            placed_by=wager.member_id,
            bet=wager.bet,
            run_before=wager.run_before,
        )

    view = MatchView(
        subject=match.subject,
        channel_id=row.channel_id,
        game=match.game,
        status=Status(row.status),
        currency=match.transaction.currency,
        caption=row.caption,
        remark=from_json(row.remark) if row.remark else None,
        players=tuple(map(place, match.players)),
        crowd=tuple(map(place, match.crowd)),
        dealer=match.dealer or house,
        opponent=match.opponent,
        bank=place(held) if (held := match.bank_wager) else None,
        tavern=match.tavern,
        prompt=row.prompt,
        deadline=match.timer.due_at if match.timer else None,
    )
    if not match.is_readable:
        return view
    view.terms, view.rules = match.terms, match.rules
    view.stakes = wagering_of(match.game).stakes(match)
    view.billing = match.parent.billing(match)
    view.timed_out = tuple(sorted(match.misses))
    view.is_full, view.takes_bets = match.is_full, seating.takes_bets(match)
    if match.state is not None:
        view.view = match.game.view(match.state, None)
    if match.is_open:
        view.awaited, view.lineup = seating.awaited(match), match.lineup
        view.is_held = row.held_prompt == row.prompt
        view.can_hold = row.held_prompt is None and match.parent.awaits_dealer(match)
    else:
        view.can_play_again, view.ruling_gm = seating.can_play_again(match), _ruling_gm(match)
    if row.status == Status.FINISHED:
        view.comeback = match.game.comeback(match.state)
    if row.status == Status.LOBBY:
        view.actions = seating.actions(match)
    if row.status == Status.PLAYING:
        every_seat = (*range(match.seats_taken), DEALER)
        seats = [seat for seat in every_seat if match.users_at(seat) or match.is_attended(seat)]
        view.moves = {seat: _public_moves(match, seat) for seat in seats}
        view.on_turn = match.on_turn()
        view.away = tuple(seat for seat in seats if match.is_away(seat))
    return view


def view_match(transaction: Transaction, number: int) -> MatchView:
    return view_of(Match.load(transaction, number))


def board_of(transaction: Transaction, number: int) -> Board:
    """The board that shows the match: its own, or its parent's."""
    match = Match.load(transaction, number)
    if match.board is None:
        return subjects.board_of(transaction, match.shown_on)
    return Board(match.board, view_of(match))


def staked(places: Iterable[Place]) -> int:
    return sum(place.stake for place in places)
