"""A tournament as loaded for one transaction."""

from bot.engine.core.transaction import Actor, Transaction
from bot.engine.people.members import once_forgotten
from bot.errors import Refusal
from bot.games import stored_game
from bot.games.bracket import Bracket
from bot.store.records.matches import OPEN, Status
from bot.store.records.people import MEMBERS
from bot.store.records.tournaments import BOUTS, ENTRANTS, TOURNAMENTS, Bout, Entrant, Tournament


class Knockout:
    """Whoever changes its records stores them."""

    def __init__(self, transaction: Transaction, row: Tournament) -> None:
        self.transaction, self.row = transaction, row
        self.game = stored_game(row.game, row.definition)
        entrants = ENTRANTS.where(transaction, tournament=row.number, has_left=False)
        self.entrants = {each.position: each for each in entrants}
        self.bouts = {each.number: each for each in BOUTS.where(transaction, tournament=row.number)}

    @classmethod
    def load(cls, transaction: Transaction, number: int) -> "Knockout":
        if (row := TOURNAMENTS.numbered(transaction, number)) is None:
            raise Refusal("tournament_is_over")
        return cls(transaction, row)

    @classmethod
    def load_open(cls, transaction: Transaction, actor: Actor, number: int) -> "Knockout":
        """Load it for a member to act on, or refuse if it is over or elsewhere."""
        knockout = cls.load(transaction, number)
        if knockout.row.status not in OPEN:
            raise Refusal("tournament_is_over")
        if actor.channel_id != knockout.row.channel_id:
            raise Refusal("tournament_is_elsewhere")
        return knockout

    @property
    def has_started(self) -> bool:
        return self.row.dice != "[]"

    @property
    def is_playing(self) -> bool:
        return self.row.status == Status.PLAYING

    @property
    def bracket(self) -> Bracket:
        """The bracket as its records now have it. Only for one that has started."""
        entrants = self.entrants.values()
        drawn = sorted((each.drawn, each.position) for each in entrants)
        gone = sorted((it.withdrew, it.position) for it in entrants if it.withdrew is not None)
        results = {it.number: it.winner for it in self.bouts.values() if it.winner is not None}
        return Bracket([who for _, who in drawn], results, [who for _, who in gone])

    @property
    def whole_pot(self) -> int:
        return self.row.prize + sum(each.fee for each in self.entrants.values())

    def entrant_of(self, member_id: int | None) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.member_id == member_id), None)

    def is_still_in(self, entrant: Entrant) -> bool:
        return not self.has_started or self.bracket.is_still_in(entrant.position)

    def bout_of(self, match_number: int) -> Bout | None:
        """The bout that this match is for, unless it has been played again since."""
        return next((it for it in self.bouts.values() if it.match_number == match_number), None)


def check_is_no_official(
    transaction: Transaction, row: Tournament, user_id: int, refusal: Refusal
) -> None:
    """Refuse its organiser and its referee, even if they have been forgotten and have come back.

    Nothing leads from an erased member to their user, so any who was forgotten may be that one.
    """
    ids = filter(None, (row.organiser_id, row.referee_id))
    officials = [MEMBERS.one(transaction, each).user_id for each in ids]
    if user_id in officials:
        raise refusal
    if None in officials and once_forgotten(transaction, user_id):
        raise Refusal("may_be_an_official")
