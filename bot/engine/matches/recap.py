"""A channel's last hours, summed up. Characters are given by id, and `None` is the house."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.core.transaction import Transaction
from bot.engine.matches import snapshot
from bot.engine.matches.view import dealer_of
from bot.errors import Refusal
from bot.facts import Fact
from bot.games import stored_game
from bot.games.game import DEALER, AnyGame, Finish, Outcome
from bot.games.unknown import UnknownGame
from bot.money import Currency
from bot.store import ledger
from bot.store.queries import cuts
from bot.store.queries.people import people
from bot.store.queries.recaps import Played, Result, last_played_at, played_since
from bot.store.queries.tournaments import finished_since
from bot.store.records.matches import Role
from bot.store.records.people import Person
from bot.store.records.taverns import TAVERNS
from bot.store.records.tournaments import ENTRANTS

USUAL_HOURS = 6
MOST_HOURS = 168
SHORTEST_STREAK = 2

Cast = dict[int, Person]


class Win(NamedTuple):
    winners: list[int]  # all who made that much from that match
    gain: int
    game: str
    number: int
    caption: str | None
    from_the_crowd: bool


class Streak(NamedTuple):
    holders: list[int]
    wins: int


class Closest(NamedTuple):
    side: list[int | None]
    rivals: list[int | None]
    rival_is_bank: bool
    outcome: Outcome  # for `side`
    game: str
    number: int
    how: Fact


class Crowning(NamedTuple):
    champion: int
    tournament: str
    entrants: int
    prize: int


@dataclass(frozen=True)
class Recap:
    hours: int
    until: float
    last_played_at: float | None
    currency: Currency
    house_dealer: str
    tavern: str | None  # whose till took the house's place
    cast: Cast  # without the forgotten, to whom nothing below refers
    games: Counter[str]
    game_by_name: dict[str, AnyGame]
    guests: int  # characters who played or backed
    dealt: Counter[int | None]
    banked: Counter[int]
    biggest_win: Win | None
    longest_streak: Streak | None
    closest: Closest | None
    gains: Counter[int]  # of each character with a stake, as player, backer or bank, or with a cut
    house_gain: int
    crownings: list[Crowning]


def recap_of(transaction: Transaction, channel_id: int, hours: int) -> Recap:
    """Sum up a channel's last hours. A busy one has many rows, so use `Engine.scan`."""
    if not 1 <= hours <= MOST_HOURS:
        raise Refusal("hours_out_of_range", most=MOST_HOURS, usual=USUAL_HOURS)
    return recap_since(transaction, channel_id, transaction.now - hours * 3600)


def recap_since(transaction: Transaction, channel_id: int, since: float) -> Recap:
    played = played_since(transaction, channel_id, since)
    results = [result for match in played for result in match.results if result.character_id]
    staff = {each for match in played for each in (match.dealer_id, match.bank_id)}
    from_cuts = _from_cuts(transaction, channel_id, since)
    crownings, from_prizes = _tournaments(transaction, channel_id, since)
    everybody = people(
        transaction, {*staff, *from_cuts, *from_prizes, *(each.character_id for each in results)}
    )
    cast = {number: person for number, person in everybody.items() if person.user_id}
    gains = Counter({number: from_cuts[number] for number in cast if number in from_cuts})
    gains.update({each: gain for each, gain in from_prizes.items() if gain and each in cast})
    for result in results:
        if result.character_id in cast and (result.stake or result.gain):
            gains[result.character_id] += result.gain
    numbers = {match.tavern for match in played}
    number = None if len(numbers) != 1 else numbers.pop()  # or else "the house" stands for them all
    tavern = TAVERNS.one(transaction, number) if number else None
    games = {match.game: stored_game(match.game, match.definition) for match in played}
    return Recap(
        hours=round((transaction.now - since) / 3600),
        until=transaction.now,
        last_played_at=last_played_at(transaction, channel_id),
        currency=transaction.currency,
        house_dealer=dealer_of(transaction, tavern).name,
        tavern=tavern.name if tavern else None,
        cast=cast,
        games=Counter(match.game for match in played),
        game_by_name=games,
        guests=len({result.character_id for result in results if result.role != Role.BANK}),
        dealt=Counter(
            match.dealer_id
            for match in played
            if (match.dealer_id is None or match.dealer_id in cast)
            and not games[match.game].has_referee
        ),
        banked=Counter(match.bank_id for match in played if match.bank_id in cast),
        biggest_win=_biggest_win(played, cast),
        longest_streak=_longest_streak(results, cast),
        closest=_closest(played, cast),
        gains=gains,
        house_gain=from_cuts[None] - sum(result.gain for result in results),
        crownings=[each for each in crownings if each.champion in cast],
    )


def recap_of_last_play(transaction: Transaction, channel_id: int) -> Recap:
    """Look back to the channel's last match, and the usual hours before it."""
    quiet = transaction.now - (last_played_at(transaction, channel_id) or transaction.now)
    hours = USUAL_HOURS + math.ceil(max(quiet, 0) / 3600)
    return recap_of(transaction, channel_id, min(hours, MOST_HOURS))


def _tournaments(
    transaction: Transaction, channel_id: int, since: float
) -> tuple[list[Crowning], Counter[int]]:
    """Those that have ended here, and what each entrant made from them."""
    crownings, gains = [], Counter[int]()
    for row in finished_since(transaction, channel_id, since):
        entrants = ENTRANTS.where(transaction, tournament=row.number, has_left=False)
        gains.update({each.character_id: each.prize - each.fee for each in entrants})
        champion = next(each for each in entrants if each.position == row.champion)
        crownings.append(Crowning(champion.character_id, row.name, len(entrants), champion.prize))
    return crownings, gains


def _from_cuts(transaction: Transaction, channel_id: int, since: float) -> Counter[int | None]:
    gains: Counter[int | None] = Counter()
    for cut in cuts.paid_since(transaction, channel_id, since):
        if cut.amount:
            gains[ledger.character_of(cut.payee)] += cut.amount
            gains[ledger.character_of(cut.payer)] -= cut.amount
    return gains


def _biggest_win(played: list[Played], cast: Cast) -> Win | None:
    """Find the largest gain from one match. Of equal ones, the first stands."""
    best = None
    for match in played:
        for character_id, role, _, _, _, gain in match.results:
            if character_id not in cast or role == Role.BANK or gain <= 0:
                continue
            where = match.game, match.number, match.caption
            win = Win([character_id], gain, *where, role == Role.CROWD)
            if best is None or gain > best.gain:
                best = win
            elif win._replace(winners=best.winners) == best:
                best.winners.append(character_id)
    return best


def _longest_streak(results: list[Result], cast: Cast) -> Streak | None:
    running: Counter[int] = Counter()
    longest: Counter[int] = Counter()
    for character_id, role, _, outcome, _, _ in results:
        if character_id in cast and role == Role.PLAYER:
            running[character_id] = running[character_id] + 1 if outcome == Outcome.WON else 0
            longest[character_id] = max(longest[character_id], running[character_id])
    wins = max(longest.values(), default=0)
    holders = [character_id for character_id in longest if longest[character_id] == wins]
    return Streak(holders, wins) if wins >= SHORTEST_STREAK else None


def _closest(played: list[Played], cast: Cast) -> Closest | None:
    """Find the closest finish. Of equal ones, that with most at stake is taken."""
    finishes = [(finish, match) for match in played if (finish := _finish(match))]
    finishes.sort(key=lambda pair: (pair[0].gap, -sum(each.stake for each in _players(pair[1]))))
    for finish, match in finishes:
        ours = [each for each in _players(match) if each.seat in finish.seats]
        side = [each.character_id for each in ours]
        rivals = [each.character_id for each in _players(match) if each.seat in finish.rivals]
        is_bank = DEALER in finish.rivals
        rivals += [match.bank_id] if is_bank else []
        if all(each is None or each in cast for each in (*side, *rivals)):
            outcome = Outcome(ours[0].outcome)
            return Closest(side, rivals, is_bank, outcome, match.game, match.number, finish.how)
    return None


def _players(match: Played) -> list[Result]:
    return [result for result in match.results if result.role == Role.PLAYER]


def _finish(match: Played) -> Finish | None:
    """How close the match was, or `None` if its snapshot cannot be read."""
    game = stored_game(match.game, match.definition)
    if isinstance(game, UnknownGame) or match.state is None or match.format != snapshot.FORMAT:
        return None
    try:
        state = snapshot.load(game.state_type, match.state)
        return game.finish(state) if game.outcomes(state) else None
    except (ValueError, LookupError):
        return None
