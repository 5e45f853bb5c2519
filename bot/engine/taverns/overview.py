"""All that there is to see of a tavern, as far as one member may."""

import json
from dataclasses import dataclass

from bot.engine.core.catalogue import table_games
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.economy import wages
from bot.engine.matches.wagering.banked import least_cover
from bot.engine.matches.wagering.by_game import BANKED
from bot.engine.people.keys import may_keep
from bot.engine.tables import planning
from bot.engine.taverns import finding, keeping, menu, takings
from bot.facts import Fact
from bot.store.queries.taverns import keyholders
from bot.store.records.openings import Opening
from bot.store.records.people import MEMBERS
from bot.store.records.taverns import ROOMS, MenuItem, Tavern


@dataclass(frozen=True)
class Overview:
    """What is public, but for channels that a member cannot see, and their openings."""

    tavern: Tavern
    owner_id: int | None  # a user
    balance: int
    channel_ids: list[int]
    items: list[MenuItem]
    may_keep: bool
    is_in_charge: bool
    is_gm: bool
    cuts: dict[str, int]  # the dealer's percentage at each game that has a bank
    openings: list[Opening]  # the soonest first


@dataclass(frozen=True)
class BackRoom:
    """What is for its keyholders and GMs."""

    week: takings.Takings
    keyholders: list[int]  # users
    wages: list[Fact]
    rules: dict[str, str]
    least_cover: int = 0  # what the smallest bet needs in its till
    largest_wage: int = 0


def overview(transaction: Transaction, actor: Actor, which: finding.Which) -> Overview:
    tavern = finding.either(transaction, actor, which)
    cuts, games = json.loads(tavern.cuts), table_games(transaction)
    return Overview(
        tavern=tavern,
        owner_id=tavern.owner_id and MEMBERS.one(transaction, tavern.owner_id).user_id,
        balance=transaction.balance(tavern.till),
        channel_ids=[room.channel_id for room in ROOMS.where(transaction, tavern=tavern.number)],
        items=menu.items_of(transaction, tavern),
        may_keep=may_keep(transaction, actor, tavern),
        is_in_charge=keeping.is_in_charge(transaction, actor, tavern),
        is_gm=actor.is_gm(transaction.server),
        cuts={game.name: cuts.get(game.name, 0) for game in games if game.has_bank},
        openings=planning.to_come_in(transaction, tavern),
    )


def _least_cover(transaction: Transaction, seen: Overview) -> int:
    rules = transaction.rules_in(seen.tavern)
    games = [game for game in table_games(transaction) if game.has_bank and seen.channel_ids]
    covers = [least_cover(BANKED.offer(it, it.rules_under(rules.of), False)) for it in games]
    return min(covers, default=0)


def in_full(
    transaction: Transaction, actor: Actor, which: finding.Which
) -> tuple[Overview, BackRoom | None]:
    """It reads a week of the ledger, so it may take long."""
    seen = overview(transaction, actor, which)
    if not seen.may_keep:
        return seen, None
    paid = wages.wages_of(transaction, seen.tavern)
    return seen, BackRoom(
        week=takings.this_week(transaction, seen.tavern),
        keyholders=keyholders(transaction, seen.tavern),
        wages=[*map(wages.terms, paid)],
        rules=json.loads(seen.tavern.rules),
        least_cover=_least_cover(transaction, seen),
        largest_wage=max((wage.amount for wage in paid), default=0),
    )
