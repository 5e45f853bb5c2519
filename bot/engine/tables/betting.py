"""What guests press at a standing table: a bet, taking it back, and calling for the round."""

from typing import NamedTuple

from bot.engine import boards
from bot.engine.matches import clock, create, offers
from bot.engine.matches.create import MatchRequest
from bot.engine.matches.match import Match
from bot.engine.matches.view import saved
from bot.engine.matches.wagering import stakes
from bot.engine.matches.wagering.settlement import withdraw
from bot.engine.people.members import Guest, find_member, guest_for
from bot.engine.places import table_at
from bot.engine.tables import running, view
from bot.engine.transaction import Actor, Transaction
from bot.errors import Refusal
from bot.facts import Fact
from bot.games import GAMES
from bot.money import MINA
from bot.store.queries.tables import last_stake
from bot.store.records.matches import Wager
from bot.store.records.people import MEMBERS
from bot.store.records.tables import TABLES, Table


class Seen(NamedTuple):
    """What the board showed to whoever pressed."""

    terms: int
    rounds_begun: int | None = None  # None for a form, which goes on whichever round is next


def _open_table(transaction: Transaction, number: int) -> Table:
    table = TABLES.numbered(transaction, number)
    if table is None or not table.is_open(transaction.now) or table.game not in GAMES:
        raise Refusal("table_has_closed")
    return table


def _upcoming(transaction: Transaction, table: Table, user_id: int) -> Match | None:
    return Match.load_open(transaction, table.next_round, user_id) if table.next_round else None


def _check_seen(transaction: Transaction, table: Table, user_id: int, seen: Seen) -> None:
    shown = view.view_table(transaction, table)
    if seen.terms != shown.terms:
        raise Refusal("terms_have_changed")
    if seen.rounds_begun in (None, table.rounds_begun):
        return
    # Somebody who was a moment too late for the round in hand is not tapping twice.
    playing = [place.person.user_id for place in shown.in_hand.players] if shown.in_hand else None
    if playing is None or user_id in playing or seen.rounds_begun != table.rounds_begun - 1:
        raise Refusal("round_has_gone")


def bet(transaction: Transaction, actor: Actor, number: int, stake: int, seen: Seen) -> None:
    table = _open_table(transaction, number)
    _check_seen(transaction, table, actor.user.id, seen)
    _place(transaction, table, guest_for(transaction, actor.user), stake, None)


def try_any_bet(transaction: Transaction, actor: Actor, number: int) -> None:
    """For a rehearsal: the smallest bet, unless the guest has one down that they could change."""
    table = _open_table(transaction, number)
    upcoming, offered = (
        _upcoming(transaction, table, actor.user.id),
        view.view_table(transaction, table).stakes,
    )
    if offered and offered.limits and not (upcoming and upcoming.wager_of(actor.user.id)):
        _place(transaction, table, guest_for(transaction, actor.user), offered.limits[0], None)


def usual_bet(
    transaction: Transaction, user_id: int, number: int
) -> tuple[view.TableView, int | None]:
    """The table, and the guest's last stake at it."""
    shown = view.view_table(transaction, _open_table(transaction, number))
    for match in filter(None, (shown.upcoming, shown.latest)):
        for place in match.players:
            if place.person.user_id == user_id:
                return shown, place.stake // MINA
    member = find_member(transaction, user_id)
    stake = last_stake(transaction, member.id, number) if member else None
    return shown, stake and stake // MINA


def _place(
    transaction: Transaction, table: Table, guest: Guest, stake: int, luck: str | None
) -> None:
    member, dealer, bank = (
        guest.member,
        offers.dealer_at(transaction, table),
        offers.bank_at(transaction, table),
    )
    if dealer and dealer.member.id == member.id:
        raise Refusal("dealer_cannot_bet")
    if bank and bank.member.id == member.id:
        raise Refusal("banker_cannot_bet", name=bank.name)
    match = _upcoming(transaction, table, member.user_id or 0) or _new_round(
        transaction, table, guest, stake
    )
    if earlier := match.wager_of(member.user_id or 0):
        if (earlier.stake, earlier.character_id) == (stake * MINA, guest.character.id):
            raise Refusal("bet_is_down", stake=stake)
        _lift(match, earlier)
        match.save()  # so that what came back can be staked again
        guest.member = MEMBERS.one(transaction, member.id)  # with any luck phrase that came back
    if match.is_full:
        raise Refusal("round_is_full", seats=match.terms.seats)
    stakes.for_player(match, guest, len(match.players), stake, luck)
    saved(match)


def _new_round(transaction: Transaction, table: Table, guest: Guest, stake: int) -> Match:
    request = MatchRequest(table.game, stake, seats=GAMES[table.game].seats[-1])
    match = create.empty_match(transaction, table.channel_id, guest, None, request)
    match.row.is_round = True
    match.row.dealer_id = match.row.shift = None  # until it begins
    table.next_round, table.waiting_for, table.is_standing = match.row.number, None, True
    TABLES.update(transaction, table)
    return match


def _lift(match: Match, wager: Wager) -> None:
    withdraw(match, [wager])
    match.close_gaps()


def lift_bet(transaction: Transaction, table: Table, user_id: int) -> bool:
    """Whether they had one on the next round."""
    match = _upcoming(transaction, table, user_id)
    wager = match.wager_of(user_id) if match else None
    if match and wager and len(match.players) > 1:
        _lift(match, wager)
        saved(match)
    elif match and wager:
        clock.abandon(transaction, match.row.number, Fact("bets_taken_back"))
    return wager is not None


def take_back(transaction: Transaction, actor: Actor, number: int) -> None:
    if not lift_bet(transaction, _open_table(transaction, number), actor.user.id):
        raise Refusal("no_bet_to_take_back")


def call_round(transaction: Transaction, actor: Actor, number: int, rounds_begun: int) -> None:
    """Roll or Deal: the dealer presses it or, where the bot deals, any guest who has bet."""
    table = _open_table(transaction, number)
    upcoming, dealer = (
        _upcoming(transaction, table, actor.user.id),
        offers.dealer_at(transaction, table),
    )
    if rounds_begun != table.rounds_begun or table.waiting_for not in (
        None,
        view.BETS,
        view.DEALER,
    ):
        raise Refusal("stale_press")
    if dealer and dealer.member.user_id != actor.user.id:
        raise Refusal("only_dealer_begins", name=dealer.name)
    if upcoming is None or not (dealer or upcoming.wager_of(actor.user.id)):
        if not dealer and offers.works_at(transaction, table, actor.user.id):
            raise Refusal("bank_does_not_deal")
        raise Refusal("no_bets_yet" if dealer else "bet_first")
    latest = Match.load(transaction, table.latest_round) if table.latest_round else None
    running.begin_once_seen(table, upcoming, latest)
    if table.next_round:
        TABLES.update(transaction, table)
    transaction.follow_up(table.subject)


def play(transaction: Transaction, actor: Actor, request: MatchRequest) -> None:
    """A game's command: a bet where a person deals at a table, or else a match of its own."""
    table = table_at(transaction, actor.channel_id, request.game)
    is_banked = GAMES[request.game].wagering == "banked"
    if table and table.dealer_id and is_banked and request.seats is None:
        if request.table_number is not None:
            offers.offer_on_card(transaction, actor.channel_id, request.game, request.table_number)
        guest = guest_for(transaction, actor.user, request.character)
        _place(transaction, table, guest, request.stake, request.luck)
        boards.bring_down(transaction, table.subject)
    else:
        create.open_match(transaction, actor, request)
