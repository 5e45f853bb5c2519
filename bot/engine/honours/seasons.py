"""Closing a season under a name, and the two titles that its leaders earn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.core import outbox
from bot.engine.core.confirmations import Plan, Question
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import log
from bot.errors import Refusal
from bot.facts import Fact
from bot.store.queries import standings, titles
from bot.store.queries.people import people
from bot.store.records.honours import (
    MOST_WINNINGS,
    MOST_WINS,
    OVERALL,
    SEASONS,
    STANDINGS,
    TITLES,
    Season,
    Title,
)
from bot.store.records.money import Entry
from bot.store.records.people import Person
from bot.store.records.servers import SERVERS
from bot.text import limited
from bot.text.names import find_by_name, name_key

LONGEST_SEASON_NAME = 32
MOST_NAMED = 5  # of those who share a title
_TITLES = (MOST_WINS, MOST_WINNINGS)


class Leaders(NamedTuple):
    """Those who share one of a season's titles."""

    title: str  # MOST_WINS or MOST_WINNINGS
    named: list[Person]  # the first few
    in_all: int
    figure: int  # their wins, or their winnings


@dataclass(frozen=True)
class Summary(Plan):
    number: int
    name: str
    leaders: list[Leaders]  # for each title that anybody has earned

    @property
    def parts(self) -> Iterable[object]:
        """Without the figures, or every round played meanwhile would hold up the Confirm."""
        return [self.number, *((each.title, each.named, each.in_all) for each in self.leaders)]


def names(transaction: Transaction) -> list[str]:
    """The closed seasons' names, newest first."""
    return [season.name for season in reversed(SEASONS.where(transaction))]


def named(transaction: Transaction, typed: str) -> Season:
    if season := find_by_name(typed, SEASONS.where(transaction), lambda each: each.name):
        return season
    if known := names(transaction):
        raise Refusal("no_such_season", typed=typed, names=known)
    raise Refusal("no_seasons_yet")


def _leaders(
    transaction: Transaction, number: int, holders: Iterable[tuple[str, Sequence[int]]]
) -> list[Leaders]:
    found = []
    for title, ids in holders:
        if ids:
            totals = STANDINGS.one(transaction, ids[0], number, OVERALL)
            cast = people(transaction, ids[:MOST_NAMED])
            figure = totals.wins if title == MOST_WINS else totals.net
            found.append(Leaders(title, [cast[each] for each in sorted(cast)], len(ids), figure))
    return found


def _plan(transaction: Transaction, actor: Actor, typed: str) -> Summary:
    name, number = limited(typed, "A season's name", LONGEST_SEASON_NAME), transaction.server.season
    if not name_key(name):
        raise Refusal("name_invisible")
    if taken := find_by_name(name, names(transaction), str):
        raise Refusal("season_name_taken", name=taken)
    if not standings.has_results(transaction, number):
        raise Refusal("season_is_empty")
    leading = ((title, standings.leading(transaction, number, title)) for title in _TITLES)
    return Summary(number, name, _leaders(transaction, number, leading))


def _close(transaction: Transaction, actor: Actor, plan: Summary) -> Entry:
    SEASONS.add(transaction, Season(transaction.server_id, plan.number, plan.name, transaction.now))
    transaction.server.season += 1
    SERVERS.update(transaction, transaction.server)
    decide_titles(transaction, plan.number)
    outbox.send(transaction, actor.channel_id, outbox.SEASON, number=plan.number)
    entry = log.record(transaction, actor, "season", Fact("season_closed", name=plan.name), None)
    return log.post(transaction, entry)


CLOSING = Question("season", _plan, _close)


def decide_titles(transaction: Transaction, number: int) -> None:
    """Give a closed season's titles to those who lead it now, in place of whoever had them."""
    season = SEASONS.one(transaction, number)
    for title in _TITLES:
        earned = [
            Title(season.server_id, title, number, each, season.name, number, season.closed_at)
            for each in standings.leading(transaction, number, title)
        ]
        TITLES.delete(transaction, source_kind=title, source_number=number)
        TITLES.add(transaction, *earned)


def effect_of_void(transaction: Transaction, number: int) -> list[Fact]:
    """What a GM should know before voiding a result of that season."""
    season = SEASONS.get(transaction, number)
    return [Fact("void_reaches_season", name=season.name)] if season else []


def read_post(transaction: Transaction, number: int) -> Summary:
    holders = ((title, titles.holders_on_show(transaction, title, number)) for title in _TITLES)
    name = SEASONS.one(transaction, number).name
    return Summary(number, name, _leaders(transaction, number, holders))
