"""A tournament as the parent of its bouts."""

from collections import Counter

from bot.engine.core import outbox
from bot.engine.core.transaction import Transaction
from bot.engine.matches import progress
from bot.engine.matches.match import Match
from bot.engine.matches.parent import Billing, Parent, Voiding
from bot.engine.people.members import find_member
from bot.engine.tournaments import pot, running
from bot.engine.tournaments.knockout import Knockout, check_is_no_official
from bot.errors import Refusal
from bot.facts import Fact, from_json
from bot.games import bracket
from bot.games.game import Outcome
from bot.store.queries.tournaments import bouts_ended_like
from bot.store.records.matches import MATCHES, Status
from bot.store.records.tournaments import BOUTS, TOURNAMENTS, Bout

MOST_TIES = 10  # a card can be written that always ties


def _find(match: Match) -> tuple[Knockout, Bout | None]:
    assert match.row.parent_number is not None
    knockout = Knockout.load(match.transaction, match.row.parent_number)
    is_live = knockout.row.status != Status.CANCELLED
    return knockout, knockout.bout_of(match.row.number) if is_live else None


def _decide(knockout: Knockout, bout: Bout, match: Match) -> None:
    """Note who won. After too many ties, whoever was drawn first goes through."""
    sides = [knockout.entrant_of(wager.member_id) for wager in match.players]
    winners = [
        it for it, wager in zip(sides, match.players, strict=True) if wager.result == Outcome.WON
    ]
    bout.ties += not winners
    if winners or bout.ties >= MOST_TIES:
        bout.winner = min(filter(None, winners or sides), key=lambda each: each.drawn or 0).position
    BOUTS.update(knockout.transaction, bout)


def _why_not_play_again(knockout: Knockout, match: Match) -> Fact | None:
    """Why the refund of this bout ends its tournament, if it does."""
    remark = from_json(match.row.remark)
    if remark.kind in ("nobody_ruled", "lobby_expired"):
        return Fact("bout_undecided")
    if remark.kind != "bot_gave_up":
        return None
    # If the fault is in the game, every replay would meet it too.
    failures = bouts_ended_like(knockout.transaction, match.row)
    return remark if failures > len(knockout.entrants) else None


class Bouts(Parent):
    seats_players = True

    def match_ended(self, transaction: Transaction, number: int) -> None:
        match = Match.load(transaction, number)
        knockout, bout = _find(match)
        if bout is None:
            return
        if match.row.status == Status.FINISHED:
            _decide(knockout, bout, match)
        elif knockout.is_playing and (why := _why_not_play_again(knockout, match)):
            running.call_off(knockout, why)
        transaction.before_commit(running.keep_going, knockout.row.number)

    def voiding(self, match: Match) -> Voiding:
        knockout, bout = _find(match)
        if bout is None or not (match.is_open or bout.winner is not None):
            return Voiding(Counter(), [])
        later = filter(None, map(knockout.bouts.get, reversed(bracket.bouts_after(bout.number))))
        rows = [MATCHES.one(match.transaction, each.match_number) for each in later]
        for row in rows:
            is_decisive = (it := knockout.bout_of(row.number)) and it.winner is not None
            if row.status == Status.PLAYING or is_decisive:
                raise Refusal("void_later_bout_first", match=row.number)
        effects = [Fact("bout_is_played_again", name=knockout.row.name)]
        effects += [
            Fact("next_bout_goes", match=it.number) for it in rows if it.status == Status.LOBBY
        ]
        if knockout.is_playing:
            return Voiding(Counter(), effects)
        return Voiding(pot.gains(knockout), [*effects, Fact("prizes_go_back")])

    def match_voided(self, transaction: Transaction, number: int) -> None:
        knockout, bout = _find(Match.load(transaction, number))
        if bout is None:
            return
        if bout.winner is not None and not knockout.is_playing:
            pot.strike_out_prizes(knockout, number)
            undone = Fact("crown_was_voided", name=knockout.row.name)
            outbox.notice(transaction, knockout.row.channel_id, [undone])
            knockout.row.status = Status.PLAYING.value
            TOURNAMENTS.update(transaction, knockout.row)
        bout.winner = None
        # Whoever comes through next time has not tied with anybody yet.
        onward = map(knockout.bouts.get, bracket.bouts_after(bout.number))
        for each in filter(None, [bout, *onward]):
            each.ties = 0
            BOUTS.update(transaction, each)
        transaction.before_commit(running.keep_going, knockout.row.number)

    def lobby_ran_out(self, match: Match) -> bool:
        if not match.game.has_referee:
            progress.begin(match)
        return not match.game.has_referee

    def billing(self, match: Match) -> Billing | None:
        transaction, number = match.transaction, match.row.parent_number
        row = TOURNAMENTS.one(transaction, number)
        found = BOUTS.where(transaction, tournament=number, match_number=match.row.number)
        return Billing(row.name, bracket.round_of(found[0].number) if found else None)

    def check_may_back(self, match: Match, user_id: int) -> None:
        row = TOURNAMENTS.one(match.transaction, match.row.parent_number)
        check_is_no_official(match.transaction, row, user_id, Refusal("officials_cannot_back"))

    def why_not_rule(self, match: Match, user_id: int) -> Refusal | None:
        member = find_member(match.transaction, user_id)
        return (
            Refusal("entrant_cannot_rule")
            if member and _find(match)[0].entrant_of(member.id)
            else None
        )
