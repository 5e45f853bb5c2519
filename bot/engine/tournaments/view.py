"""What everybody may see of a tournament."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.dice.receipt import Receipt
from bot.dice.stream import commitment
from bot.engine.core.changes import Board
from bot.engine.core.transaction import Transaction
from bot.engine.tournaments.knockout import Knockout
from bot.errors import Refusal
from bot.facts import Fact, from_json
from bot.games.bracket import FEWEST_ENTRANTS, Bracket
from bot.games.game import AnyGame
from bot.money import Currency
from bot.store.queries.people import people
from bot.store.records.matches import OPEN, Status
from bot.store.records.people import MEMBERS, Person
from bot.store.records.subjects import BOARDS, CLOCK, TIMERS, TOURNAMENT, BoardRow
from bot.text import plain


@dataclass(frozen=True)
class TournamentView:
    """Entrants are known by their positions, here and in the bracket."""

    number: int
    name: str  # as typed
    game: AnyGame
    status: Status
    remark: Fact | None  # why it was called off
    currency: Currency
    organiser: Person
    referee: Person | None
    seats: int
    fee: int
    prize: int  # the organiser's
    pot: int
    split: str
    by_post: bool
    entrants: dict[int, Person]  # in the order of entering
    bracket: Bracket | None  # None before the start
    matches: dict[int, int]  # the latest match of each bout that has had one
    prizes: dict[int, int]  # once it has finished, from the champion's down
    deadline: float | None  # for starting it

    @property
    def title(self) -> str:
        return plain(self.name)

    @property
    def prompt(self) -> int:
        return int(self.bracket is not None)

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def can_start(self) -> bool:
        return self.status == Status.LOBBY and len(self.entrants) >= FEWEST_ENTRANTS

    @property
    def awaited(self) -> tuple[int, ...]:
        return (self.organiser.user_id,) if self.can_start and self.organiser.user_id else ()

    @property
    def staff(self) -> tuple[int, ...]:
        return ()


def view_of(knockout: Knockout) -> TournamentView:
    transaction, row, entrants = knockout.transaction, knockout.row, knockout.entrants
    cast = people(transaction, [row.sponsor_id, *(it.character_id for it in entrants.values())])
    sponsor, referee = cast[row.sponsor_id], None
    organiser = MEMBERS.one(transaction, row.organiser_id)
    if row.referee_id and row.referee_name:
        referee = Person(
            row.referee_name, MEMBERS.one(transaction, row.referee_id).user_id, row.referee_id
        )
    timer = TIMERS.get(transaction, TOURNAMENT, row.number, CLOCK)
    bracket = knockout.bracket if knockout.has_started else None
    paid = [each for each in entrants.values() if each.paid_at is not None]
    paid.sort(key=lambda each: bracket.places[each.position] if bracket else 0)
    return TournamentView(
        number=row.number,
        name=row.name,
        game=knockout.game,
        status=Status(row.status),
        remark=from_json(row.remark) if row.remark else None,
        currency=transaction.currency,
        organiser=Person(sponsor.name, organiser.user_id, organiser.id),
        referee=referee,
        seats=row.seats,
        fee=row.fee,
        prize=row.prize,
        pot=knockout.whole_pot,
        split=row.split,
        by_post=row.by_post,
        entrants={position: cast[each.character_id] for position, each in entrants.items()},
        bracket=bracket,
        matches={number: bout.match_number for number, bout in knockout.bouts.items()},
        prizes={each.position: each.prize for each in paid},
        deadline=timer.due_at if timer else None,
    )


def board_for(knockout: Knockout) -> Board:
    row = knockout.row
    stored = BOARDS.get(knockout.transaction, TOURNAMENT, row.number)
    return Board(stored or BoardRow(*row.subject, row.channel_id), view_of(knockout))


def board_of_tournament(transaction: Transaction, number: int) -> Board:
    return board_for(Knockout.load(transaction, number))


class Draw(NamedTuple):
    tournament: TournamentView
    commitment: str
    receipt: Receipt | None  # None until it has been made


def draw_of(transaction: Transaction, number: int) -> Draw:
    """The proof of the draw, for anybody in the tournament's channel."""
    knockout = Knockout.load(transaction, number)
    row, receipt = knockout.row, None
    if transaction.channel_id != row.channel_id:
        raise Refusal("tournament_is_elsewhere")
    if knockout.has_started:
        dice = [(sides, face) for sides, face in json.loads(row.dice)]
        receipt = Receipt.sealed(TOURNAMENT, row.number, row.seed, (), dice)
    return Draw(view_of(knockout), commitment(row.seed), receipt)
