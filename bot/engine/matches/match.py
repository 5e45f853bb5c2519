"""A match as loaded for one transaction."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from bot.dice import stream
from bot.engine.core import timers
from bot.engine.core.transaction import Transaction
from bot.engine.matches import snapshot
from bot.engine.matches.parent import parent_of
from bot.engine.matches.snapshot import Terms
from bot.errors import Refusal
from bot.facts import Fact, to_json
from bot.games import stored_game
from bot.games.game import DEALER, Setup
from bot.games.unknown import UnknownGame
from bot.settings.house_rules import HouseRules
from bot.store import ledger
from bot.store.queries.people import people
from bot.store.records.matches import (
    JOURNAL,
    MATCHES,
    MISSES_UNTIL_AWAY,
    OPEN,
    WAGERS,
    MatchRow,
    Role,
    Status,
    Step,
    Wager,
)
from bot.store.records.people import MEMBERS, Person
from bot.store.records.subjects import BOARDS, CLOCK, MATCH, BoardRow, Subject, Timer
from bot.store.records.taverns import TAVERNS

_CLOSED = {
    Status.FINISHED: "match_finished",
    Status.CANCELLED: "match_cancelled",
    Status.VOID: "match_void",
}


class Match:
    """Use cases change this in memory, then `save` it, and the mina that it moved, at once."""

    terms: Terms
    rules: Any
    options: Any
    state: Any
    misses: dict[int, int]

    def __init__(
        self, transaction: Transaction, row: MatchRow, wagers: list[Wager], cast: dict[int, Person]
    ) -> None:
        self.transaction = transaction
        self.row = row
        self.game = stored_game(row.game, row.definition)
        self.subject = Subject(row.server_id, MATCH, row.number)
        self.parent = parent_of(transaction, row)
        self.tavern = TAVERNS.one(transaction, row.tavern) if row.tavern else None
        self.wagers = wagers
        self.timer: Timer | None = None
        self.board: BoardRow | None = None  # once saved, unless its parent shows it
        self.people = cast
        self.referee: Person | None = None
        self.new_steps: list[Step] = []
        self.new_transfers: list[ledger.Transfer] = []
        self.actor_id: int | None = None  # the member who is changing it; None for a clock
        self.stored_status: str | None = None  # None until it is first saved
        self._stored_timer: Timer | None = None
        self._stored_wagers = self._wagers_as_they_are()
        self._turn: tuple[Any, tuple[int, ...]] = (None, ())  # asked for often, of the same state
        self.is_readable = not isinstance(self.game, UnknownGame) and self._read_snapshot()

    @classmethod
    def load(cls, transaction: Transaction, number: int) -> "Match":
        """Load it whatever its status. If its snapshot is damaged, its wagers are still good."""
        row = MATCHES.numbered(transaction, number)
        if row is None:
            raise Refusal("no_such_match", match=number)
        wagers = WAGERS.where(transaction, match_number=number)
        cast = [
            row.dealer_id,
            row.opponent_id,
            row.bank_id,
            *(each.character_id for each in wagers),
        ]
        match = cls(transaction, row, wagers, people(transaction, cast))
        match.stored_status = row.status
        if row.referee_id and row.referee_name:
            user_id = MEMBERS.one(transaction, row.referee_id).user_id
            match.referee = Person(row.referee_name, user_id, row.referee_id)
        match.board = None if match.parent.shows_matches else BOARDS.one(transaction, MATCH, number)
        if match.is_open:
            match.timer = match._stored_timer = timers.timer_of(transaction, match.subject, CLOCK)
        return match

    @classmethod
    def load_open(
        cls, transaction: Transaction, number: int, user_id: int, *, anywhere: bool = False
    ) -> "Match":
        """Load it for that user to act on, or refuse if it is elsewhere, over or damaged."""
        match = cls.load(transaction, number)
        present = (each.member_id for each in match.everybody if each.user_id == user_id)
        match.actor_id = next(present, None)
        is_here = transaction.channel_id in (None, match.row.channel_id)
        if not (is_here or anywhere or match.actor_id):
            raise Refusal("match_is_elsewhere", match=number)
        if not match.is_open and (refusal := match.parent.refuse_late_press()):
            raise refusal
        if not match.is_open:
            raise Refusal(_CLOSED[Status(match.row.status)], match=number, game=match.game.name)
        if not match.is_readable:
            raise Refusal("match_damaged", match=number)
        return match

    def _read_snapshot(self) -> bool:
        row = self.row
        try:
            self.terms = snapshot.load_terms(Terms, row.terms)
            self.rules = snapshot.load_terms(self.game.rules_type, row.rules)
            self.options = snapshot.load_terms(self.game.options_type, row.options)
            self.state = snapshot.load(self.game.state_type, row.state) if row.state else None
            self.misses = {} if row.misses == "{}" else snapshot.load(dict[int, int], row.misses)
            self.on_turn()
        except (ValueError, LookupError):
            return False
        return row.format == snapshot.FORMAT and (row.status != Status.PLAYING or bool(self.state))

    def save(self) -> None:
        row, transaction = self.row, self.transaction
        balances = transaction.post(self.new_transfers, self.actor_id, match_number=row.number)
        for wager in self.wagers:
            if wager.character_id and wager.result and wager.balance_after is None:
                wager.balance_after = balances[wager.account]
        if self.is_readable:
            row.state = snapshot.dump(self.state) if self.state else None
            row.misses = snapshot.dump(self.misses) if self.misses else "{}"
        (MATCHES.update if self.stored_status else MATCHES.add)(transaction, row)
        self._save_wagers()
        JOURNAL.add(transaction, *self.new_steps)
        vars(self).pop("journal", None)
        if self.timer is None and self._stored_timer:
            timers.clear_timer(transaction, self.subject, CLOCK)
        elif self.timer and self.timer != self._stored_timer:
            timers.set_timers(transaction, self.timer)
        self.stored_status, self._stored_timer = row.status, self.timer
        self.new_steps, self.new_transfers = [], []

    def _save_wagers(self) -> None:
        gone, new, changed = dict(self._stored_wagers), [], []
        for wager in self.wagers:
            stored = gone.pop(wager.position, None)
            if stored is None:
                new.append(wager)
            elif stored != vars(wager):
                changed.append(wager)
        for position in gone:
            WAGERS.delete(self.transaction, match_number=self.row.number, position=position)
        WAGERS.add(self.transaction, *new)
        WAGERS.update(self.transaction, *changed)
        self._stored_wagers = self._wagers_as_they_are()

    def _wagers_as_they_are(self) -> dict[int, dict[str, Any]]:
        return {wager.position: vars(wager).copy() for wager in self.wagers}

    @cached_property
    def journal(self) -> list[Step]:
        """The steps that have been saved."""
        return JOURNAL.where(self.transaction, match_number=self.row.number)

    @property
    def is_open(self) -> bool:
        return self.row.status in OPEN

    @property
    def shown_on(self) -> Subject:
        """The subject whose board shows it."""
        return self.row.parent if self.row.parent and self.parent.shows_matches else self.subject

    @property
    def players(self) -> list[Wager]:
        return [wager for wager in self.wagers if wager.role == Role.PLAYER]

    @property
    def crowd(self) -> list[Wager]:
        return [wager for wager in self.wagers if wager.role == Role.CROWD]

    @property
    def bank_wager(self) -> Wager | None:
        return next((wager for wager in self.wagers if wager.role == Role.BANK), None)

    @property
    def is_full(self) -> bool:
        return len(self.players) == self.terms.seats * self.terms.team_size

    @property
    def lineup(self) -> int:
        """A number for who is seated. It changes with any seat, since no position is used twice."""
        positions = [wager.position for wager in self.players]
        return max(positions, default=0) * 100 + len(positions)

    @property
    def seats_taken(self) -> int:
        return len({wager.seat for wager in self.players})

    @property
    def house_seat(self) -> int | None:
        return next((wager.seat for wager in self.players if wager.character_id is None), None)

    @property
    def dealer(self) -> Person | None:
        """The person in the dealer's seat, if there is one."""
        return self.people[self.row.dealer_id] if self.row.dealer_id else self.referee

    @property
    def everybody(self) -> list[Person]:
        return [*self.people.values(), *filter(None, [self.referee])]

    @property
    def opponent(self) -> Person | None:
        return self.people[self.row.opponent_id] if self.row.opponent_id else None

    @property
    def bank(self) -> Person | None:
        """The character who banks it, if the house does not."""
        return self.people[self.row.bank_id] if self.row.bank_id else None

    @property
    def house_account(self) -> str:
        """That of the house, or of the till that takes its place."""
        return self.tavern.till if self.tavern else ledger.HOUSE

    @property
    def house_rules(self) -> HouseRules:
        """As they are now where it began. Its own terms are frozen."""
        return self.transaction.rules_in(self.tavern)

    def user_of(self, wager: Wager) -> int | None:
        return self.people[wager.character_id].user_id if wager.character_id else None

    def wager_of(self, user_id: int) -> Wager | None:
        return next(
            (each for each in (*self.players, *self.crowd) if self.user_of(each) == user_id), None
        )

    def users_at(self, seat: int) -> list[int]:
        if seat == DEALER:
            dealer = self.dealer
            return [dealer.user_id] if dealer and dealer.user_id else []
        users = [self.user_of(wager) for wager in self.players if wager.seat == seat]
        return [user for user in users if user is not None]

    def first_state(self) -> Any:
        def secret(label: str) -> int:
            return int.from_bytes(stream.keyed_hash(self.row.seed, label)[:4], "big")

        bets = tuple(wager.bet for wager in self.players)
        setup = Setup(self.seats_taken, self.house_seat, self.terms.max_stake == 0, secret, bets)
        return self.game.start(self.rules, self.options, setup)

    def on_turn(self) -> tuple[int, ...]:
        if self.row.status != Status.PLAYING or self.state is None:
            return ()
        if self._turn[0] is not self.state:
            self._turn = self.state, self.game.on_turn(self.state, self.seats_taken)
        return self._turn[1]

    def is_away(self, seat: int) -> bool:
        return self.misses.get(seat, 0) >= MISSES_UNTIL_AWAY

    def is_attended(self, seat: int) -> bool:
        """Whether to wait for a person to play this seat. Any GM may come to a referee's."""
        if seat == DEALER and self.game.has_referee:
            return True
        return bool(self.users_at(seat)) and not self.is_away(seat)

    def set_clock(self, seconds: float, *, remind: bool = False) -> None:
        now = self.transaction.now
        remind_at = now + seconds / 2 if remind else None
        self.timer = Timer(*self.subject, CLOCK, now + seconds, remind_at, seconds)

    def remind_in(self, seconds: float) -> None:
        assert self.timer is not None
        self.timer = replace(self.timer, remind_at=self.transaction.now + seconds)

    def close_gaps(self) -> None:
        """Move up the seats behind a player who has left, since they go in order of joining."""
        for seat, wager in enumerate(self.players):
            wager.seat = seat

    def remark(self, fact: Fact | None) -> None:
        self.row.remark = to_json(fact) if fact else ""

    def close(self, status: Status) -> None:
        self.row.status = status.value
        self.timer = None
