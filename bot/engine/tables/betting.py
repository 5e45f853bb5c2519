"""What guests press at a standing table: a bet, taking it back, and calling for the round."""

from typing import NamedTuple

from bot.engine.core import boards
from bot.engine.core.transaction import Actor, Transaction
from bot.engine.matches import clock, create, offers
from bot.engine.matches.attendance import note_at_table
from bot.engine.matches.create import MatchRequest
from bot.engine.matches.match import Match
from bot.engine.matches.offers import Offer
from bot.engine.matches.saving import saved
from bot.engine.matches.wagering import stakes
from bot.engine.matches.wagering.settlement import withdraw
from bot.engine.people.members import Guest, find_member, guest_for
from bot.engine.tables import running, view
from bot.errors import Refusal
from bot.facts import Fact
from bot.games.banked import cheapest_bet
from bot.money import MINA
from bot.store.queries.tables import last_stake
from bot.store.records.matches import MATCHES, Wager
from bot.store.records.people import MEMBERS
from bot.store.records.tables import TABLES, Table

LATE_TAP_SECONDS = 1


class Seen(NamedTuple):
    """What the board showed to whoever pressed."""

    terms: int
    rounds_begun: int | None = None  # None for a form, which goes on whichever round is next


def _open_table(transaction: Transaction, number: int) -> tuple[Table, Offer]:
    table = TABLES.numbered(transaction, number)
    offer = table and table.is_open(transaction.now) and offers.offer_of(transaction, table)
    if not (table and offer):
        raise Refusal("table_has_closed")
    if table.channel_id != transaction.channel_id:
        raise Refusal("table_is_elsewhere")
    return table, offer


def _upcoming(transaction: Transaction, table: Table, user_id: int) -> Match | None:
    number = table.next_round
    return Match.load_open(transaction, number, user_id, anywhere=True) if number else None


def _check_seen(shown: view.TableView, user_id: int, seen: Seen) -> None:
    table = shown.table
    if seen.terms != shown.terms:
        raise Refusal("terms_have_changed")
    if seen.rounds_begun in (None, table.rounds_begun):
        return
    # Somebody who was a moment too late for the round in hand is not tapping twice.
    playing = [place.person.user_id for place in shown.in_hand.players] if shown.in_hand else None
    if playing is None or user_id in playing or seen.rounds_begun != table.rounds_begun - 1:
        raise Refusal("round_has_gone")


def _is_late_tap(transaction: Transaction, table: Table, user_id: int) -> bool:
    """Whether a press comes on the heels of one that ended the guest's round.

    The result shifts the board, so a double tap on a move can land on a bet.
    """
    row = MATCHES.one(transaction, table.latest_round) if table.latest_round else None
    if not (row and row.finished_at and 0 <= transaction.now - row.finished_at < LATE_TAP_SECONDS):
        return False
    ended = Match.load(transaction, row.number)
    wager = ended.wager_of(user_id)
    if not (wager and ended.is_readable and ended.terms.pace_seconds):
        return False
    last_steps = [step for step in ended.journal if step.at == row.finished_at]
    return last_steps == ended.journal or last_steps[0].member_id == wager.member_id


def bet(
    transaction: Transaction,
    actor: Actor,
    number: int,
    stake: int | None,
    seen: Seen,
    place: int = 0,
) -> None:
    """Make the bet at that place among the game's. With no stake, it is the guest's usual."""
    table, offer = _open_table(transaction, number)
    shown = view.view_table(transaction, table, offer)
    _check_seen(shown, actor.user.id, seen)
    if seen.rounds_begun is not None and _is_late_tap(transaction, table, actor.user.id):
        raise Refusal("round_has_gone")
    if place not in range(len(shown.next_game.bets)):
        raise Refusal("terms_have_changed")
    stake = _usual_stake(transaction, shown, actor.user.id) if stake is None else stake
    guest = guest_for(transaction, actor.user)
    _place(transaction, table, offer, guest, stake, shown.next_game.bets[place])


def try_any_bet(transaction: Transaction, actor: Actor, number: int) -> None:
    """Place the smallest bet, for a rehearsal, unless the guest has one that they could change."""
    table, offer = _open_table(transaction, number)
    upcoming = _upcoming(transaction, table, actor.user.id)
    shown = view.view_table(transaction, table, offer)
    if shown.stakes and shown.stakes.limits and not (upcoming and upcoming.wager_of(actor.user.id)):
        guest, game = guest_for(transaction, actor.user), shown.next_game
        _place(
            transaction,
            table,
            offer,
            guest,
            shown.stakes.limits[0],
            cheapest_bet(game, shown.next_rules or offer.rules),
        )


def usual_bet(transaction: Transaction, user_id: int, number: int) -> tuple[view.TableView, int]:
    shown = view.view_table(transaction, *_open_table(transaction, number))
    return shown, _usual_stake(transaction, shown, user_id)


def round_for(transaction: Transaction, user_id: int, number: int) -> tuple[str, int | None]:
    """The table's game, and the round whose rules bind this user: theirs, or else the next."""
    table = TABLES.numbered(transaction, number)
    if table is None or table.channel_id != transaction.channel_id:
        raise Refusal("table_is_elsewhere")
    latest = Match.load(transaction, table.latest_round) if table.latest_round else None
    is_in_it = latest and latest.is_open and any(p.user_id == user_id for p in latest.everybody)
    return table.game, table.latest_round if is_in_it else table.next_round


def _usual_stake(transaction: Transaction, shown: view.TableView, user_id: int) -> int:
    """The guest's last stake at the table, within its limits, or else the least."""
    assert shown.stakes and shown.stakes.limits
    (least, most), member = shown.stakes.limits, find_member(transaction, user_id)
    rounds = filter(None, (shown.upcoming, shown.latest))
    theirs = (p.stake for match in rounds for p in match.players if p.person.user_id == user_id)
    last = next(theirs, None) or (member and last_stake(transaction, member.id, shown.table.number))
    return min(max((last or 0) // MINA, least), most)


def _place(
    transaction: Transaction,
    table: Table,
    offer: Offer,
    guest: Guest,
    stake: int,
    bet: str | None,
    luck: str | None = None,
) -> None:
    member = guest.member
    if offer.dealer and offer.dealer.member_id == member.id:
        raise Refusal("dealer_cannot_bet")
    if offer.bank and offer.bank.member_id == member.id:
        raise Refusal("banker_cannot_bet", name=offer.bank.name)
    match = _upcoming(transaction, table, member.user_id or 0)
    match = match or _new_round(transaction, table, offer, guest)
    if earlier := match.wager_of(member.user_id or 0):
        wanted = stake * MINA, guest.character.id, stakes.bet_named(match.game, bet)
        if (earlier.stake, earlier.character_id, earlier.bet) == wanted:
            raise Refusal("bet_is_down", stake=stake)
        _lift(match, earlier)
        match.save()  # so that what came back can be staked again
        guest.member = MEMBERS.one(transaction, member.id)  # with any luck phrase that came back
    if match.is_full:
        raise Refusal("round_is_full", seats=match.terms.seats)
    stakes.for_player(match, guest, len(match.players), stake, luck, bet)
    saved(match)


def _new_round(transaction: Transaction, table: Table, offer: Offer, guest: Guest) -> Match:
    request = MatchRequest(table.game, 0, seats=offer.game.seats[-1])
    match = create.empty_match(transaction, offer, guest, None, request, table.subject)
    match.row.dealer_id = match.row.shift = None  # until it begins
    table.next_round, table.waiting_for = match.row.number, None
    TABLES.update(transaction, table)
    return match


def _lift(match: Match, wager: Wager) -> None:
    withdraw(match, [wager])
    match.close_gaps()


def lift_bet(transaction: Transaction, table: Table, user_id: int) -> bool:
    """Hand back the user's bet on the next round, and say whether they had one."""
    match = _upcoming(transaction, table, user_id)
    wager = match.wager_of(user_id) if match else None
    if match and wager and len(match.players) > 1:
        _lift(match, wager)
        saved(match)
    elif match and wager:
        clock.abandon(transaction, match.row.number, Fact("bets_taken_back"))
    return wager is not None


def take_back(transaction: Transaction, actor: Actor, number: int) -> None:
    table, _ = _open_table(transaction, number)
    if not lift_bet(transaction, table, actor.user.id):
        raise Refusal("no_bet_to_take_back")


def call_round(transaction: Transaction, actor: Actor, number: int, rounds_begun: int) -> None:
    """Begin the next round, for the dealer or, where the bot deals, any guest who has bet."""
    table, offer = _open_table(transaction, number)
    if offer.dealer and offer.dealer.user_id == actor.user.id:
        note_at_table(transaction, table, missed=None)
    upcoming = _upcoming(transaction, table, actor.user.id)
    dealer = offer.dealer if table.dealing_id else None
    is_callable = table.waiting_for in (None, view.BETS, view.DEALER)
    if rounds_begun != table.rounds_begun or not is_callable:
        raise Refusal("stale_press")
    if dealer and dealer.user_id != actor.user.id:
        raise Refusal("only_dealer_begins", name=dealer.name)
    if upcoming is None or not (dealer or upcoming.wager_of(actor.user.id)):
        if not dealer and offer.bank and offer.bank.user_id == actor.user.id:
            raise Refusal("bank_does_not_deal")
        raise Refusal("no_bets_yet" if dealer else "bet_first")
    latest = Match.load(transaction, table.latest_round) if table.latest_round else None
    running.begin_once_seen(table, upcoming, latest)
    transaction.follow_up(table.subject)


def play(transaction: Transaction, actor: Actor, request: MatchRequest) -> None:
    """Answer a game's command: bet where a person deals at a table, or else open a match."""
    offer = offers.offer_at(transaction, actor.channel_id, request.game, request.table_number)
    if (
        (table := offer.table)
        and offer.dealer
        and offer.game.has_bank
        and not (request.seats or request.opponent)
    ):
        guest = guest_for(transaction, actor.user, request.character)
        _place(transaction, table, offer, guest, request.stake, request.bet, request.luck)
        boards.bring_down(transaction, table.subject)
    else:
        create.open_match(transaction, actor, request, offer)
